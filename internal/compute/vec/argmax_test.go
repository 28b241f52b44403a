package vec

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestArgMaxFindsTheFirstHighestValue(t *testing.T) {
	const tiny, huge = math.SmallestNonzeroFloat64, math.MaxFloat64
	choices := []float64{math.Inf(-1), -huge, -2, -1.5, -tiny, math.Copysign(0, -1), 0, tiny, 1.5, 2, huge, math.Inf(1)}
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		values := make([]float64, 1+random.IntN(6))
		for i := range values {
			values[i] = choices[random.IntN(len(choices))]
		}
		if got, want := ArgMax(values), slices.Index(values, slices.Max(values)); got != want {
			t.Fatalf("ArgMax(%v) = %d, want %d", values, got, want)
		}
	}
}
