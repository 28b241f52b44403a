package vec

import "math"

// ArgMax returns the place of the first highest value. A NaN counts as an infinity of its sign.
//
// Which class scores highest is hard for a processor to guess, and each wrong
// guess is slow. So this compares integers, for which the compiler needs no branch.
func ArgMax(values []float64) int {
	place, highest := 0, int64(math.MinInt64)
	for i, v := range values {
		if rank := rankOf(v); rank > highest {
			place, highest = i, rank
		}
	}
	return place
}

// rankOf maps numbers to integers in the same order. Without the sign, a
// float's bits grow with its size.
func rankOf(v float64) int64 {
	bits := int64(math.Float64bits(v))
	size := bits & math.MaxInt64
	if bits < 0 {
		return -size
	}
	return size
}
