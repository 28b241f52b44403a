//go:build !amd64 || noasm

package vec

// Only AVX-512 can leave some of a vector's lanes out of a store.

func maskedProducts() bool { return false }

func maskedProductTile(*tile32, []float32, []float32, []float32, int, bool) {
	panic("vec: this CPU has no masks")
}
