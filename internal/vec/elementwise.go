package vec

import "math"

// Exp replaces each x of v by exp(scale·x), right down to underflow.
func Exp(v []float64, scale float64) { exp(v, scale, false) }

// ExpRoot replaces each x of v by exp(scale·√x).
func ExpRoot(v []float64, scale float64) { exp(v, scale, true) }

func expGo(v []float64, scale float64, root bool) {
	for i, x := range v {
		if root {
			x = math.Sqrt(x)
		}
		v[i] = math.Exp(scale * x)
	}
}

// Narrow rounds src into the start of dst.
func Narrow(dst []float32, src []float64) { narrow(dst[:len(src)], src) }

func narrowGo(dst []float32, src []float64) {
	for i, x := range src {
		dst[i] = float32(x)
	}
}

// Widen sets dst[i] to (times·src[i] + plus + add[i])·scale.
func Widen(dst []float64, src []int32, add []float64, times, plus, scale float64) {
	widen(dst, src[:len(dst)], add[:len(dst)], times, plus, scale)
}

func widenGo(dst []float64, src []int32, add []float64, times, plus, scale float64) {
	for i := range dst {
		dst[i] = (float64(times*float64(src[i])) + plus + add[i]) * scale
	}
}

// AddScaled adds a·src[i] to each dst[i].
func AddScaled(dst []float64, a float64, src []float64) { addScaled(dst, a, src[:len(dst)]) }

func addScaledGo(dst []float64, a float64, src []float64) {
	for i := range dst {
		dst[i] += float64(a * src[i])
	}
}
