package vec

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestWholeWeightsMatchFloat64(t *testing.T) {
	onEachPath(t, func(t *testing.T, rng *rand.Rand) {
		for _, shape := range [][2]int{{1, 16}, {4, 48}, {10, 32}, {2, 2*digitRun + 16}} {
			outputs, features := shape[0], shape[1]
			rows := randomBytes(rng, 3, features)
			rows[0] = slices.Repeat([]uint8{255}, features) // The largest digits and sums.
			clear(rows[1][3:9])
			w := NewWholeWeights(outputs, features)
			want := make([][]float64, outputs)
			for output := range want {
				want[output] = make([]float64, features)
			}
			scores := guarded(t, outputs, -7.0)
			for step := range 200 * outputs {
				output, row := step%outputs, rows[max(0, rng.IntN(20)-17)]
				sign := float64(1 - 2*(output%2))
				if sign > 0 {
					w.Add(output, row)
				} else {
					w.Subtract(output, row)
				}
				wantScore := 0.0
				for j, x := range row {
					want[output][j] += sign * float64(x)
					wantScore += want[output][j] * float64(x)
				}
				w.Scores(row, scores)
				if scores[output] != wantScore {
					t.Fatalf("shape %v, step %d: score %v, want %v", shape, step, scores[output], wantScore)
				}
			}
			got := make([]float64, features-1)
			for output := range want {
				w.Weights(output, got)
				if !slices.Equal(got, want[output][:len(got)]) {
					t.Fatalf("shape %v: the weights of output %d differ", shape, output)
				}
			}
		}
	})
}

func TestWholeWeightsGrowAThirdDigit(t *testing.T) {
	const updates = 1_100_000 // 255 times this is over 2²⁸.
	w := NewWholeWeights(1, WholeLanes)
	row := make([]uint8, WholeLanes)
	row[5] = 255
	for range updates {
		w.Subtract(0, row)
	}
	scores := []float64{0}
	w.Scores(row, scores)
	if want := -255.0 * 255 * updates; scores[0] != want || len(w.vectors) != 3 {
		t.Errorf("score %v from %d digits, want %v from 3", scores[0], len(w.vectors), want)
	}
}
