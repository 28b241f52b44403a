package vec

// The earlier names of the bits of a State, until their callers have moved.
const (
	NoRise = AtUpperBound
	NoFall = AtLowerBound
)

// Step is the earlier name of [UpdateResiduals].
func Step(f []float64, state []State, ki, kj []float32, delta float64) (i int, highest, lowest float64) {
	return UpdateResiduals(f, state, ki, kj, delta)
}

// Pick is the earlier name of [SelectPartner].
func Pick(f []float64, state []State, diag []float64, ki []float32, fi, kii float64) int {
	return SelectPartner(f, state, diag, ki, fi, kii)
}
