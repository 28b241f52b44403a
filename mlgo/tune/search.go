package tune

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/gonbml/gonb-ml/internal/compute/work"
	"github.com/gonbml/gonb-ml/mlgo"
)

// A search fits every candidate on every fold.
type search struct {
	data       *mlgo.Dataset
	heldOut    *mlgo.Dataset // Scored in place of a fold's test rows, if set.
	folds      []fold
	metric     mlgo.Metric
	params     []mlgo.Param
	candidates []candidate
	// outerFits counts the searches that run side by side, where this one is inside another.
	outerFits int
}

// A candidate is one learner to be tried.
type candidate struct {
	setting mlgo.Setting
	learner learner
	rows    int // For a learning curve, how many rows train.
}

// A fit is one candidate's model on one fold.
type fit struct {
	candidate, fold int
	model           mlgo.Model
	cut
}

func newSearch(ctx context.Context, data *mlgo.Dataset, folds Folds) (*search, error) {
	if ctx == nil {
		return nil, errors.New("the context is nil: give nb.Context() or context.Background()")
	}
	parts, err := folds.split(data)
	return &search{data: data, heldOut: folds.HeldOut, folds: parts, metric: folds.Metric}, err
}

// run grades every fit, and sums the grades up.
func (s *search) run(ctx context.Context) (*Result, error) {
	outcomes := make([][]outcome, len(s.candidates))
	for i := range outcomes {
		outcomes[i] = make([]outcome, len(s.folds))
	}
	var done atomic.Int64
	fraction := func() float64 { return float64(done.Load()) / float64(len(s.candidates)*len(s.folds)) }
	err := work.Watch(ctx, "Cross-validating", fraction, func(ctx context.Context) error {
		return s.fitAll(ctx, func(f fit) (err error) {
			outcomes[f.candidate][f.fold], err = s.grade(f)
			done.Add(1)
			return err
		})
	})
	if ctx.Err() != nil {
		return nil, fmt.Errorf("the search was stopped: %w", ctx.Err())
	}
	if err != nil {
		return nil, err
	}
	return s.result(outcomes)
}

// fitAll makes the fits on all cores, a fold at a time, and gives each to use.
func (s *search) fitAll(ctx context.Context, use func(fit) error) error {
	fits := len(s.folds) * len(s.candidates)
	workers := min(work.Cores(), fits)
	shared := &sharing{fits: workers * max(1, s.outerFits)}
	return work.For(ctx, workers, fits, func(_, i int) error {
		f := fit{fold: i / len(s.candidates), candidate: i % len(s.candidates)}
		err := s.fitOne(ctx, &f, shared)
		if err == nil {
			err = use(f)
		}
		if setting := s.candidates[f.candidate].setting; err != nil && setting.Names != nil {
			err = fmt.Errorf("at %v: %w", setting, err)
		}
		return err
	})
}

// fitOne cuts the rows of f, and fits its model.
func (s *search) fitOne(ctx context.Context, f *fit, shared *sharing) (err error) {
	c := s.candidates[f.candidate]
	rows := s.folds[f.fold]
	if c.rows > 0 {
		rows = rows.thinned(s.data.Y, c.rows)
	}
	sharer, shares := c.learner.sharer()
	switch {
	case c.learner.takesGram():
		f.cut, err = s.cutGram(rows)
	case shares && c.rows == 0:
		f.cut, err = shared.cutOnce(f.fold, func() (cut, error) { return s.cut(rows) })
	default:
		f.cut, err = s.cut(rows)
	}
	if err != nil {
		return err
	}
	l := c.learner
	if shares {
		sharer.Share(mlgo.Fold{
			Data: s.data, Train: f.train, Test: f.test, TrainRows: rows.train, TestRows: rows.test,
			Fits: shared.fits, Store: &shared.store,
		})
		l.settings = sharer
	}
	f.model, err = l.fit(ctx, f.train)
	return s.inFold(f.fold, err)
}

// inFold says which fold an error is about, as its row numbers are the fold's own.
func (s *search) inFold(fold int, err error) error {
	if err == nil || s.heldOut != nil {
		return err
	}
	return fmt.Errorf("among the rows of fold %d: %w", fold, err)
}

// sharing is what the fits of each [mlgo.Sharer] in a search have in common.
type sharing struct {
	fits  int
	store sync.Map

	mu      sync.Mutex
	lastCut cut
	ofFold  int
}

// cutOnce gives the candidates on a fold the same copy of its rows. It keeps the
// last fold's alone.
func (s *sharing) cutOnce(fold int, cutRows func() (cut, error)) (cut, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.lastCut.train == nil || s.ofFold != fold {
		rows, err := cutRows()
		if err != nil {
			return rows, err
		}
		s.lastCut, s.ofFold = rows, fold
	}
	return s.lastCut, nil
}
