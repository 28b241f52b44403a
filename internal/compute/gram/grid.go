package gram

import (
	"maps"
	"math"
	"slices"
	"sync/atomic"

	"github.com/gonbml/gonb-ml/internal/compute/vec"
	"github.com/gonbml/gonb-ml/internal/compute/work"
)

// A grid is 256 evenly spaced values: byte k stands for (k + offset)/divisor.
type grid struct {
	offset, divisor float64
	values          [256]float64
}

// Below minGridFeatures, floating point is as fast.
const minGridFeatures = 12

// guessGrid proposes the grid that the rows lie on, if they lie on one, from a
// sample. Encoding checks every value.
func guessGrid(rows [][]float64) *grid {
	if features := len(rows[0]); features < minGridFeatures || features > vec.MaxBytes {
		return nil
	}
	distinct := distinctValues(rows)
	if distinct == nil {
		return nil
	}
	step := 1.0
	for i := 1; i < len(distinct); i++ {
		step = min(step, distinct[i]-distinct[i-1])
	}
	if g := gridThrough(distinct, math.Round(1/step)); g != nil {
		return g
	}
	return gridThrough(distinct, 255) // A sample of pixels can miss the finest step.
}

// distinctValues returns the values in a sample of the rows, in ascending
// order, or nil if there are more than a grid can hold.
func distinctValues(rows [][]float64) []float64 {
	const sampleValues = 20_000
	seen := map[float64]bool{}
	for _, i := range Spaced(len(rows), 1+sampleValues/len(rows[0])) {
		for j, v := range rows[i] {
			if j > 0 && v == rows[i][j-1] { // Runs are common, and the map is slow.
				continue
			}
			seen[v] = true
			if len(seen) > 256 {
				return nil
			}
		}
	}
	return slices.Sorted(maps.Keys(seen))
}

// gridThrough returns a grid with steps of 1/divisor that has all the values,
// which are in ascending order, or nil.
func gridThrough(values []float64, divisor float64) *grid {
	lowest := math.Round(values[0] * divisor)
	highest := math.Round(values[len(values)-1] * divisor)
	g := &grid{divisor: divisor}
	if lowest < 0 || highest > 255 {
		spare := 255 - (highest - lowest)
		g.offset = lowest - math.Floor(spare/2) // Room on both sides.
	}
	if math.Abs(g.offset) > 1<<15 || divisor > 1<<20 { // Sums would not be exact.
		return nil
	}
	for k := range g.values {
		g.values[k] = (float64(k) + g.offset) / divisor
	}
	if _, _, ok := g.encodeRow(make([]uint8, len(values)), values); !ok {
		return nil
	}
	return g
}

// encodeRow writes the bytes of row, and returns their sum and sum of squares.
func (g *grid) encodeRow(dst []uint8, row []float64) (sum, squares int, ok bool) {
	dst = dst[:len(row)]
	divisor, shift := g.divisor, 0.5-g.offset
	for j, v := range row {
		k := uint8(int32(v*divisor + shift))
		if g.values[k] != v {
			return 0, 0, false
		}
		dst[j] = k
		sum += int(k)
		squares += int(k) * int(k)
	}
	return sum, squares, true
}

// encoded is a set of rows as bytes. With P the sum that vec.BytePanels gives
// for rows a and b, and in steps of the grid,
//
//	a·b = P + asRow[a] + asColumn[b], or ‖a − b‖² = −2·P + asRow[a] + asColumn[b]
//
// Every term is a whole number below 2⁵³, so the sum is exact.
type encoded struct {
	rows            [][]uint8
	asRow, asColumn []float64
	memory          []uint8
}

// encode replaces the contents of e, and reports whether all the values lie on the grid.
func (g *grid) encode(e *encoded, rows [][]float64, op vec.Op) bool {
	n, features := len(rows), len(rows[0])
	width := vec.RoundUp(features, 4)
	e.memory = vec.Resize(e.memory, n*width)
	e.rows = vec.Resize(e.rows, n)
	e.asRow = vec.Resize(e.asRow, n)
	e.asColumn = vec.Resize(e.asColumn, n)
	var offGrid atomic.Bool
	work.Each(n, 512, func(lo, hi int) {
		for i := lo; i < hi && !offGrid.Load(); i++ {
			e.rows[i] = e.memory[i*width:][:width]
			sum, squares, ok := g.encodeRow(e.rows[i], rows[i])
			switch {
			case !ok:
				offGrid.Store(true)
			case op == vec.SquaredDistance:
				e.asRow[i] = float64(squares) - 2*vec.ByteShift*float64(sum)
				e.asColumn[i] = float64(squares)
			default:
				e.asRow[i] = (vec.ByteShift+g.offset)*float64(sum) + float64(features)*g.offset*g.offset
				e.asColumn[i] = g.offset * float64(sum)
			}
		}
	})
	return !offGrid.Load()
}

// byteBlock fills a block from exact products of bytes.
func (e *Engine) byteBlock(s *Scratch, rows []int, c *Columns, lo, hi int, emit Emit) {
	from, to := widen(lo, hi, c.bytes.Unit())
	s.byteRows = gather(s.byteRows, e.encoded.rows, rows)
	s.products = vec.Resize(s.products, vec.RoundUp(len(rows), vec.TileRows)*BlockColumns)
	c.bytes.Dot(s.byteRows, from, to, s.products)
	times := 1.0
	if e.spec.op() == vec.SquaredDistance {
		times = -2
	}
	stepSquared := 1 / (e.grid.divisor * e.grid.divisor)
	values := s.row(hi - lo)
	for r, i := range rows {
		products := s.products[r*(to-from)+lo-from:]
		vec.Widen(values, products, c.encoded.asColumn[lo:], times, e.encoded.asRow[i], stepSquared)
		emit(r, lo, values)
	}
}
