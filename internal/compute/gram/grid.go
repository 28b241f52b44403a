package gram

import (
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
	if d := len(rows[0]); d < minGridFeatures || d > vec.MaxBytes {
		return nil
	}
	seen := map[float64]bool{}
	var distinct []float64
	for _, i := range Spaced(len(rows), 1+20_000/len(rows[0])) {
		for j, v := range rows[i] {
			if (j > 0 && v == rows[i][j-1]) || seen[v] {
				continue
			}
			if seen[v], distinct = true, append(distinct, v); len(distinct) > 256 {
				return nil
			}
		}
	}
	slices.Sort(distinct)
	gap := 1.0
	for i := 1; i < len(distinct); i++ {
		gap = min(gap, distinct[i]-distinct[i-1])
	}
	// A sparse sample can miss the finest step, so 255 is tried as well.
	for _, divisor := range []float64{math.Round(1 / gap), 255} {
		lo, hi := math.Round(distinct[0]*divisor), math.Round(distinct[len(distinct)-1]*divisor)
		g := &grid{divisor: divisor}
		if lo < 0 || hi > 255 {
			g.offset = lo - math.Floor((255-(hi-lo))/2) // Room on both sides.
		}
		if math.Abs(g.offset) > 1<<15 || divisor > 1<<20 { // Sums would not be exact.
			continue
		}
		for k := range g.values {
			g.values[k] = (float64(k) + g.offset) / divisor
		}
		if _, _, ok := g.encodeRow(make([]uint8, len(distinct)), distinct); ok {
			return g
		}
	}
	return nil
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

// encoded is a set of rows as bytes. With P the sum that vec.BytePanels gives,
// the product or squared distance of rows a and b, in steps of the grid, is
// times·P + asRow[a] + asColumn[b]. Every term is a whole number below 2⁵³.
type encoded struct {
	rows            [][]uint8
	asRow, asColumn []float64
	memory          []uint8
}

// encode replaces the contents of e, and reports whether all the values lie on the grid.
func (g *grid) encode(e *encoded, rows [][]float64, op vec.Op) bool {
	n, d := len(rows), len(rows[0])
	width := vec.RoundUp(d, 4)
	e.memory, e.rows = vec.Resize(e.memory, n*width), vec.Resize(e.rows, n)
	e.asRow, e.asColumn = vec.Resize(e.asRow, n), vec.Resize(e.asColumn, n)
	var offGrid atomic.Bool
	work.Each(n, 512, func(lo, hi int) {
		for i := lo; i < hi && !offGrid.Load(); i++ {
			e.rows[i] = e.memory[i*width:][:width]
			s, q, ok := g.encodeRow(e.rows[i], rows[i])
			sum, squares := float64(s), float64(q)
			switch {
			case !ok:
				offGrid.Store(true)
			case op == vec.SquaredDistance:
				e.asRow[i], e.asColumn[i] = squares-2*vec.ByteShift*sum, squares
			default:
				e.asRow[i], e.asColumn[i] = (vec.ByteShift+g.offset)*sum+float64(d)*g.offset*g.offset, g.offset*sum
			}
		}
	})
	return !offGrid.Load()
}
