package tune

import (
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/internal/compute/gram"
	"github.com/gonbml/gonb-ml/internal/learn"
	"github.com/gonbml/gonb-ml/mlgo"
	"github.com/gonbml/gonb-ml/mlgo/kernel"
	"github.com/gonbml/gonb-ml/mlgo/svm"
)

// asSVM returns a learner's settings, kernel and cache size in bytes, if it is
// an SVM whose settings are in order.
func asSVM(learner any) (c svm.Config, spec gram.Spec, cache int, ok bool) {
	if p, isPointer := learner.(*svm.Config); isPointer && p != nil {
		learner = *p
	}
	if c, ok = learner.(svm.Config); !ok {
		return c, spec, 0, false
	}
	if c.Kernel == nil {
		c.Kernel = kernel.RBF{}
	}
	spec, errKernel := gram.SpecOf(c.Kernel)
	cache, errCache := learn.CacheBytes(c.CacheMB)
	return c, spec, cache, errKernel == nil && errCache == nil
}

// share computes the distances or products between all rows, once for all the
// candidates that need them, within half of the cache.
func (s *search) share(ctx context.Context) error {
	const worthSharing = 24 // With fewer features, computing beats looking up.
	n, features := s.data.Dims()
	if features < worthSharing || s.test != nil {
		return nil
	}
	tables := map[gram.Kind]*mat.Dense{}
	for i := range s.candidates {
		_, spec, cache, ok := asSVM(s.candidates[i].learner)
		base, builtIn := spec.Base()
		if !ok || !builtIn {
			continue
		}
		if tables[base.Kind] == nil && 8*n*n*(len(tables)+1) <= cache/2 {
			err := learn.Finite(s.data.X, s.data.Features)
			if err == nil {
				tables[base.Kind], err = gram.Matrix(ctx, base, s.data.X, s.data.X)
			}
			if err != nil {
				return err
			}
		}
		s.candidates[i].table = tables[base.Kind]
	}
	return nil
}

// prepare returns how to fit a candidate on a fold, and the fold's rows in the
// form that it takes. SVMs that are fitted side by side share one cache size.
func (s *search) prepare(c candidate, f fold, workers int) (fit fitFunc, train, test *mlgo.Dataset, err error) {
	config, spec, cache, isSVM := asSVM(c.learner)
	if !isSVM {
		train, test, err = s.cut(s.data, f)
		return c.fit, train, test, err
	}
	if c.table != nil {
		cache /= 2
	}
	config.CacheMB = max(1, cache>>20/workers)
	switch {
	case spec.Kind == gram.Precomputed:
		train, test, err = s.cutGram(f)
		return erase(config), train, test, err
	case c.table == nil:
		train, test, err = s.cut(s.data, f)
		return erase(config), train, test, err
	}
	if spec.NeedsGamma() {
		spec.Gamma = gram.DefaultGamma(spec.Set(s.data.X, f.train).Rows)
	}
	spec.Table = c.table
	config.Kernel = gram.KernelOf(spec).(kernel.Kernel)
	numbers := mat.NewDense(len(s.data.Y), 1, nil)
	numbers.Apply(func(i, _ int, _ float64) float64 { return float64(i) }, numbers)
	train, test, err = s.cut(&mlgo.Dataset{X: numbers, Y: s.data.Y}, f)
	return erase(config), train, test, err
}

func (s *search) cut(d *mlgo.Dataset, f fold) (train, test *mlgo.Dataset, err error) {
	if train = d; len(f.train) < len(d.Y) {
		train, err = d.Subset(f.train...)
	}
	if test = s.test; err == nil && test == nil {
		test, err = d.Subset(f.test...)
	}
	return train, test, err
}

// cutGram keeps the columns of the fold's training rows alone.
func (s *search) cutGram(f fold) (train, test *mlgo.Dataset, err error) {
	n, cols := s.data.Dims()
	if n != cols {
		return nil, nil, fmt.Errorf("the precomputed Gram matrix is %d×%d, but a search needs K(data, data), which is %d×%d", n, cols, n, n)
	}
	if train, test, err = s.cut(s.data, f); err != nil {
		return nil, nil, err
	}
	if rows, cols := test.Dims(); cols != n {
		return nil, nil, fmt.Errorf("the test Gram matrix is %d×%d: compute K(test, train), which is %d×%d", rows, cols, rows, n)
	}
	narrow := func(d *mlgo.Dataset) *mlgo.Dataset {
		rows, _ := d.Dims()
		x := mat.NewDense(rows, len(f.train), nil)
		for i := range rows {
			to, from := x.RawRowView(i), d.Row(i)
			for k, j := range f.train {
				to[k] = from[j]
			}
		}
		return &mlgo.Dataset{X: x, Y: slices.Clone(d.Y)}
	}
	return narrow(train), narrow(test), nil
}
