package tune

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/gonbml/gonb-ml/internal/compute/work"
	"github.com/gonbml/gonb-ml/internal/files/plain"
	"github.com/gonbml/gonb-ml/mlgo"
)

// Calibrated returns a learner whose models give probabilities, for any l whose
// models give scores. It fits l on all the rows, and on five shuffled folds to
// learn what the scores of unseen rows are worth: see [mlgo.Calibrate]. So it
// takes about five times as long as l, and needs two rows of each class.
func Calibrated[M mlgo.Model](l mlgo.Learner[M]) mlgo.Learner[*mlgo.CalibratedModel] {
	return calibrated{learner: learner{l}}
}

type calibrated struct {
	learner
	outerFits int // How many fits of a search run side by side.
}

func (c calibrated) Fit(ctx context.Context, train *mlgo.Dataset) (*mlgo.CalibratedModel, error) {
	if err := train.Validate(); err != nil {
		return nil, err
	}
	s, err := newSearch(ctx, train, Folds{Shuffle: true})
	if err != nil {
		return nil, err
	}
	if err := s.add(mlgo.Setting{}, c.settings, 0); err != nil {
		return nil, err
	}
	if class := slices.Index(train.ClassCounts(), 1); class >= 0 {
		return nil, fmt.Errorf("probabilities need two training rows of each class, and %q has one", train.Classes()[class])
	}
	s.outerFits = c.outerFits

	var model mlgo.Model
	heldOut := make([]mlgo.HeldOut, len(s.folds))
	var done atomic.Int64
	fraction := func() float64 { return float64(done.Load()) / float64(1+len(s.folds)) }
	err = work.Watch(ctx, "Calibrating", fraction, func(ctx context.Context) (err error) {
		// This fit is first, so that an error about a row gives its number in train.
		if model, err = c.fit(ctx, train); err != nil {
			return err
		}
		done.Add(1)
		return s.fitAll(ctx, func(f fit) error {
			heldOut[f.fold] = mlgo.HeldOut{Model: f.model, Data: f.test}
			done.Add(1)
			return nil
		})
	})
	if err != nil {
		return nil, err
	}
	return mlgo.Calibrate(model, heldOut...)
}

// The other methods pass on to the learner inside.

func (c calibrated) String() string     { return plain.Name(c.settings) + ", calibrated" }
func (c calibrated) TakesGram() bool    { return c.takesGram() }
func (c calibrated) Defaults() []string { return c.defaults() }

// Share passes on the number of fits alone, as the folds inside are other ones.
func (c *calibrated) Share(fold mlgo.Fold) {
	c.outerFits = fold.Fits
	if sharer, ok := c.sharer(); ok {
		sharer.Share(mlgo.Fold{Fits: fold.Fits, Store: fold.Store})
		c.settings = sharer
	}
}

func (c *calibrated) PrepareHeldOut(prepare func(*mlgo.Dataset) (*mlgo.Dataset, error)) error {
	monitor, ok := plain.CopyAs[mlgo.Monitor](c.settings)
	if !ok {
		return nil
	}
	c.settings = monitor
	return monitor.PrepareHeldOut(prepare)
}
