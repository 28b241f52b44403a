package perceptron

import (
	"cmp"
	"context"
	"fmt"

	"github.com/gonbml/gonb-ml/internal/learn"
	"github.com/gonbml/gonb-ml/mlgo"
)

// Binary is the textbook rule for two classes, which count as y = −1 and +1.
// Weights start at zero. Where y·(w·x − b) ≤ 0, it adds Eta·y·x to w and takes
// Eta·y from b.
type Binary struct {
	// Eta only scales the weights, as in [Online]. The default is 1.
	Eta float64
	// Epochs is the most passes over the rows. The default is 100.
	Epochs int
	// Trace records every step, for [Model.Trace].
	Trace bool
	// Keep, HeldOut, OnEpoch and Snapshots are as in [Online].
	Keep      Keep
	HeldOut   *mlgo.Dataset
	OnEpoch   func(mlgo.History)
	Snapshots bool
}

func (r Binary) settings() settings {
	eta := cmp.Or(r.Eta, 1)
	return settings{
		name: describe("binary", eta, r.Keep), eta: eta, epochs: cmp.Or(r.Epochs, 100),
		keep: r.Keep, heldOut: r.HeldOut, onEpoch: r.OnEpoch, snapshots: r.Snapshots,
	}
}

// Fit trains a model. See [mlgo.Learner] for what cancellation does.
func (r Binary) Fit(ctx context.Context, train *mlgo.Dataset) (*Model, error) {
	schema, _, err := learn.Classes(train)
	if err != nil {
		return nil, err
	}
	return r.Resume(ctx, untrained(schema, 1, r.settings().eta), train)
}

// Resume trains a copy of from further, as [Online.Resume] does.
func (r Binary) Resume(ctx context.Context, from *Model, train *mlgo.Dataset) (*Model, error) {
	t, err := newSingleNeuronTraining(ctx, "binary", r.settings(), from, train)
	if err != nil {
		return nil, err
	}
	step := t.stepSize()
	rule := func(i int, scores []float64) bool {
		y := float64(2*t.class[i] - 1)
		mistake := y*scores[0] <= 0
		if mistake {
			t.add(i, step*y)
		}
		return mistake
	}
	if r.Trace {
		if rule, err = t.traced(rule); err != nil {
			return nil, err
		}
	}
	return t.run(ctx, t.eachRow(rule), func() []mlgo.Advice { return t.cycles.advise(noStraightBoundary) })
}

// newSingleNeuronTraining starts a rule that has one neuron for two classes, and takes a row at a time.
func newSingleNeuronTraining(
	ctx context.Context, rule string, s settings, from *Model, train *mlgo.Dataset,
) (*training, error) {
	t, err := newTraining(ctx, s, from, train)
	if err != nil {
		return nil, err
	}
	if classes := len(from.info.Classes); classes != 2 {
		return nil, fmt.Errorf("the %s rule needs two classes, and the data has %d: use perceptron.Online", rule, classes)
	}
	if t.w.outputs != 1 {
		return nil, fmt.Errorf("the %s rule needs a single neuron, and the model has %d", rule, t.w.outputs)
	}
	return t, t.loadRows(ctx, biasInput)
}
