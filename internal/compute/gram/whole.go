package gram

import (
	"context"

	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/internal/compute/vec"
	"github.com/gonbml/gonb-ml/internal/compute/work"
)

// Matrix returns the kernel between each row of a and each row of b, on all
// cores. The spec is resolved, and not Precomputed.
func Matrix(ctx context.Context, spec Spec, a, b *mat.Dense) (*mat.Dense, error) {
	if spec.Kind == MatrixFunc {
		return spec.CallMatrix(ctx, a, b, nil, nil)
	}
	e := New(spec, spec.Set(a, nil))
	if a == b {
		return e.Square(ctx)
	}
	c := new(Columns)
	e.Pack(c, spec.Set(b, nil))
	return e.matrix(ctx, c)
}

// Square returns the kernel between the engine's own rows, each pair in both orders.
func (e *Engine) Square(ctx context.Context) (*mat.Dense, error) {
	if e.spec.Kind == MatrixFunc {
		x := stack(e.set.Rows)
		return e.spec.CallMatrix(ctx, x, x, e.set.IDs, e.set.IDs)
	}
	return e.matrix(ctx, e.Self())
}

func (e *Engine) matrix(ctx context.Context, c *Columns) (*mat.Dense, error) {
	rows, cols := e.Len(), len(c.set.IDs)
	out := mat.NewDense(rows, cols, vec.Make[float64](rows*cols))
	err := e.eachBand(ctx, func(s *Scratch, band []int) error {
		return e.Block(ctx, s, band, c, 0, cols, func(r, col int, v []float64) {
			copy(out.RawRowView(band[r])[col:], v)
		})
	})
	if err != nil {
		return nil, err
	}
	return out, nil
}

// Triangle computes the kernel between the engine's rows i ≤ j, on all cores.
// Emit gets row i from column j on, and may be called concurrently.
func (e *Engine) Triangle(ctx context.Context, emit func(i, j int, values []float64)) error {
	c := e.Self()
	return e.eachBand(ctx, func(s *Scratch, band []int) error {
		return e.Block(ctx, s, band, c, band[0], e.Len(), func(r, col int, v []float64) {
			if i, skip := band[r], max(0, band[r]-col); skip < len(v) {
				emit(i, col+skip, v[skip:])
			}
		})
	})
}

// Diagonal returns the kernel between each of the engine's rows and itself.
// Self is what [Engine.Self] returned.
func (e *Engine) Diagonal(ctx context.Context, self *Columns) ([]float64, error) {
	diag := make([]float64, e.Len())
	if e.spec.op() != vec.Dot { // A distance, and so 0.
		return diag, e.finish(diag, e.set.IDs[0], e.set.IDs)
	}
	return diag, e.eachBand(ctx, func(s *Scratch, band []int) error {
		return e.Block(ctx, s, band, self, band[0], band[0]+len(band), func(r, col int, v []float64) {
			if at := band[r] - col; at >= 0 && at < len(v) {
				diag[band[r]] = v[at]
			}
		})
	})
}

// eachBand shares runs of the engine's rows among the cores.
func (e *Engine) eachBand(ctx context.Context, job func(s *Scratch, band []int) error) error {
	height := BlockRows
	if e.spec.Func != nil { // No pair is to be computed needlessly.
		height = 1
	}
	n := e.Len()
	all, scratch := Spaced(n, n), make([]Scratch, work.Cores())
	return work.For(ctx, len(scratch), (n+height-1)/height, func(worker, i int) error {
		return job(&scratch[worker], all[i*height:min(n, (i+1)*height)])
	})
}
