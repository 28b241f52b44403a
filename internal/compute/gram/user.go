package gram

import (
	"context"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/internal/compute/vec"
)

// Call returns a Func kernel's value for the engine's rows i and j.
func (e *Engine) Call(i, j int) (float64, error) {
	return e.spec.call(e.set.Rows[i], e.set.Rows[j], e.set.IDs[i], e.set.IDs[j])
}

func (s *Spec) call(x, y []float64, i, j int) (v float64, err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("the kernel panicked on rows %d and %d: %v", i, j, p)
		}
	}()
	v = s.Func(x[:len(x):len(x)], y[:len(y):len(y)])
	return v, CheckValue(v, i, j)
}

// CheckValue reports a kernel value for rows i and j that is not finite.
func CheckValue(v float64, i, j int) error {
	switch {
	case math.Abs(v) <= math.MaxFloat64:
		return nil
	case math.IsInf(v, 1) && i != j:
		return fmt.Errorf("the kernel gives %v for rows %d and %d: if it is exp of a distance, is a minus missing?",
			v, i, j)
	}
	return fmt.Errorf("the kernel gives %v for rows %d and %d", v, i, j)
}

// callOnDistances replaces the squared distances between one row and some
// columns by the values of an OfDistance kernel.
func (s *Spec) callOnDistances(v []float64, row int, columns []int) (err error) {
	k := 0
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("the kernel panicked on rows %d and %d: %v", row, columns[k], p)
		}
	}()
	for ; k < len(v); k++ {
		v[k] = s.OfDistance(math.Sqrt(v[k]))
		if !(math.Abs(v[k]) <= math.MaxFloat64) {
			return CheckValue(v[k], row, columns[k])
		}
	}
	return nil
}

func (e *Engine) funcBlock(ctx context.Context, s *Scratch, rows []int, c *Columns, lo, hi int, emit Emit) error {
	s.values = vec.Resize(s.values, BlockColumns)
	v := s.values[:hi-lo]
	for r, i := range rows {
		for k := range v {
			err := ctx.Err()
			if err == nil {
				v[k], err = e.spec.call(e.set.Rows[i], c.set.Rows[lo+k], e.set.IDs[i], c.set.IDs[lo+k])
			}
			if err != nil {
				return err
			}
		}
		emit(r, lo, v)
	}
	return nil
}

func (e *Engine) matrixBlock(ctx context.Context, rows []int, c *Columns, lo, hi int, emit Emit) error {
	a, b := stack(gather(nil, e.set.Rows, rows)), stack(c.set.Rows[lo:hi])
	k, err := e.spec.CallMatrix(ctx, a, b, gather(nil, e.set.IDs, rows), c.set.IDs[lo:hi])
	if err != nil {
		return err
	}
	for r := range rows {
		emit(r, lo, k.RawRowView(r))
	}
	return nil
}

func stack(rows [][]float64) *mat.Dense {
	m := mat.NewDense(len(rows), len(rows[0]), nil)
	for i, row := range rows {
		m.SetRow(i, row)
	}
	return m
}

// CallMatrix calls a MatrixFunc kernel and checks its answer. Errors name rows
// by aIDs and bIDs, or by their places where those are nil. If ctx is
// cancelled, the function is left to finish on its own.
func (s Spec) CallMatrix(ctx context.Context, a, b *mat.Dense, aIDs, bIDs []int) (*mat.Dense, error) {
	rows, d := a.Dims()
	cols, _ := b.Dims()
	given := fmt.Sprintf("a %d×%d and b %d×%d", rows, d, cols, d)
	var k *mat.Dense
	done := make(chan error, 1)
	go func() {
		defer func() {
			if p := recover(); p != nil {
				done <- fmt.Errorf("the kernel function panicked when given %s: %v", given, p)
			}
		}()
		switch m := s.MatrixFunc(a, b).(type) {
		case nil:
		case *mat.Dense:
			k = m
		default:
			k = mat.DenseCopyOf(m)
		}
		done <- nil
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case err := <-done:
		if err != nil {
			return nil, err
		}
	}
	if k == nil {
		return nil, errors.New("the kernel function returned nil")
	}
	if r, c := k.Dims(); r != rows || c != cols {
		return nil, fmt.Errorf("the kernel function was given %s, and returned a %d×%d matrix, not %d×%d: "+
			"it needs a row for each row of a and a column for each row of b, because prediction computes K(test, train)",
			given, r, c, rows, cols)
	}
	if aIDs == nil {
		aIDs = Spaced(rows, rows)
	}
	if bIDs == nil {
		bIDs = Spaced(cols, cols)
	}
	for i := range rows {
		for j, v := range k.RawRowView(i) {
			if err := CheckValue(v, aIDs[i], bIDs[j]); err != nil {
				return nil, err
			}
		}
	}
	return k, nil
}
