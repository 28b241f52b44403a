package svm

import (
	"cmp"
	"context"
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/internal/compute/gram"
	"github.com/gonbml/gonb-ml/internal/compute/work"
)

// checkSymmetric tests every value of a Gram matrix against its mirror image.
func checkSymmetric(ctx context.Context, k *mat.Dense) error {
	n, _ := k.Dims()
	raw := k.RawMatrix()
	return work.Chunks(ctx, n, 32, func(lo, hi int) error {
		for j := lo; j < n; j++ {
			for i := lo; i < min(hi, j); i++ {
				ij, ji := raw.Data[i*raw.Stride+j], raw.Data[j*raw.Stride+i]
				if ij == ji {
					continue
				}
				size := max(math.Abs(k.At(i, i)), math.Abs(k.At(j, j)))
				if err := gram.CheckSymmetry(ij, ji, size, i, j); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// spotCheckSymmetry tests the user's function on every pair of a few rows, or
// else on a near and a far partner for each row. Errors name rows by their ids.
func (m *kernelMatrix) spotCheckSymmetry(ctx context.Context, ids []int) error {
	n := m.len()
	offsets := []int{1, n / 2}
	if n <= 32 {
		offsets = gram.Range(1, n)
	}
	scratch := make([]gram.Scratch, work.Cores())
	return work.For(ctx, len(scratch), n, func(worker, i int) error {
		value := func(i, j int) (float64, error) {
			// The lower triangle of a whole matrix is a copy, and would show nothing.
			if m.isFunc && (m.whole == nil || i > j) {
				return m.engine.Call(i, j)
			}
			return m.at(ctx, scratch[worker:worker+1], i, j)
		}
		for _, offset := range offsets {
			j := i + offset
			if j >= n {
				break
			}
			ij, errIJ := value(i, j)
			ji, errJI := value(j, i)
			size := max(math.Abs(m.diagonal[i]), math.Abs(m.diagonal[j]))
			if err := cmp.Or(errIJ, errJI, gram.CheckSymmetry(ij, ji, size, ids[i], ids[j])); err != nil {
				return err
			}
		}
		return nil
	})
}
