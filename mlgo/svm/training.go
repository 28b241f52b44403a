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
	classC []float64 // Each class's C, with its weight.

	c, tolerance  float64
	maxIterations int
	cacheBytes    int

	fold  *mlgo.Fold // Nil outside a search.
	table *foldTable // Nil unless the search shares its distances.

	progress meter
}

// A solution is what the solver found for one pair.
type solution struct {
	rows       []int     // The support vectors, by the training's numbers.
	coefs      []float64 // y·α for each of them.
	intercept  float64
	iterations int
	capped     bool
	doubtful   []int // See [settledRows].
}

// run solves every pair. If ctx is cancelled meanwhile, it returns the model so
// far beside the error.
func (t *training) run(ctx context.Context) (*Model, error) {
	matrix, err := t.prepare(ctx)
	if err != nil {
		return nil, explainStop(ctx, err)
	}
	pairs := classPairs(len(t.classC))
	solutions := make([]solution, len(pairs))
	solvers := t.solvers(matrix, len(pairs))
	err = work.For(ctx, len(solvers), len(pairs), func(worker, i int) (err error) {
		solutions[i], err = solvers[worker].solve(ctx, t.pair(pairs[i]))
		return err
	})
	var advice []mlgo.Advice
	if err == nil {
		advice, err = t.advise(ctx, matrix, solutions)
	}
	if err != nil && ctx.Err() == nil {
		return nil, err
	}
	m := t.model(solutions)
	m.info.Advice = advice
	if err != nil {
		m.info.Stop = mlgo.Cancelled
	} else if t.settlesRows() {
		m.settled = t.settle(solutions)
	}
	return m, explainStop(ctx, err)
}

// explainStop rewords an error that came of cancellation.
func explainStop(ctx context.Context, err error) error {
	if err != nil && ctx.Err() != nil {
		return fmt.Errorf("the SVM fit was stopped: %w", ctx.Err())
	}
	return err
}

// prepare checks the values, and settles the kernel and where its values come from.
func (t *training) prepare(ctx context.Context) (*kernelMatrix, error) {
	err := t.joinSearch(ctx)
	if err == nil && t.table == nil { // The rows of a table have been checked.
		err = learn.Finite(t.data.X, t.schema.Features)
	}
	if err != nil {
		return nil, err
	}
	if t.spec, err = t.spec.Resolve(ctx, t.kernelData()); err != nil {
		return nil, err
	}
	return newKernelMatrix(ctx, t)
}

// kernelData returns the training rows as the kernel is computed on them.
func (t *training) kernelData() gram.Data {
	data, _ := t.table.data(t.data.X)
	return data
}

// pair returns the problem for two classes.
func (t *training) pair(classes [2]int) pair {
	var p pair
	for side, class := range classes {
		p.start[side] = t.starts[class]
		p.size[side] = t.starts[class+1] - t.starts[class]
		p.c[side] = t.classC[class]
	}
	return p
}

// largestPair returns the number of rows in the two largest classes.
func (t *training) largestPair() int {
	sizes := make([]int, len(t.classC))
	for class := range sizes {
		sizes[class] = t.starts[class+1] - t.starts[class]
	}
	slices.Sort(sizes)
	return sizes[len(sizes)-1] + sizes[len(sizes)-2]
}

// solvers divides the cores and what is left of the cache. Pairs are solved
// side by side as long as each can cache a tenth of its matrix. Spare cores
// help with the kernel rows instead.
func (t *training) solvers(matrix *kernelMatrix, pairs int) []solver {
	cacheBytes := t.cacheBytes - matrix.reservedBytes
	largest := t.largestPair()
	tenthOfMatrix := 1 + 4*largest*largest/10
	count := max(1, min(work.Cores(), pairs, cacheBytes/tenthOfMatrix))
	if matrix.callsFunc() { // One cache, so that it knows every value computed.
		count = 1
	}
	solvers := make([]solver, count)
	for i := range solvers {
		solvers[i] = solver{
			training:   t,
			cacheBytes: cacheBytes / count,
			pairShare:  (1 - t.progress.fraction()) / float64(pairs),
			kernel:     kernelRows{matrix: matrix, scratch: make([]gram.Scratch, max(1, work.Cores()/count))},
		}
	}
	return solvers
}

// A meter adds up the shares of a fit that are done.
type meter struct{ billionths atomic.Int64 }

func (m *meter) add(share float64) { m.billionths.Add(int64(share * 1e9)) }
func (m *meter) fraction() float64 { return float64(m.billionths.Load()) / 1e9 }
