package svm

import (
	"context"

	"github.com/gonbml/gonb-ml/internal/compute/gram"
	"github.com/gonbml/gonb-ml/internal/compute/vec"
	"github.com/gonbml/gonb-ml/internal/compute/work"
)

// kernelRows is the solver's one provider of kernel values. It gives the rows of
// a pair's Gram matrix, from its cache or else from the training's matrix.
type kernelRows struct {
	matrix *kernelMatrix
	pair
	cache
	computed int            // Rows so far, for this pair.
	scratch  []gram.Scratch // One for each core that may help.
}

func (r *kernelRows) reset(p pair, cacheBytes int) {
	r.pair, r.computed = p, 0
	r.cache.reset(p.len(), vec.RoundUp(p.len(), vec.Lanes), cacheBytes)
}

// diagonal returns the kernel between row t and itself.
func (r *kernelRows) diagonal(t int) float64 { return r.matrix.diagonal[r.trainingRow(t)] }

// batchSize returns how many rows to load when one is missing. Many rows cost
// little more than one, since the time goes into reading the columns. Early
// guesses at the rows to come are poor, so batches start small.
func (r *kernelRows) batchSize() int {
	if r.matrix.whole != nil || !r.matrix.engine.Batches() {
		return 1
	}
	const maxTiles, cheapValue = 6, 2.5 // Nanoseconds.
	tiles := min(1+r.computed/48, maxTiles)
	if r.matrix.engine.Cost() < cheapValue {
		tiles = 1
	}
	return min(tiles*vec.TileRows, r.capacity-1)
}

// load brings a batch of rows into the cache.
func (r *kernelRows) load(ctx context.Context, batch []int) error {
	missing := make([]int, 0, len(batch))
	for _, t := range batch {
		if r.get(t) == nil {
			missing = append(missing, t)
		}
	}
	r.computed += len(missing)
	for _, t := range missing {
		r.put(t)
	}
	for side := range 2 {
		if err := r.fill(ctx, missing, side); err != nil {
			return err
		}
	}
	for _, t := range missing {
		r.matrix.withinClass.offer(r.trainingRow(t), r.columns(r.peek(t), r.side(t)))
	}
	return nil
}

// fill writes one side's columns of some rows that have their place in the cache.
func (r *kernelRows) fill(ctx context.Context, rows []int, side int) error {
	toRead := make([]int, 0, len(rows))
	into := make([][]float32, 0, len(rows))
	for _, t := range rows {
		i, values := r.trainingRow(t), r.columns(r.peek(t), side)
		known := r.matrix.withinClass.get(i)
		switch {
		case known != nil && r.side(t) == side:
			copy(values, known)
		case r.matrix.callsFunc():
			if err := r.fillByCalls(ctx, t, side); err != nil {
				return err
			}
		default:
			toRead = append(toRead, i)
			into = append(into, values)
		}
	}
	return r.matrix.read(ctx, r.scratch, toRead, r.start[side], into)
}

// fillByCalls writes one side's columns of row t from the user's function,
// which is not asked for any value that is known the other way round.
func (r *kernelRows) fillByCalls(ctx context.Context, t, side int) error {
	row := r.peek(t)
	first := side * r.size[0]
	return work.Chunks(ctx, r.size[side], 16, func(lo, hi int) error {
		for u := first + lo; u < first+hi; u++ {
			if value, ok := r.mirrored(t, u); ok {
				row[u] = value
				continue
			}
			i, j := r.trainingRow(t), r.trainingRow(u)
			value, err := r.matrix.engine.Call(min(i, j), max(i, j))
			if err != nil {
				return err
			}
			row[u] = float32(value)
		}
		return work.Checkpoint(ctx)
	})
}

// mirrored returns k(u, t), if it is known.
func (r *kernelRows) mirrored(t, u int) (value float32, ok bool) {
	if u == t {
		return float32(r.diagonal(t)), true
	}
	if r.has(u) {
		return r.peek(u)[t], true
	}
	side := r.side(t)
	if known := r.matrix.withinClass.get(r.trainingRow(u)); known != nil && r.side(u) == side {
		return known[r.trainingRow(t)-r.start[side]], true
	}
	return 0, false
}
