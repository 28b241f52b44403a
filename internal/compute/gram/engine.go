package gram

import (
	"cmp"
	"context"

	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/internal/compute/vec"
)

// A Set is some rows of a matrix.
type Set struct {
	Rows [][]float64
	// IDs are the rows' numbers. Errors name them, and where values are stored
	// they are the columns to look in.
	IDs []int
}

// Set returns the given rows of x, or all of them for nil.
func (s Spec) Set(x *mat.Dense, rows []int) Set {
	if rows == nil {
		n, _ := x.Dims()
		rows = Spaced(n, n)
	}
	set := Set{Rows: make([][]float64, len(rows)), IDs: make([]int, len(rows))}
	for k, i := range rows {
		from := x
		if s.Table != nil {
			from, i = s.Table, int(x.At(i, 0))
		}
		set.Rows[k], set.IDs[k] = from.RawRowView(i), i
	}
	return set
}

// An Engine computes the kernel between its own rows and any [Columns]. It is
// safe for concurrent use.
type Engine struct {
	spec Spec
	set  Set
	grid *grid // Nil unless every row is on it.
	own  encoded
}

// New returns an engine for a resolved spec. For Precomputed, an engine that
// is only crossed with other rows needs just the IDs.
func New(spec Spec, set Set) *Engine {
	e := &Engine{spec: spec, set: set}
	if e.packs() && spec.op() != vec.AbsoluteDistance {
		if g := guessGrid(set.Rows); g != nil && g.encode(&e.own, set.Rows, spec.op()) {
			e.grid = g
		} else {
			e.own = encoded{}
		}
	}
	return e
}

func (e *Engine) packs() bool {
	_, builtIn := e.spec.Base()
	return builtIn && !e.spec.stored()
}

// Len returns the number of rows.
func (e *Engine) Len() int { return len(e.set.IDs) }

// Cost estimates the nanoseconds that one value takes.
func (e *Engine) Cost() float64 {
	switch {
	case e.spec.stored():
		return 2
	case !e.packs():
		return 1000
	case e.grid != nil:
		return 1 + float64(len(e.set.Rows[0]))/200
	}
	return 1 + float64(len(e.set.Rows[0]))/25
}

// Columns is a set of rows packed to be the other side of a block. The zero
// value is ready for [Engine.Pack].
type Columns struct {
	set     Set
	own     bool // The engine's own rows.
	onGrid  bool
	encoded encoded
	bytes   vec.BytePanels
	floats  vec.Panels
}

// Pack replaces the contents of c with set.
func (e *Engine) Pack(c *Columns, set Set) {
	c.set, c.own = set, false
	c.onGrid = e.grid != nil && e.grid.encode(&c.encoded, set.Rows, e.spec.op())
	e.pack(c)
}

// Self returns the engine's own rows as columns.
func (e *Engine) Self() *Columns {
	c := &Columns{set: e.set, own: true, onGrid: e.grid != nil, encoded: e.own}
	e.pack(c)
	return c
}

func (e *Engine) pack(c *Columns) {
	if c.onGrid {
		c.bytes.Pack(c.encoded.rows)
	} else if e.packs() {
		c.floats.Pack(c.set.Rows)
	}
}

// Scratch is the working memory of one goroutine. The zero value is ready.
type Scratch struct {
	values    []float64
	products  []int32
	floatRows [][]float64
	byteRows  [][]uint8
}

// Blocks of this size keep their rows and results in the second-level cache.
// Both are multiples of every tile size.
const (
	BlockRows    = 96
	BlockColumns = 384
)

// An Emit receives the values of the r-th row asked for, from column col on.
// It must not keep them.
type Emit func(r, col int, values []float64)

// Block computes the kernel between the given rows of the engine and columns
// [lo, hi) of c. A column gets its rows in the order given.
func (e *Engine) Block(ctx context.Context, s *Scratch, rows []int, c *Columns, lo, hi int, emit Emit) error {
	if e.spec.Kind == MatrixFunc {
		return e.matrixBlock(ctx, rows, c, lo, hi, emit)
	}
	for first := 0; first < len(rows); first += BlockRows {
		part := rows[first:min(len(rows), first+BlockRows)]
		var errFinish error
		finish := func(r, col int, v []float64) {
			if errFinish == nil {
				errFinish = e.finish(v, e.set.IDs[part[r]], c.set.IDs[col:])
			}
			emit(first+r, col, v)
		}
		for from, to := lo, 0; from < hi; from = to {
			to = min(hi, (from/BlockColumns+1)*BlockColumns)
			err := ctx.Err()
			switch {
			case err != nil:
			case e.spec.Func != nil:
				err = e.funcBlock(ctx, s, part, c, from, to, finish)
			case e.spec.stored():
				e.storedBlock(s, part, c, from, to, finish)
			case c.onGrid:
				e.byteBlock(s, part, c, from, to, finish)
			default:
				e.floatBlock(s, part, c, from, to, finish)
			}
			if err := cmp.Or(err, errFinish); err != nil {
				return err
			}
		}
	}
	return nil
}

// finish turns the base values between one row and some columns into kernel values.
func (e *Engine) finish(v []float64, row int, columns []int) error {
	if e.spec.Kind == OfDistance {
		return e.spec.callOnDistances(v, row, columns)
	}
	e.spec.apply(v)
	return nil
}

func (e *Engine) floatBlock(s *Scratch, rows []int, c *Columns, lo, hi int, emit Emit) {
	unit := c.floats.Unit()
	from, to := lo/unit*unit, vec.RoundUp(hi, unit)
	s.floatRows = gather(s.floatRows, e.set.Rows, rows)
	s.values = vec.Resize(s.values, vec.RoundUp(len(rows), vec.TileRows)*BlockColumns)
	c.floats.Combine(e.spec.op(), s.floatRows, from, to, s.values)
	for r := range rows {
		emit(r, lo, s.values[r*(to-from):][lo-from:hi-from])
	}
}

func (e *Engine) byteBlock(s *Scratch, rows []int, c *Columns, lo, hi int, emit Emit) {
	unit := c.bytes.Unit()
	from, to := lo/unit*unit, vec.RoundUp(hi, unit)
	s.byteRows = gather(s.byteRows, e.own.rows, rows)
	s.products = vec.Resize(s.products, vec.RoundUp(len(rows), vec.TileRows)*BlockColumns)
	s.values = vec.Resize(s.values, BlockColumns)
	c.bytes.Dot(s.byteRows, from, to, s.products)
	times, scale := 1.0, 1/(e.grid.divisor*e.grid.divisor)
	if e.spec.op() == vec.SquaredDistance {
		times = -2
	}
	for r, i := range rows {
		v := s.values[:hi-lo]
		vec.Widen(v, s.products[r*(to-from)+lo-from:], c.encoded.asColumn[lo:], times, e.own.asRow[i], scale)
		emit(r, lo, v)
	}
}

func (e *Engine) storedBlock(s *Scratch, rows []int, c *Columns, lo, hi int, emit Emit) {
	s.values = vec.Resize(s.values, BlockColumns)
	v := s.values[:hi-lo]
	for r, i := range rows {
		if c.own {
			row := e.set.Rows[i]
			for k, id := range c.set.IDs[lo:hi] {
				v[k] = row[id]
			}
		} else {
			id := e.set.IDs[i]
			for k, row := range c.set.Rows[lo:hi] {
				v[k] = row[id]
			}
		}
		emit(r, lo, v)
	}
}

func gather[T any](dst, from []T, at []int) []T {
	dst = dst[:0]
	for _, i := range at {
		dst = append(dst, from[i])
	}
	return dst
}
