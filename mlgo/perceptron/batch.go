package perceptron

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/internal/learn"
	"github.com/gonbml/gonb-ml/internal/vec"
	"github.com/gonbml/gonb-ml/mlgo"
)

// Batch is the rule that the article applies to the diabetes table. Each row
// gets one more input, −1, whose weight is the bias. A neuron fires where its
// score is above 0, and an epoch is a single step:
//
//	w −= Eta · Xᵀ(fired − target)
//
// Two classes share one neuron, which should fire for the second. More classes
// get a neuron each, and the highest score wins. Training holds a second copy
// of the data.
type Batch struct {
	// Eta is the size of a step. The default is 0.15.
	Eta float64
	// Epochs is the most steps. The default is 10,000.
	Epochs int
	// Seed chooses the first weights, between −0.05 and 0.05.
	Seed int
	// Start, if set, gives the first weights instead: for each neuron, one for
	// each feature and then the bias.
	Start []float64
	// Keep, HeldOut, OnEpoch and Snapshots are as in [Online].
	Keep      Keep
	HeldOut   *mlgo.Dataset
	OnEpoch   func(mlgo.History)
	Snapshots bool
}

// Fit trains a model. See [mlgo.Learner] for what cancellation does.
func (r Batch) Fit(ctx context.Context, train *mlgo.Dataset) (*Model, error) {
	t, err := plan(train, options{
		rule: "batch", eta: r.Eta, epochs: r.Epochs, defaultEta: 0.15, defaultEpochs: 10_000,
		keep: r.Keep, heldOut: r.HeldOut, onEpoch: r.OnEpoch, snapshots: r.Snapshots,
	})
	if err != nil {
		return nil, err
	}
	inputs := t.schema.Columns + 1
	start, err := r.start(t.w.outputs * inputs)
	if err != nil {
		return nil, err
	}
	for at, v := range start {
		*t.w.at(at/inputs, at%inputs) = v
	}
	return t.run(ctx, t.allRows())
}

func (r Batch) start(n int) ([]float64, error) {
	if r.Start == nil {
		rng, start := rand.New(rand.NewPCG(uint64(r.Seed), 0)), make([]float64, n)
		for i := range start {
			start[i] = (rng.Float64() - 0.5) / 10
		}
		return start, nil
	}
	if len(r.Start) != n {
		return nil, fmt.Errorf("the Start setting has %d weights, and this data needs %d: one for each feature and then the bias, for each neuron", len(r.Start), n)
	}
	if err := learn.FiniteRow(r.Start, 0, nil); err != nil {
		return nil, fmt.Errorf("the Start setting must be finite, but it is %v", r.Start)
	}
	return r.Start, nil
}

// allRows makes an epoch of the batch rule. Scores are summed a column at a
// time, which suits vector instructions however few the features.
func (t *training) allRows() epoch {
	n, features := t.data.Dims()
	columns := mat.DenseCopyOf(t.data.X.T())
	minusOnes := slices.Repeat([]float64{-1}, n)
	scores, best, guess := make([]float64, n), make([]float64, n), make([]int, n)
	gradient := make([]float64, features+1)
	return func(ctx context.Context) (mistakes int, err error) {
		for c := range t.w.outputs {
			if err := ctx.Err(); err != nil {
				return 0, err
			}
			clear(scores)
			for j := range features {
				vec.AddScaled(scores, *t.w.at(c, j), columns.RawRowView(j))
			}
			vec.AddScaled(scores, *t.w.at(c, features), minusOnes)

			firesFor := c
			if t.w.outputs == 1 {
				firesFor = 1
			}
			clear(gradient)
			for i, s := range scores {
				if fired := s > 0; fired != (t.class[i] == firesFor) {
					sign := -1.0
					if fired {
						sign = 1
					}
					t.rows[i].AddTo(gradient, 1, sign)
					t.corrections++
				}
			}
			if t.w.outputs > 1 {
				for i, s := range scores {
					if c == 0 || s > best[i] {
						best[i], guess[i] = s, c
					}
				}
			}
			for j, g := range gradient {
				t.nudge(c, j, -float64(t.eta*g))
			}
		}
		if t.steps++; t.w.outputs == 1 {
			return t.corrections, nil
		}
		for i, c := range guess {
			if c != t.class[i] {
				mistakes++
			}
		}
		return mistakes, nil
	}
}
