package perceptron

import (
	"context"
	"math"

	"github.com/gonbml/gonb-ml/mlgo"
)

// Keep says which weights a rule returns.
type Keep int

// The weights to keep.
const (
	// Last keeps the weights as training left them.
	Last Keep = iota
	// Average keeps the mean of the weights after every step.
	Average
	// Pocket keeps, of the weights at the end of each epoch, the first with the
	// fewest mistakes on the training rows.
	Pocket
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

// Fit trains a model. See [mlgo.Learner] for what cancellation does.
func (r Online) Fit(ctx context.Context, train *mlgo.Dataset) (*Model, error) {
	t, err := plan(train, options{
		rule: "online", eta: r.Eta, epochs: r.Epochs, defaultEta: 1, defaultEpochs: 20,
		keep: r.Keep, heldOut: r.HeldOut, onEpoch: r.OnEpoch, snapshots: r.Snapshots,
		perClass: true, noBias: !r.Bias, unitSteps: true,
	})
	if err != nil {
		return nil, err
	}
	return t.run(ctx, t.eachRow(func(i int, scores []float64) bool {
		guess, truth := argmax(scores), t.class[i]
		if guess != truth {
			t.move(i, guess, truth)
		}
		return guess != truth
	}))
}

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

// Fit trains a model. See [mlgo.Learner] for what cancellation does.
func (r Binary) Fit(ctx context.Context, train *mlgo.Dataset) (*Model, error) {
	t, err := plan(train, options{
		rule: "binary", eta: r.Eta, epochs: r.Epochs, defaultEta: 1, defaultEpochs: 100,
		keep: r.Keep, heldOut: r.HeldOut, onEpoch: r.OnEpoch, snapshots: r.Snapshots,
		twoClasses: true, unitSteps: true, trace: r.Trace,
	})
	if err != nil {
		return nil, err
	}
	return t.run(ctx, t.eachRow(func(i int, scores []float64) bool {
		y := float64(2*t.class[i] - 1)
		mistake := y*scores[0] <= 0
		if mistake {
			t.add(i, y)
		}
		return mistake
	}))
}

// Traced is the rule with which the article learns OR. Its two classes count
// as label 0 and 1, and result is w·x − b. Where sign(result)·label ≤ 0, it
// adds Eta·(label − result)·x to w and takes Eta·(label − result) from b.
//
// With label 0 that condition always holds, so the rule never runs out of
// mistakes and always takes all its epochs. It has converged if the last one
// changed no weight. Every step is recorded for
// [Model.Trace].
type Traced struct {
	// Eta is the size of a step. The default is 1.
	Eta float64
	// Epochs is the number of passes over the rows. The default is 10.
	Epochs int
	// HeldOut and OnEpoch are as in [Online].
	HeldOut *mlgo.Dataset
	OnEpoch func(mlgo.History)
}

// Fit trains a model. See [mlgo.Learner] for what cancellation does.
func (r Traced) Fit(ctx context.Context, train *mlgo.Dataset) (*Model, error) {
	t, err := plan(train, options{
		rule: "traced", eta: r.Eta, epochs: r.Epochs, defaultEta: 1, defaultEpochs: 10,
		heldOut: r.HeldOut, onEpoch: r.OnEpoch,
		twoClasses: true, trace: true, allEpochs: true,
	})
	if err != nil {
		return nil, err
	}
	return t.run(ctx, t.eachRow(func(i int, scores []float64) bool {
		label, result := float64(t.class[i]), scores[0]
		mistake := label == 0 || result <= 0
		if mistake {
			t.add(i, t.eta*(label-result))
		}
		return mistake
	}))
}

// eachRow makes an epoch of a rule that takes one row at a time. The rule gets
// the row's scores, and reports whether it counted a mistake.
func (t *training) eachRow(rule func(i int, scores []float64) bool) epoch {
	padded := make([]float64, t.w.stride())
	scores := padded[:t.w.outputs]
	checkEvery := 1 + (1<<20)/len(t.w.values)
	return func(ctx context.Context) (mistakes int, err error) {
		for lo := 0; lo < len(t.rows); lo += checkEvery {
			if err := ctx.Err(); err != nil {
				return 0, err
			}
			for i := lo; i < min(len(t.rows), lo+checkEvery); i++ {
				t.rows[i].Scores(t.w.values, padded)
				for _, s := range scores {
					if math.IsNaN(s) {
						return 0, errOverflow
					}
				}
				mistake := rule(i, scores)
				if t.steps++; mistake {
					mistakes++
				}
				if t.trace {
					t.record(i, scores[0], mistake)
				}
			}
		}
		return mistakes, nil
	}
}

// argmax returns the place of the first highest score. It compares integers in
// the same order as the scores, for which the compiler needs no branch.
func argmax(scores []float64) int {
	best, highest := 0, int64(math.MinInt64)
	for c, s := range scores {
		bits := int64(math.Float64bits(s))
		sign := bits >> 63
		if rank := (bits&math.MaxInt64 ^ sign) - sign; rank > highest {
			best, highest = c, rank
		}
	}
	return best
}
