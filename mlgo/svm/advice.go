package svm

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/internal/compute/gram"
	"github.com/gonbml/gonb-ml/internal/compute/vec"
	"github.com/gonbml/gonb-ml/internal/learn"
	"github.com/gonbml/gonb-ml/mlgo"
)

func (t *training) advise(ctx context.Context, src *source, machines []machine) ([]mlgo.Advice, error) {
	advice, err := t.adviseOnValidity(ctx, src)
	if advice == nil && err == nil {
		advice, err = t.adviseOnWidth(ctx, src)
	}
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(machines, func(m machine) bool { return m.capped }) {
		advice = append(advice, mlgo.Advice{Topic: mlgo.NotConverged, Text: fmt.Sprintf(
			"The solver stopped at its cap of %d iterations, short of the optimum. Large feature values are the usual cause. %s, or lower C.",
			t.maxIterations, learn.ScaleHint)})
	}
	if t.spec.Kind != gram.Precomputed {
		advice = append(advice, learn.UnevenScales(t.data)...)
	}
	return advice, nil
}

// adviseOnValidity looks in a sample for rows that show the kernel to be none.
func (t *training) adviseOnValidity(ctx context.Context, src *source) ([]mlgo.Advice, error) {
	if t.spec.AlwaysValid() {
		return nil, nil
	}
	n := len(t.order)
	sample := gram.Spaced(n, 64)
	values, ids := mat.NewSymDense(len(sample), nil), make([]int, len(sample))
	for a, i := range sample {
		ids[a] = t.order[i]
		for b, j := range sample[:a+1] {
			if src.whole != nil {
				values.SetSym(a, b, float64(src.whole[i*n+j]))
				continue
			}
			err := src.engine.Block(ctx, new(gram.Scratch), []int{j}, src.columns, i, i+1, func(_, _ int, v []float64) {
				values.SetSym(a, b, float64(float32(v[0])))
			})
			if err != nil {
				return nil, err
			}
		}
	}
	found := gram.FindIndefiniteness(values, ids)
	if found == nil {
		return nil, nil
	}
	return []mlgo.Advice{{Topic: mlgo.InvalidKernel, Text: "This is not a valid kernel, so the fit may not be the best one. " + found.Reason}}, nil
}

// adviseOnWidth looks for a Gram matrix that has collapsed to the identity or
// to all ones. It applies to kernels that rate each row 1 against itself.
func (t *training) adviseOnWidth(ctx context.Context, src *source) ([]mlgo.Advice, error) {
	const narrow, wide = 0.02, 0.97
	if base, _ := t.spec.Base(); base.Kind == gram.Linear || src.callsFunc() ||
		slices.ContainsFunc(src.diag, func(v float64) bool { return math.Abs(v-1) > 1e-3 }) {
		return nil, nil
	}
	nearest, farthest, err := src.typicalExtremes(ctx)
	if err != nil {
		return nil, err
	}
	var a mlgo.Advice
	switch {
	case farthest > wide:
		a = mlgo.Advice{Topic: mlgo.KernelTooWide, Text: fmt.Sprintf(
			"the Gram matrix is all but ones: even a typical row's farthest neighbour scores over %g, so all rows look alike.", wide)}
	case nearest < narrow:
		score := fmt.Sprintf("%.1g", nearest)
		if nearest < 1e-30 {
			score = "next to 0"
		}
		a = mlgo.Advice{Topic: mlgo.KernelTooNarrow, Text: fmt.Sprintf(
			"the Gram matrix is all but the identity: a typical row's nearest neighbour scores %s, so a new row resembles nothing that the model has seen.", score)}
	default:
		return nil, nil
	}
	if t.spec.Kind == gram.Precomputed {
		a.Text = "As given, " + a.Text + " If it has a σ, try the median distance between rows: kernel.MedianDistance."
		return []mlgo.Advice{a}, nil
	}
	sigma, err := t.spec.MedianDistance(ctx, t.data.X, 300)
	if err != nil {
		return nil, err
	}
	setting, try := "With this kernel", "σ = "+roughly(sigma)
	if t.spec.Sigma != 0 {
		setting = fmt.Sprintf("At σ = %.4g", t.spec.Sigma)
	} else if t.spec.Gamma != 0 {
		setting, try = fmt.Sprintf("At γ = %.4g", t.spec.Gamma), try+" (γ = "+roughly(1/(2*sigma*sigma))+")"
	}
	a.Text = fmt.Sprintf("%s %s Try %s, about the median distance between rows.", setting, a.Text, try)
	return []mlgo.Advice{a}, nil
}

// roughly writes v to two significant digits, without an exponent if it is of
// an everyday size.
func roughly(v float64) string {
	rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.2g", v), 64) // Sprintf's numbers always parse.
	return fmt.Sprint(rounded)
}

// typicalExtremes returns the median, over a sample of rows, of the highest
// kernel value short of a duplicate's, and of the lowest.
func (s *source) typicalExtremes(ctx context.Context) (nearest, farthest float64, err error) {
	n := len(s.diag)
	sample := gram.Spaced(n, 2*vec.TileRows)
	highs, lows := make([]float32, len(sample)), slices.Repeat([]float32{1}, len(sample))
	see := func(k, col int, values []float32) {
		high, low := highs[k], lows[k]
		for j, v := range values {
			if v > high && v < 1 && col+j != sample[k] {
				high = v
			}
			if v < low {
				low = v
			}
		}
		highs[k], lows[k] = high, low
	}
	if s.whole != nil {
		for k, i := range sample {
			see(k, 0, s.whole[i*n:][:n])
		}
	} else {
		var narrowed []float32
		err = s.engine.Block(ctx, new(gram.Scratch), sample, s.columns, 0, n, func(k, col int, v []float64) {
			narrowed = slices.Grow(narrowed[:0], len(v))[:len(v)]
			vec.Narrow(narrowed, v)
			see(k, col, narrowed)
		})
	}
	slices.Sort(highs)
	slices.Sort(lows)
	return float64(highs[len(highs)/2]), float64(lows[len(lows)/2]), err
}
