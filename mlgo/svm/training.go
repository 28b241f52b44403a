package svm

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/gonbml/gonb-ml/internal/compute/gram"
	"github.com/gonbml/gonb-ml/internal/compute/work"
	"github.com/gonbml/gonb-ml/internal/learn"
	"github.com/gonbml/gonb-ml/mlgo"
)

// A training is one call of Fit. Within it, rows are numbered by their place
// in order, where each class is one run.
type training struct {
	data   *mlgo.Dataset
	schema mlgo.Schema
	spec   gram.Spec

	order  []int     // The data's rows, sorted by class.
	starts []int     // Class k is order[starts[k]:starts[k+1]].
	limits []float64 // Each class's C, with its weight.

	c, tolerance  float64
	maxIterations int
	cacheBytes    int

	meter meter
}

// A pair is a two-class problem. Its rows are those of the lower class, with
// y = +1, then those of the higher, with y = −1.
type pair struct {
	start, size [2]int
	limit       [2]float64
}

func (p pair) len() int { return p.size[0] + p.size[1] }

// side returns which of the two classes the pair's row t is of.
func (p pair) side(t int) int {
	if t < p.size[0] {
		return 0
	}
	return 1
}

// global returns the training's number for the pair's row t.
func (p pair) global(t int) int {
	if t < p.size[0] {
		return p.start[0] + t
	}
	return p.start[1] + t - p.size[0]
}

// part returns the columns of one class in a kernel row of the pair.
func (p pair) part(row []float32, side int) []float32 {
	return row[side*p.size[0]:][:p.size[side]]
}

// pairs lists the problems in the order (0,1), (0,2), …, (1,2), ….
func (t *training) pairs() []pair {
	var pairs []pair
	for a := range t.limits {
		for b := a + 1; b < len(t.limits); b++ {
			pairs = append(pairs, pair{
				start: [2]int{t.starts[a], t.starts[b]},
				size:  [2]int{t.starts[a+1] - t.starts[a], t.starts[b+1] - t.starts[b]},
				limit: [2]float64{t.limits[a], t.limits[b]},
			})
		}
	}
	return pairs
}

// A machine is the solution for one pair.
type machine struct {
	rows       []int     // The support vectors, by the training's numbers.
	coefs      []float64 // y·α for each of them.
	intercept  float64
	iterations int
	capped     bool
}

func (t *training) run(ctx context.Context) (*Model, error) {
	src, err := t.prepare(ctx)
	if err != nil {
		return nil, stopped(ctx, err)
	}
	pairs := t.pairs()
	machines := make([]machine, len(pairs))
	solvers := t.solvers(src, pairs)
	err = work.For(ctx, len(solvers), len(pairs), func(worker, i int) (err error) {
		machines[i], err = solvers[worker].solve(ctx, pairs[i])
		return err
	})
	var advice []mlgo.Advice
	if err == nil {
		advice, err = t.advise(ctx, src, machines)
	}
	if err != nil && ctx.Err() == nil {
		return nil, err
	}
	m := t.model(machines)
	m.info.Advice = advice
	if err != nil {
		m.info.Stop = mlgo.Cancelled
	}
	return m, stopped(ctx, err)
}

func stopped(ctx context.Context, err error) error {
	if err != nil && ctx.Err() != nil {
		return fmt.Errorf("the SVM fit was stopped: %w", ctx.Err())
	}
	return err
}

func (t *training) prepare(ctx context.Context) (_ *source, err error) {
	if err := learn.Finite(t.data.X, t.schema.Features); err != nil {
		return nil, err
	}
	if t.spec, err = t.spec.Resolve(ctx, t.data.X); err != nil {
		return nil, err
	}
	return newSource(ctx, t)
}

// solvers shares the cores and what is left of the cache. Pairs are solved
// side by side as long as each can cache a tenth of its matrix. Spare cores
// help with the kernel rows instead.
func (t *training) solvers(src *source, pairs []pair) []solver {
	budget := t.cacheBytes - src.reserved
	largest := slices.MaxFunc(pairs, func(a, b pair) int { return a.len() - b.len() }).len()
	n := max(1, min(work.Cores(), len(pairs), budget/(1+4*largest*largest/10)))
	if src.callsFunc() { // One cache, so that it knows every pair computed.
		n = 1
	}
	solvers := make([]solver, n)
	for i := range solvers {
		solvers[i] = solver{
			tolerance: t.tolerance, maxIterations: t.maxIterations, budget: budget / n,
			meter: &t.meter, share: (1 - t.meter.fraction()) / float64(len(pairs)),
			rows: pairRows{src: src, scratch: make([]scratch, max(1, work.Cores()/n))},
		}
	}
	return solvers
}

// A meter adds up the shares of a fit that are done, in billionths.
type meter struct{ done atomic.Int64 }

func (m *meter) add(share float64) { m.done.Add(int64(share * 1e9)) }
func (m *meter) fraction() float64 { return float64(m.done.Load()) / 1e9 }
