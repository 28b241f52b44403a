package gram

import (
	"context"
	"slices"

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
	e := New(spec, spec.Set(Data{X: a}, nil))
	if a == b {
		return e.Square(ctx)
	}
	c := new(Columns)
	e.Pack(c, spec.Set(Data{X: b}, nil))
	return e.matrix(ctx, c)
}

// Square returns the kernel between the engine's own rows, each pair in both orders.
func (e *Engine) Square(ctx context.Context) (*mat.Dense, error) {
	if e.method == byMatrixFunc {
		x := stack(e.set.Rows)
		return e.spec.CallMatrix(ctx, x, x, e.set.IDs, e.set.IDs)
	}
	return e.matrix(ctx, e.Self())
}

func (e *Engine) matrix(ctx context.Context, c *Columns) (*mat.Dense, error) {
	rows, cols := e.Len(), c.set.Len()
	out := mat.NewDense(rows, cols, vec.Make[float64](rows*cols))
	err := e.eachBand(ctx, func(s *Scratch, band []int) error {
		return e.Block(ctx, s, band, c, 0, cols, func(r, col int, values []float64) {
			copy(out.RawRowView(band[r])[col:], values)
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
	self := e.Self()
	cross := func(s *Scratch, rows []int, lo, hi int) error {
		return e.Block(ctx, s, rows, self, lo, hi, func(r, col int, values []float64) {
			belowDiagonal := max(0, rows[r]-col)
			if belowDiagonal < len(values) {
				emit(rows[r], col+belowDiagonal, values[belowDiagonal:])
			}
		})
	}
	return e.eachBand(ctx, func(s *Scratch, band []int) error {
		if e.method != byFunc {
			return cross(s, band, band[0], e.Len())
		}
		// The user's function may be slow, so it is spared the values below the diagonal.
		end := band[0] + len(band)
		for r, i := range band {
			if err := cross(s, band[r:r+1], i, end); err != nil {
				return err
			}
		}
		return cross(s, band, end, e.Len())
	})
}

// Diagonal returns the kernel between each of the engine's rows and itself.
// Self is what [Engine.Self] returned.
func (e *Engine) Diagonal(ctx context.Context, self *Columns) ([]float64, error) {
	diagonal := make([]float64, e.Len())
	if e.spec.op() != vec.Dot { // The base is a distance, and so 0.
		return diagonal, e.spec.apply(diagonal, e.set.IDs[0], e.set.IDs)
	}
	height := 1
	switch e.method {
	case byFloats, byBytes:
		height = vec.TileRows
	case byMatrixFunc:
		height = BlockRows
	}
	return diagonal, e.eachBand(ctx, func(s *Scratch, band []int) error {
		for rows := range slices.Chunk(band, height) {
			err := e.Block(ctx, s, rows, self, rows[0], rows[0]+len(rows), func(r, col int, values []float64) {
				if at := rows[r] - col; at >= 0 && at < len(values) {
					diagonal[rows[r]] = values[at]
				}
			})
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// eachBand shares runs of the engine's rows among the cores.
func (e *Engine) eachBand(ctx context.Context, job func(s *Scratch, band []int) error) error {
	height := BlockRows
	if e.method == byFunc { // Calls are slow, so the cores need finer shares.
		height = 16
	}
	bands := slices.Collect(slices.Chunk(Range(0, e.Len()), height))
	scratch := make([]Scratch, work.Cores())
	return work.For(ctx, len(scratch), len(bands), func(worker, i int) error {
		return job(&scratch[worker], bands[i])
	})
}
