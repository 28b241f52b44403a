package svm

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/internal/compute/gram"
	"github.com/gonbml/gonb-ml/internal/compute/vec"
	"github.com/gonbml/gonb-ml/internal/compute/work"
	"github.com/gonbml/gonb-ml/internal/learn"
	"github.com/gonbml/gonb-ml/mlgo"
)

// Predict returns, for each row of x, the class that wins the most pairs. A
// pair whose decision is exactly 0 goes to its higher class, as in LIBSVM. Of
// classes with equal votes, the lowest wins.
func (m *Model) Predict(x mat.Matrix) ([]mlgo.Label, error) {
	d, err := m.input(x)
	if err != nil {
		return nil, err
	}
	rows, _ := d.Dims()
	labels, k := make([]mlgo.Label, rows), len(m.info.Classes)
	err = m.decide(d, func(first int, byPair [][]float64) {
		votes := make([]int, k)
		for r := range byPair[0] {
			clear(votes)
			pairs := byPair
			for a := range k {
				for b := a + 1; b < k; b, pairs = b+1, pairs[1:] {
					if pairs[0][r] > 0 {
						votes[a]++
					} else {
						votes[b]++
					}
				}
			}
			labels[first+r] = m.info.Classes[slices.Index(votes, slices.Max(votes))]
		}
	})
	if err != nil {
		return nil, err
	}
	return labels, nil
}

// Decision returns a row for each row of x and a column for each pair of
// classes. A value is above 0 for the pair's lower class, and ±1 on the margins.
func (m *Model) Decision(x mat.Matrix) (*mat.Dense, error) {
	d, err := m.input(x)
	if err != nil {
		return nil, err
	}
	rows, _ := d.Dims()
	out := mat.NewDense(rows, len(m.intercepts), nil)
	err = m.decide(d, func(first int, byPair [][]float64) {
		for p, values := range byPair {
			for r, v := range values {
				out.Set(first+r, p, v)
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return out, nil
}

// Score is minus [Model.Decision] for a model of two classes: above 0 for the second.
func (m *Model) Score(x mat.Matrix) ([]float64, error) {
	if err := learn.TwoClasses(m.info.Schema); err != nil {
		return nil, err
	}
	d, err := m.Decision(x)
	if err != nil {
		return nil, err
	}
	d.Scale(-1, d)
	return d.RawMatrix().Data, nil
}

func (m *Model) input(x mat.Matrix) (*mat.Dense, error) {
	d, err := learn.Dense(x)
	if err != nil {
		return nil, err
	}
	if rows, cols := d.Dims(); m.spec.Kind == gram.Precomputed && cols != m.info.Columns {
		n := m.info.Columns
		return nil, fmt.Errorf("the Gram matrix is %d×%d, but the model was fitted on one of %d×%d: compute K(test, train), which is %d×%d",
			rows, cols, n, n, rows, n)
	}
	if d, err = learn.Input(d, m.info.Schema); err != nil {
		return nil, err
	}
	return d, learn.Finite(d, m.info.Features)
}

// A verdict receives the decisions for a run of rows: a slice for each pair.
type verdict func(first int, byPair [][]float64)

func (m *Model) decide(x *mat.Dense, emit verdict) error {
	if m.spec.Kind != gram.MatrixFunc {
		return m.sum(x, 0, emit)
	}
	rows, cols := x.Dims()
	trained, _ := m.train.Dims()
	step := max(1, m.cacheBytes/(8*trained))
	for lo := 0; lo < rows; lo += step {
		hi := min(rows, lo+step)
		k, err := m.spec.CallMatrix(context.Background(), x.Slice(lo, hi, 0, cols).(*mat.Dense), m.train, mlgo.Range(lo, hi-1), nil)
		if err != nil {
			return err
		}
		if err := m.sum(k, lo, emit); err != nil {
			return err
		}
	}
	return nil
}

// supportEngine returns an engine whose rows are the support vectors.
func (m *Model) supportEngine() *gram.Engine {
	m.once.Do(func() {
		spec, set := gram.Spec{Kind: gram.Precomputed}, gram.Set{IDs: m.support}
		if m.vectors != nil && m.spec.Kind != gram.MatrixFunc {
			spec, set = m.spec, m.spec.Set(m.vectors, nil)
		}
		if spec.Table == nil {
			set.IDs = m.support
		}
		m.engine = gram.New(spec, set)
	})
	return m.engine
}

// sum adds up the decisions for the rows of x, which are numbered from offset.
// A block of rows meets each support vector once, whichever pairs share it.
func (m *Model) sum(x *mat.Dense, offset int, emit verdict) error {
	type workspace struct {
		scratch gram.Scratch
		columns gram.Columns
		sums    []float64
	}
	rows, _ := x.Dims()
	pairs, engine := len(m.intercepts), m.supportEngine()
	vectors := gram.Spaced(len(m.support), len(m.support))
	size := gram.BlockColumns / 2
	for size > 1 && size*pairs > 1<<20 {
		size /= 2
	}
	ctx, spaces := context.Background(), make([]workspace, work.Cores())
	return work.For(ctx, len(spaces), (rows+size-1)/size, func(worker, block int) error {
		w, lo := &spaces[worker], block*size
		n := min(size, rows-lo)
		w.sums = slices.Grow(w.sums[:0], pairs*n)[:pairs*n]
		clear(w.sums)
		engine.Pack(&w.columns, m.spec.Set(x, mlgo.Range(lo, lo+n-1)))
		err := engine.Block(ctx, &w.scratch, vectors, &w.columns, 0, n, func(k, col int, v []float64) {
			for _, t := range m.terms[k] {
				vec.AddScaled(w.sums[t.pair*n+col:][:len(v)], t.coef, v)
			}
		})
		if err != nil {
			return err
		}
		byPair := slices.Collect(slices.Chunk(w.sums, n))
		for p, values := range byPair {
			for r := range values {
				if values[r] += m.intercepts[p]; math.IsNaN(values[r]) {
					return fmt.Errorf("row %d is so large that the kernel overflows", offset+lo+r)
				}
			}
		}
		emit(offset+lo, byPair)
		return nil
	})
}
