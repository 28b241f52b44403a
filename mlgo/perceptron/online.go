package perceptron

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/gonbml/gonb-ml/internal/compute/vec"
	"github.com/gonbml/gonb-ml/internal/learn"
	"github.com/gonbml/gonb-ml/mlgo"
)

// Online is the article's rule for any number of classes. Each class has its
// own weights, which start at zero. The highest score wins, and of equals the
// lowest class. On a mistake, Eta·x is taken from the weights of the guess and
// added to those of the true class.
type Online struct {
	// Eta is the size of a step. From a start at zero it only scales the
	// weights, and changes no prediction. The default is 1.
	Eta float64
	// Epochs is the most passes over the rows. The default is 20.
	Epochs int
	// Bias gives each class a bias. The article has none.
	Bias bool
	// Keep says which weights to return. The default is Last.
	Keep Keep
	// HeldOut, if set, is scored after each epoch with the weights that would
	// be kept. It has no say in training.
	HeldOut *mlgo.Dataset
	// OnEpoch, if set, is called after each epoch, on the goroutine that called
	// Fit. The last call has Stop set. It must not change the history.
	OnEpoch func(mlgo.History)
	// Snapshots records the model after each epoch, for [Model.After].
	Snapshots bool
}

func (r Online) settings() settings {
	eta := cmp.Or(r.Eta, 1)
	return settings{
		name: describe("online", eta, r.Keep), eta: eta, epochs: cmp.Or(r.Epochs, 20),
		keep: r.Keep, heldOut: r.HeldOut, onEpoch: r.OnEpoch, snapshots: r.Snapshots,
	}
}

// Fit trains a model. See [mlgo.Learner] for what cancellation does.
func (r Online) Fit(ctx context.Context, train *mlgo.Dataset) (*Model, error) {
	schema, _, err := learn.Classes(train)
	if err != nil {
		return nil, err
	}
	return r.Resume(ctx, untrained(schema, len(schema.Classes), r.settings().eta), train)
}

// Resume trains a copy of from for up to Epochs more epochs. Any setting may
// change, and a change of Eta then does matter. Average and Pocket start anew,
// from the weights that the model kept.
func (r Online) Resume(ctx context.Context, from *Model, train *mlgo.Dataset) (*Model, error) {
	t, err := newTraining(ctx, r.settings(), from, train)
	if err != nil {
		return nil, err
	}
	if t.w.outputs != len(from.info.Classes) {
		return nil, errors.New("the online rule needs a neuron for each class, and the model has a single one")
	}
	if !r.Bias && slices.ContainsFunc(from.Bias(), isNotZero) {
		return nil, errors.New("the model has a bias: set Bias to train it further")
	}
	pass, err := r.pass(ctx, t)
	if err != nil {
		return nil, err
	}
	return t.run(ctx, pass, func() []mlgo.Advice { return r.advise(t) })
}

// pass returns the fast form of [plainOnline].
func (r Online) pass(ctx context.Context, t *training) (pass, error) {
	if pass := wholeNumberPass(t, r.Bias); pass != nil {
		return pass, nil
	}
	lastInput := float64(noBiasInput)
	if r.Bias {
		lastInput = biasInput
	}
	if err := t.loadRows(ctx, lastInput); err != nil {
		return nil, err
	}
	step := t.stepSize()
	return t.eachRow(func(i int, scores []float64) bool {
		guess, truth := vec.ArgMax(scores), t.class[i]
		if guess != truth {
			t.move(i, guess, truth, step)
		}
		return guess != truth
	}), nil
}

func (r Online) advise(t *training) []mlgo.Advice {
	if r.Bias {
		return t.cycles.advise(noStraightBoundary)
	}
	advice := t.cycles.advise("No straight boundary through the origin parts these classes: " +
		"try Bias (--bias), or an SVM with an RBF or Laplace kernel.")
	if advice == nil {
		advice = needsBias(t.data, t.class, t.w.outputs)
	}
	return advice
}

func isNotZero(v float64) bool { return v != 0 }
