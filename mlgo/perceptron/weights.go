package perceptron

import (
	"context"
	"slices"
	"sync/atomic"

	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/internal/compute/vec"
	"github.com/gonbml/gonb-ml/internal/compute/work"
	"github.com/gonbml/gonb-ml/internal/learn"
)

// weights has a line for each feature and then one for the bias, with a value
// for each neuron, so that one pass over a sample gives all its scores.
type weights struct {
	outputs int
	values  []float64
}

func newWeights(outputs, features int) weights {
	return weights{outputs, make([]float64, (features+1)*vec.RoundUp(outputs, vec.Lanes))}
}

func (w weights) stride() int { return vec.RoundUp(w.outputs, vec.Lanes) }

func (w weights) at(neuron, input int) *float64 { return &w.values[input*w.stride()+neuron] }

func (w weights) clone() weights { return weights{w.outputs, slices.Clone(w.values)} }

// choose returns the class that a row's scores stand for.
func choose(scores []float64) int {
	if len(scores) > 1 {
		return argmax(scores)
	}
	if scores[0] > 0 {
		return 1
	}
	return 0
}

// mistakes counts the rows that are not given their class.
func (w weights) mistakes(rows []vec.SparseRow, class []int) int {
	var total atomic.Int64
	work.Each(len(rows), 2048, func(lo, hi int) {
		scores, n := make([]float64, w.stride()), 0
		for i := lo; i < hi; i++ {
			if rows[i].Scores(w.values, scores); choose(scores[:w.outputs]) != class[i] {
				n++
			}
		}
		total.Add(int64(n))
	})
	return int(total.Load())
}

// compress returns the rows of x, each followed by the bias input.
func compress(ctx context.Context, x *mat.Dense, features []string, biasInput float64) ([]vec.SparseRow, error) {
	const chunk = 512
	n, _ := x.Dims()
	rows, arenas := make([]vec.SparseRow, n), make([]vec.SparseArena, work.Cores())
	return rows, work.For(ctx, len(arenas), (n+chunk-1)/chunk, func(worker, k int) error {
		for i := k * chunk; i < min(n, (k+1)*chunk); i++ {
			var finite bool
			if rows[i], finite = arenas[worker].Add(x.RawRowView(i), biasInput); !finite {
				return learn.FiniteRow(x.RawRowView(i), i, features)
			}
		}
		return nil
	})
}
