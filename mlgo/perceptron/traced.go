package perceptron

import (
	"cmp"
	"context"

	"github.com/gonbml/gonb-ml/internal/learn"
	"github.com/gonbml/gonb-ml/mlgo"
)

// Traced is the rule with which the article learns OR. Its two classes count
// as label 0 and 1, and result is w·x − b. Where sign(result)·label ≤ 0, it
// adds Eta·(label − result)·x to w and takes Eta·(label − result) from b.
//
// With label 0 that condition always holds, so the rule never runs out of
// mistakes and always takes all its epochs. It has converged if the last one
// changed no weight. Every step is recorded for [Model.Trace].
type Traced struct {
	// Eta is the size of a step. The default is 1.
	Eta float64
	// Epochs is the number of passes over the rows. The default is 10.
	Epochs int
	// HeldOut and OnEpoch are as in [Online].
	HeldOut *mlgo.Dataset
	OnEpoch func(mlgo.History)
}

func (r Traced) settings() settings {
	eta := cmp.Or(r.Eta, 1)
	return settings{
		name: describe("traced", eta, Last), eta: eta, epochs: cmp.Or(r.Epochs, 10),
		heldOut: r.HeldOut, onEpoch: r.OnEpoch,
	}
}

// Fit trains a model. See [mlgo.Learner] for what cancellation does.
func (r Traced) Fit(ctx context.Context, train *mlgo.Dataset) (*Model, error) {
	schema, _, err := learn.Classes(train)
	if err != nil {
		return nil, err
	}
	return r.Resume(ctx, untrained(schema, 1, 1), train)
}

// Resume trains a copy of from for Epochs more epochs. Any setting may change.
func (r Traced) Resume(ctx context.Context, from *Model, train *mlgo.Dataset) (*Model, error) {
	t, err := newSingleNeuronTraining(ctx, "traced", r.settings(), from, train)
	if err != nil {
		return nil, err
	}
	step := t.stepSize()
	rule, err := t.traced(func(i int, scores []float64) bool {
		label, result := float64(t.class[i]), float64(scores[0]*t.model.scale)
		mistake := label == 0 || result <= 0
		if mistake {
			t.add(i, step*(label-result))
		}
		return mistake
	})
	if err != nil {
		return nil, err
	}
	return t.runAtLeast(ctx, t.epochs, t.eachRow(rule), func() []mlgo.Advice {
		return t.cycles.advise("Try perceptron.Binary, which converges wherever a straight boundary parts the classes.")
	})
}
