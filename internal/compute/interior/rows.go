package interior

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/internal/compute/vec"
	"github.com/gonbml/gonb-ml/internal/compute/work"
)

// centredRows holds the rows less their mean, each followed by a 1 for the bias.
// Centring leaves α and w as they are, and spares the sums large offsets.
type centredRows struct {
	mean              []float64
	meanSquaredLength float64
	// The cores take a group of blocks at a time. Sums are added up group by
	// group, so they do not depend on the number of cores.
	groups  [][]block
	scratch []scratch // One for each core.
}

// A block is a run of rows small enough for the cache, stored feature by feature.
type block struct {
	lo, hi   int
	features [][]float64
}

type scratch struct {
	weighted [][]float64
	panels   vec.Panels
	products []float64
}

func newCentredRows(rows [][]float64, cores int) *centredRows {
	const blockRows, maxGroups = 384, 16
	n, features := len(rows), len(rows[0])
	x := &centredRows{mean: make([]float64, features), scratch: make([]scratch, cores)}
	for _, row := range rows {
		vec.AddScaled(x.mean, 1/float64(n), row)
	}
	memory := vec.Make[float64](n * x.width())
	var blocks []block
	for lo := 0; lo < n; lo += blockRows {
		hi := min(n, lo+blockRows)
		b := block{lo: lo, hi: hi, features: slices.Collect(slices.Chunk(memory[lo*x.width():hi*x.width()], hi-lo))}
		for i, row := range rows[lo:hi] {
			for j, v := range row {
				b.features[j][i] = v - x.mean[j]
			}
			b.features[features][i] = 1
		}
		for _, values := range b.features[:features] {
			x.meanSquaredLength += vec.Inner(values, values) / float64(n)
		}
		blocks = append(blocks, b)
	}
	x.groups = slices.Collect(slices.Chunk(blocks, 1+len(blocks)/maxGroups))
	return x
}

// width returns the length of a row, with its 1.
func (x *centredRows) width() int { return len(x.mean) + 1 }

// eachBlock calls job for every block. Those of one group come in order, on one goroutine.
func (x *centredRows) eachBlock(ctx context.Context, job func(s *scratch, group int, b block)) error {
	return work.For(ctx, len(x.scratch), len(x.groups), func(worker, group int) error {
		for _, b := range x.groups[group] {
			if err := work.Checkpoint(ctx); err != nil {
				return err
			}
			job(&x.scratch[worker], group, b)
		}
		return nil
	})
}

// scores sets scores[i] to weights·(row i).
func (x *centredRows) scores(scores, weights []float64) {
	clear(scores)
	_ = x.eachBlock(context.Background(), func(_ *scratch, _ int, b block) { // Only cancelling fails.
		for j, values := range b.features {
			vec.AddScaled(scores[b.lo:b.hi], weights[j], values)
		}
	})
}

// weightedSum returns Σ weights[i]·(row i).
func (x *centredRows) weightedSum(weights []float64) []float64 {
	sums := mat.NewDense(len(x.groups), x.width(), nil)
	_ = x.eachBlock(context.Background(), func(_ *scratch, group int, b block) { // Only cancelling fails.
		sum := sums.RawRowView(group)
		for j, values := range b.features {
			sum[j] += vec.Inner(values, weights[b.lo:b.hi])
		}
	})
	return addRows(sums)
}

// weightedProducts returns Σ weights[i]·(row i)·(row i)ᵀ. Most of the time goes here.
func (x *centredRows) weightedProducts(ctx context.Context, weights []float64) (*mat.SymDense, error) {
	width := x.width()
	sums := mat.NewDense(len(x.groups), width*width, nil)
	err := x.eachBlock(ctx, func(s *scratch, group int, b block) {
		s.weighted = vec.Resize(s.weighted, width)
		for j, values := range b.features {
			s.weighted[j] = vec.Resize(s.weighted[j], len(values))
			floats.MulTo(s.weighted[j], values, weights[b.lo:b.hi])
		}
		s.panels.Pack(b.features)
		// A strip of columns at a time, down to the diagonal.
		strip := s.panels.Unit()
		s.products = vec.Resize(s.products, vec.RoundUp(width, vec.TileRows)*strip)
		sum := sums.RawRowView(group)
		for lo := 0; lo < width; lo += strip {
			hi := min(width, lo+strip)
			s.panels.Combine(vec.Dot, s.weighted[:hi], lo, lo+strip, s.products)
			for j := range hi {
				vec.AddScaled(sum[j*width+lo:j*width+hi], 1, s.products[j*strip:])
			}
		}
	})
	return mat.NewSymDense(width, addRows(sums)), err
}

// addRows returns the sum of the rows of m, in the memory of the first.
func addRows(m *mat.Dense) []float64 {
	rows, _ := m.Dims()
	sum := m.RawRowView(0)
	for i := 1; i < rows; i++ {
		floats.Add(sum, m.RawRowView(i))
	}
	return sum
}
