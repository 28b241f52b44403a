package svm

import (
	"context"

	"github.com/gonbml/gonb-ml/internal/compute/gram"
	"github.com/gonbml/gonb-ml/internal/compute/vec"
	"github.com/gonbml/gonb-ml/internal/compute/work"
)

// pairRows holds the kernel rows of the pair that one solver is working on.
type pairRows struct {
	src *source
	pair
	cache
	fetched int       // Rows computed for this pair.
	scratch []scratch // One for each core that may help.
}

type scratch = gram.Scratch

func (r *pairRows) reset(p pair, budget int) {
	r.pair, r.fetched = p, 0
	r.cache.reset(p.len(), vec.RoundUp(p.len(), vec.Lanes), budget)
}

// batch returns how many rows to fetch when one is missing. Many rows cost
// little more than one, since the time goes into reading the columns. Early
// guesses at the rows to come are poor, so batches start small.
func (r *pairRows) batch() int {
	if r.src.whole != nil || r.src.kind == gram.Precomputed || r.src.callsFunc() {
		return 1
	}
	tiles := min(1+r.fetched/48, 6)
	if r.src.engine.Cost() < 2.5 {
		tiles = 1
	}
	return min(tiles*vec.TileRows, r.capacity-1)
}

// fetch brings rows that are not in the cache into it.
func (r *pairRows) fetch(ctx context.Context, rows []int) error {
	r.fetched += len(rows)
	if r.src.whole != nil {
		for _, t := range rows {
			to, from := r.put(t), r.src.whole[r.global(t)*len(r.src.diag):]
			copy(r.part(to, 0), from[r.start[0]:])
			copy(r.part(to, 1), from[r.start[1]:])
		}
		return nil
	}
	for _, t := range rows {
		r.put(t)
	}
	for side := range 2 {
		var missing []int
		for _, t := range rows {
			if own := r.src.ownPart(r.global(t)); own != nil && r.side(t) == side {
				copy(r.part(r.peek(t), side), own)
			} else {
				missing = append(missing, t)
			}
		}
		if err := r.compute(ctx, missing, side); err != nil {
			return err
		}
	}
	for _, t := range rows {
		r.src.keepOwn(r.global(t), r.part(r.peek(t), r.side(t)))
	}
	return nil
}

// compute fills in one class's columns of some cached rows.
func (r *pairRows) compute(ctx context.Context, rows []int, side int) error {
	if len(rows) == 0 {
		return nil
	}
	if r.src.callsFunc() {
		return r.call(ctx, rows[0], side)
	}
	globals, parts := make([]int, len(rows)), make([][]float32, len(rows))
	for k, t := range rows {
		globals[k], parts[k] = r.global(t), r.part(r.peek(t), side)
	}
	lo, n := r.start[side], r.size[side]
	const worthACore = 50_000 // Nanoseconds.
	cores := max(1, min(len(r.scratch), int(r.src.engine.Cost()*float64(len(rows)*n)/worthACore)))
	pieces := 1
	if cores > 1 { // Small pieces, so that a core that wakes late delays nothing.
		pieces = min(4*cores, 1+n/gram.BlockColumns)
	}
	return work.For(ctx, cores, pieces, func(worker, i int) error {
		return r.src.engine.Block(ctx, &r.scratch[worker], globals, r.src.columns, lo+i*n/pieces, lo+(i+1)*n/pieces,
			func(k, col int, v []float64) { vec.Narrow(parts[k][col-lo:], v) })
	})
}

// call fills in one class's columns of row t from a user's function, which is
// not asked for any value that is known the other way round.
func (r *pairRows) call(ctx context.Context, t, side int) error {
	i, part := r.global(t), r.part(r.peek(t), side)
	return work.Chunks(ctx, len(part), 16, func(lo, hi int) error {
		for k := lo; k < hi; k++ {
			u, j := side*r.size[0]+k, r.start[side]+k
			if u == t {
				part[k] = float32(r.src.diag[i])
			} else if mirror := r.peek(u); mirror != nil {
				part[k] = mirror[t]
			} else if mirror := r.src.ownPart(j); mirror != nil && side == r.side(t) {
				part[k] = mirror[i-r.start[side]]
			} else {
				v, err := r.src.engine.Call(min(i, j), max(i, j))
				if err != nil {
					return err
				}
				part[k] = float32(v)
			}
		}
		return nil
	})
}
