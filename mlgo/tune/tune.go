package tune

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/gonbml/gonb-ml/mlgo"
)

// CrossValidate fits l once for each fold, and scores it on the rows held out.
// The result has one trial.
func CrossValidate[M mlgo.Model](ctx context.Context, data *mlgo.Dataset, folds Folds, l mlgo.Learner[M]) (*Result, error) {
	s, err := newSearch(data, folds)
	if err != nil {
		return nil, err
	}
	s.candidates = []candidate{{learner: l, fit: erase(l)}}
	return s.run(ctx)
}

// Sweep cross-validates the learner that build returns for each of the values.
// The name is for tables and figures.
func Sweep[T any, L mlgo.Learner[M], M mlgo.Model](ctx context.Context, data *mlgo.Dataset, folds Folds, name string, values []T, build func(T) L) (*Result, error) {
	return Grid(ctx, data, folds, func(s mlgo.Setting) L { return build(s.Values[0].(T)) }, mlgo.Vary(name, values...))
}

// Grid cross-validates the learner that build returns for each combination of
// the parameters' values.
func Grid[L mlgo.Learner[M], M mlgo.Model](ctx context.Context, data *mlgo.Dataset, folds Folds, build func(mlgo.Setting) L, params ...mlgo.Param) (r *Result, err error) {
	s, err := newSearch(data, folds)
	if err != nil {
		return nil, err
	}
	settings, err := mlgo.Settings(params...)
	if err != nil {
		return nil, err
	}
	s.params = params
	for _, setting := range settings {
		l, err := safely(build, setting)
		if err != nil {
			return nil, err
		}
		s.candidates = append(s.candidates, candidate{setting: setting, learner: l, fit: erase(l)})
	}
	return s.run(ctx)
}

func safely[L any](build func(mlgo.Setting) L, setting mlgo.Setting) (l L, err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("at %v: %v", setting, p)
		}
	}()
	return build(setting), nil
}

// LearningCurve cross-validates l on growing numbers of each fold's training
// rows, and scores it on those rows too. The default is five sizes, from a
// tenth of the rows to all of them.
func LearningCurve[M mlgo.Model](ctx context.Context, data *mlgo.Dataset, folds Folds, l mlgo.Learner[M], sizes ...int) (*Result, error) {
	s, err := newSearch(data, folds)
	if err != nil {
		return nil, err
	}
	most := len(data.Y)
	for _, f := range s.folds {
		most = min(most, len(f.train))
	}
	if len(sizes) == 0 {
		for _, share := range []float64{0.1, 0.325, 0.55, 0.775, 1} {
			sizes = append(sizes, min(most, max(len(data.Classes()), int(math.Round(share*float64(most))))))
		}
		sizes = slices.Compact(sizes)
	}
	s.params = []mlgo.Param{mlgo.Vary("training rows", sizes...)}
	for _, n := range sizes {
		if n < 2 || n > most {
			return nil, fmt.Errorf("cannot train on %d rows: the sizes must be from 2 to %d, which is what the folds leave", n, most)
		}
		setting := mlgo.Setting{Names: []string{s.params[0].Name}, Values: []any{n}}
		s.candidates = append(s.candidates, candidate{setting: setting, learner: l, fit: erase(l), rows: n})
	}
	return s.run(ctx)
}

type fitFunc func(context.Context, *mlgo.Dataset) (mlgo.Model, error)

func erase[M mlgo.Model](l mlgo.Learner[M]) fitFunc {
	return func(ctx context.Context, train *mlgo.Dataset) (mlgo.Model, error) { return l.Fit(ctx, train) }
}
