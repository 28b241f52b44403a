package perceptron

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/internal/compute/vec"
	"github.com/gonbml/gonb-ml/internal/learn"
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
		byColumns: true,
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

// allRows makes an epoch of the batch rule. It takes the rows in blocks whose
// scores fit the CPU's cache, and each block a column at a time, which suits
// vector instructions however few the features.
func (t *training) allRows() epoch {
	const block = 1024
	n, features := t.data.Dims()
	columns := mat.DenseCopyOf(t.data.X.T())
	var inputs [][]float64
	for j := range features {
		inputs = append(inputs, columns.RawRowView(j))
	}
	inputs = append(inputs, slices.Repeat([]float64{-1}, n))
	gradient := newWeights(t.w.outputs, features)
	neurons := slices.Collect(slices.Chunk(make([]float64, t.w.outputs*block), block)) // Scores, and then errors.
	return func(ctx context.Context) (mistakes int, err error) {
		clear(gradient.values)
		for lo := 0; lo < n; lo += block {
			if err := ctx.Err(); err != nil {
				return 0, err
			}
			class := t.class[lo:min(n, lo+block)]
			for c := range neurons {
				neurons[c] = neurons[c][:len(class)]
				clear(neurons[c])
			}
			for j, input := range inputs {
				for c, scores := range neurons {
					vec.AddScaled(scores, *t.w.at(c, j), input[lo:])
				}
			}
			mistakes += t.judge(neurons, class)
			for j, input := range inputs {
				for c, errs := range neurons {
					*gradient.at(c, j) += vec.Inner(errs, input[lo:])
				}
			}
		}
		for j := range inputs {
			for c := range neurons {
				slope := *gradient.at(c, j)
				t.nudge(c, j, -float64(t.eta*slope))
			}
		}
		t.steps++
		return mistakes, nil
	}
}

// judge counts the rows that the neurons' scores give the wrong class, and
// turns the scores into errors.
func (t *training) judge(neurons [][]float64, class []int) (mistakes int) {
	if len(neurons) == 1 {
		mistakes = toErrors(neurons[0], class, 1)
		t.corrections += mistakes
		return mistakes
	}
	row := make([]float64, len(neurons))
	for i, truth := range class {
		for c, scores := range neurons {
			row[c] = scores[i]
		}
		if argmax(row) != truth {
			mistakes++
		}
	}
	for c, scores := range neurons {
		t.corrections += toErrors(scores, class, c)
	}
	return mistakes
}

// toErrors replaces each score of a class's neuron by fired − target, and
// counts those that are not 0. It has no branch for the CPU to mispredict.
func toErrors(scores []float64, class []int, firesFor int) (wrong int) {
	for i, c := range class[:len(scores)] {
		var fired, target int
		if scores[i] > 0 {
			fired = 1
		}
		if c == firesFor {
			target = 1
		}
		scores[i], wrong = float64(fired-target), wrong+(fired^target)
	}
	return wrong
}
