package vec

import "math"

// Lanes divides the lengths that [Step], [Pick] and [SparseRow.Scores] take.
const Lanes = 4

// A State says which ways an SVM coefficient may still move. Padding is
// NoRise|NoFall.
type State = uint8

// The bits of a State. The assembly shifts them into a lane's sign.
const (
	NoRise State = 1 << 7
	NoFall State = 1 << 6
)

// MinCurvature stands in for a curvature that is not positive, so that the
// solver also makes progress on an indefinite kernel.
const MinCurvature = 1e-12

var negInf = math.Inf(-1)

// Step subtracts delta·(ki[t] − kj[t]) from each f[t]. It returns the highest
// f among coefficients that may rise, with its place (the last of equals, or
// −1), and the lowest f among those that may fall.
func Step(f []float64, state []State, ki, kj []float32, delta float64) (i int, highest, lowest float64) {
	mustBeLanes(len(f))
	return step(f, state, ki, kj, delta)
}

func stepGo(f []float64, state []State, ki, kj []float32, delta float64) (i int, highest, lowest float64) {
	i, highest, lowest = -1, negInf, -negInf
	state, ki, kj = state[:len(f)], ki[:len(f)], kj[:len(f)]
	for t, v := range f {
		v -= float64(delta * (float64(ki[t]) - float64(kj[t])))
		f[t] = v
		if v >= highest && state[t]&NoRise == 0 {
			i, highest = t, v
		}
		if v < lowest && state[t]&NoFall == 0 {
			lowest = v
		}
	}
	return i, highest, lowest
}

// Pick returns the best partner for a coefficient with residual fi, kernel row
// ki and diagonal value kii. Among the t that may fall and have f[t] < fi, that
// is the last to maximise (fi − f[t])² / (kii + diag[t] − 2·ki[t]), or −1.
func Pick(f []float64, state []State, diag []float64, ki []float32, fi, kii float64) int {
	mustBeLanes(len(f))
	return pick(f, state, diag, ki, fi, kii)
}

func pickGo(f []float64, state []State, diag []float64, ki []float32, fi, kii float64) int {
	j, best := -1, negInf
	state, diag, ki = state[:len(f)], diag[:len(f)], ki[:len(f)]
	for t, v := range f {
		if gap := fi - v; state[t]&NoFall == 0 && gap > 0 {
			if gain := gap * gap / Curvature(kii, diag[t], ki[t]); gain >= best {
				j, best = t, gain
			}
		}
	}
	return j
}

// Curvature returns kii + kjj − 2·kij, or MinCurvature if that is not positive.
func Curvature(kii, kjj float64, kij float32) float64 {
	if c := kii + kjj - (float64(kij) + float64(kij)); c > 0 {
		return c
	}
	return MinCurvature
}

func mustBeLanes(n int) {
	if n == 0 || n%Lanes != 0 {
		panic("vec: length is not a positive multiple of Lanes")
	}
}
