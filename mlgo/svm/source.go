package svm

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/internal/compute/gram"
	"github.com/gonbml/gonb-ml/internal/compute/vec"
	"github.com/gonbml/gonb-ml/internal/compute/work"
)

// A source supplies the kernel values that all the pairs of a training share.
// It either holds the whole matrix or computes rows on demand.
type source struct {
	kind    gram.Kind
	engine  *gram.Engine
	columns *gram.Columns
	diag    []float64
	// reserved is the part of the cache that the source may use.
	reserved int

	whole []float32

	// own[i], once set, is row i within its own class, which every pair of that
	// class needs. Rows are kept, first come first served, while room lasts.
	own  []atomic.Pointer[[]float32]
	room atomic.Int64
}

func newSource(ctx context.Context, t *training) (_ *source, err error) {
	spec, x, n := t.spec, t.data.X, len(t.order)
	s := new(source)
	if spec.Kind == gram.MatrixFunc && 8*n*n <= t.cacheBytes*3/4 {
		if x, err = spec.CallMatrix(ctx, x, x, nil, nil); err != nil {
			return nil, err
		}
		spec, s.reserved = gram.Spec{Kind: gram.Precomputed}, 8*n*n
	}
	if spec.Kind == gram.Precomputed {
		if err := checkSymmetric(ctx, x); err != nil {
			return nil, err
		}
	}
	s.kind, s.engine = spec.Kind, gram.New(spec, spec.Set(x, t.order))

	if spec.Func != nil {
		s.kind = gram.Func
	}

	// In small classes most rows are needed, and symmetry halves their cost.
	const smallClass = 300
	_, builtIn := spec.Base()
	if 4*n*n <= t.cacheBytes*3/4 && (s.kind == gram.Func || builtIn && n <= smallClass*len(t.limits)) {
		err = s.computeWhole(ctx, &t.meter)
	} else {
		s.columns = s.engine.Self()
		s.diag, err = s.engine.Diagonal(ctx, s.columns)
		if len(t.limits) > 2 && s.engine.Cost() > 3 {
			s.own, s.reserved = make([]atomic.Pointer[[]float32], n), t.cacheBytes/3
			s.room.Store(int64(s.reserved))
		}
	}
	if err != nil {
		return nil, err
	}
	for i, v := range s.diag {
		if !(math.Abs(v) <= math.MaxFloat32) {
			return nil, fmt.Errorf("the kernel gives %.3g for row %d with itself: %w", v, t.order[i], errOverflow)
		}
	}
	return s, s.spotCheck(ctx, t.order)
}

func (s *source) callsFunc() bool { return s.kind == gram.Func && s.whole == nil }

func (s *source) computeWhole(ctx context.Context, m *meter) error {
	n := s.engine.Len()
	s.whole, s.diag, s.reserved = vec.Make[float32](n*n), make([]float64, n), 4*n*n
	const share = 0.8 // Of the whole fit, roughly.
	err := s.engine.Triangle(ctx, func(i, j int, v []float64) {
		if i == j {
			s.diag[i] = v[0]
			m.add(share * float64(2*(n-i)) / float64(n*(n+1)))
		}
		vec.Narrow(s.whole[i*n+j:], v)
	})
	if err != nil {
		return err
	}
	const tile = 16 // One cache line of float32.
	return work.Chunks(ctx, n, 4*tile, func(lo, hi int) error {
		for first := 0; first < hi; first += tile {
			for i := lo; i < hi; i++ {
				for j := first; j < min(i, first+tile); j++ {
					s.whole[i*n+j] = s.whole[j*n+i]
				}
			}
		}
		return nil
	})
}

// keepOwn offers row i within its own class to the other pairs.
func (s *source) keepOwn(i int, part []float32) {
	if s.own != nil && s.own[i].Load() == nil && s.room.Add(int64(-4*len(part))) >= 0 {
		kept := slices.Clone(part)
		s.own[i].Store(&kept)
	}
}

// ownPart returns row i within its own class, or nil.
func (s *source) ownPart(i int) []float32 {
	if s.own != nil {
		if kept := s.own[i].Load(); kept != nil {
			return *kept
		}
	}
	return nil
}

func checkSymmetric(ctx context.Context, k *mat.Dense) error {
	n, _ := k.Dims()
	diag := make([]float64, n)
	for i := range diag {
		diag[i] = math.Abs(k.At(i, i))
	}
	return work.Chunks(ctx, n, 32, func(lo, hi int) error {
		raw := k.RawMatrix()
		for j := lo; j < n; j++ {
			for i := lo; i < min(hi, j); i++ {
				if ij, ji := raw.Data[i*raw.Stride+j], raw.Data[j*raw.Stride+i]; ij != ji {
					if err := gram.CheckSymmetry(ij, ji, max(diag[i], diag[j]), i, j); err != nil {
						return err
					}
				}
			}
		}
		return nil
	})
}

// spotCheck tests a user's function for symmetry: on every pair of a few rows,
// or else on a near and a far partner for each. Order gives the rows' names.
func (s *source) spotCheck(ctx context.Context, order []int) error {
	if s.kind != gram.Func && s.kind != gram.MatrixFunc {
		return nil
	}
	n := len(order)
	gaps := []int{1, n / 2}
	if n <= 32 {
		gaps = gram.Spaced(n, n)[1:]
	}
	scratch := make([]gram.Scratch, work.Cores())
	return work.For(ctx, len(scratch), n, func(worker, i int) error {
		value := func(i, j int) (v float64, err error) {
			if s.whole != nil && i < j {
				return float64(s.whole[i*n+j]), nil
			}
			if s.kind == gram.Func {
				return s.engine.Call(i, j)
			}
			err = s.engine.Block(ctx, &scratch[worker], []int{i}, s.columns, j, j+1, func(_, _ int, got []float64) { v = got[0] })
			return v, err
		}
		for _, gap := range gaps {
			j := i + gap
			if j >= n {
				break
			}
			ij, errIJ := value(i, j)
			ji, errJI := value(j, i)
			size := max(math.Abs(s.diag[i]), math.Abs(s.diag[j]))
			if err := cmp.Or(errIJ, errJI, gram.CheckSymmetry(ij, ji, size, order[i], order[j])); err != nil {
				return err
			}
		}
		return nil
	})
}
