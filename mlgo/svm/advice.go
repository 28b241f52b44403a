package svm

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/internal/compute/gram"
	"github.com/gonbml/gonb-ml/internal/compute/vec"
	"github.com/gonbml/gonb-ml/internal/compute/work"
	"github.com/gonbml/gonb-ml/internal/learn"
	"github.com/gonbml/gonb-ml/mlgo"
)

// advise says what looks wrong with a finished fit.
func (t *training) advise(ctx context.Context, matrix *kernelMatrix, solutions []solution) ([]mlgo.Advice, error) {
	advice, err := t.adviseOnValidity(ctx, matrix)
	if advice == nil && err == nil {
		advice, err = t.adviseOnWidth(ctx, matrix)
	}
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(solutions, func(s solution) bool { return s.capped }) {
		text := fmt.Sprintf("The solver stopped at its cap of %d iterations, short of the optimum. "+
			"The usual causes are a large C and large feature values. %s, or lower C.", t.maxIterations, learn.ScaleHint)
		advice = append(advice, mlgo.Advice{Topic: mlgo.NotConverged, Text: text})
	}
	if t.spec.Kind != gram.Precomputed {
		advice = append(advice, learn.UnevenScales(t.data)...)
	}
	return append(advice, t.adviseOnOffset()...), nil
}

// FarFromZero is the topic of advice that rounding may have spoilt a fit with a kernel of the dot product.
const FarFromZero mlgo.Topic = "far from zero"

// adviseOnOffset looks for rows whose dot products are so alike that float32 loses their differences.
func (t *training) adviseOnOffset() []mlgo.Advice {
	if t.spec.Base() != gram.Linear {
		return nil
	}
	sample := gram.Spaced(len(t.order), 64)
	share := 1 / float64(len(sample))
	mean := make([]float64, t.schema.Columns)
	for _, i := range sample {
		floats.AddScaled(mean, share, t.data.Row(i))
	}
	spread := 0.0
	for _, i := range sample {
		spread += share * floats.Distance(t.data.Row(i), mean, 2)
	}
	// At 100, the optimality conditions are typically missed by 0.02.
	ratio := floats.Norm(mean, 2) / spread
	if !(ratio > 100 && ratio < 1e12) { // Beyond that, the rows are all the same.
		return nil
	}
	text := fmt.Sprintf("The rows lie about %s times as far from 0 as from their mean. Training keeps kernel values "+
		"in float32, which loses the differences between such rows, so the fit may be wrong. %s.",
		roughly(ratio), learn.ScaleHint)
	return []mlgo.Advice{{Topic: FarFromZero, Text: text}}
}

// adviseOnValidity looks in a sample for rows that show the kernel to be none.
func (t *training) adviseOnValidity(ctx context.Context, matrix *kernelMatrix) ([]mlgo.Advice, error) {
	if t.spec.AlwaysValid() {
		return nil, nil
	}
	sample := gram.Spaced(matrix.len(), 64)
	values := mat.NewSymDense(len(sample), nil)
	ids := make([]int, len(sample))
	scratch := make([]gram.Scratch, 1)
	for a, i := range sample {
		ids[a] = t.order[i]
		for b := a; b < len(sample); b++ {
			value, err := matrix.at(ctx, scratch, i, sample[b])
			if err != nil {
				return nil, err
			}
			values.SetSym(a, b, value)
		}
	}
	found := gram.FindIndefiniteness(values, ids)
	if found == nil {
		return nil, nil
	}
	text := "This is not a valid kernel, so the fit may not be the best one. " + found.Reason
	return []mlgo.Advice{{Topic: mlgo.InvalidKernel, Text: text}}, nil
}

// adviseOnWidth looks for a Gram matrix that has collapsed to the identity or
// to all ones. It applies to kernels that rate each row 1 against itself.
func (t *training) adviseOnWidth(ctx context.Context, matrix *kernelMatrix) ([]mlgo.Advice, error) {
	const narrow, wide = 0.02, 0.97
	notOne := func(v float64) bool { return math.Abs(v-1) > 1e-3 }
	if t.spec.Base() == gram.Linear || matrix.callsFunc() || slices.ContainsFunc(matrix.diagonal, notOne) {
		return nil, nil
	}
	nearest, farthest, err := matrix.typicalExtremes(ctx)
	if err != nil {
		return nil, err
	}
	var topic mlgo.Topic
	var finding string
	switch {
	case farthest > wide:
		topic = mlgo.KernelTooWide
		finding = fmt.Sprintf("is all but ones: even a typical row's farthest neighbour scores over %g, "+
			"so all rows look alike.", wide)
	case nearest < narrow:
		score := fmt.Sprintf("%.1g", nearest)
		if nearest < 1e-30 {
			score = "next to 0"
		}
		topic = mlgo.KernelTooNarrow
		finding = "is all but the identity: a typical row's nearest neighbour scores " + score +
			", so a new row resembles nothing that the model has seen."
	default:
		return nil, nil
	}
	text, err := t.suggestWidth(ctx, finding)
	return []mlgo.Advice{{Topic: topic, Text: text}}, err
}

// suggestWidth puts a finding about the Gram matrix between the setting that
// caused it and one that would work. It names the data, as a σ suits no other.
func (t *training) suggestWidth(ctx context.Context, finding string) (string, error) {
	if t.spec.Kind == gram.Precomputed {
		return "As given, the Gram matrix " + finding +
			" If it has a σ, try the median distance between rows: kernel.MedianDistance.", nil
	}
	sigma, err := t.spec.MedianDistance(ctx, t.kernelData(), 300)
	if err != nil {
		return "", err
	}
	var setting string
	suggestion := "σ = " + roughly(sigma)
	switch {
	case t.spec.Sigma != 0:
		setting = "At σ = " + gram.Number(t.spec.Sigma)
	case t.spec.Gamma != 0:
		setting = "At γ = " + gram.Number(t.spec.Gamma)
		suggestion += " (γ = " + roughly(1/(2*sigma*sigma)) + ")"
	default: // The reader's kernel, which need not have a σ.
		setting, suggestion = "With this kernel", "a kernel that halves at a distance near "+roughly(sigma)
	}
	return fmt.Sprintf("%s the Gram matrix of %s %s Try %s, about the median distance between those rows.",
		setting, cmp.Or(t.data.Name, "the training rows"), finding, suggestion), nil
}

// roughly writes v to two significant digits, without an exponent if it is of
// an everyday size.
func roughly(v float64) string {
	rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.2g", v), 64) // Sprintf's numbers always parse.
	return gram.Number(rounded)
}

// typicalExtremes returns the median, over a sample of rows, of the highest
// kernel value short of a duplicate's, and of the lowest.
func (m *kernelMatrix) typicalExtremes(ctx context.Context) (nearest, farthest float64, err error) {
	sample := gram.Spaced(m.len(), 2*vec.TileRows)
	rows := slices.Collect(slices.Chunk(make([]float32, len(sample)*m.len()), m.len()))
	if err := m.read(ctx, make([]gram.Scratch, work.Cores()), sample, 0, rows); err != nil {
		return 0, 0, err
	}
	var highs, lows []float32
	for k, row := range rows {
		var high, low float32 = 0, 1
		for j, v := range row {
			if v > high && v < 1 && j != sample[k] {
				high = v
			}
			if v < low {
				low = v
			}
		}
		highs = append(highs, high)
		lows = append(lows, low)
	}
	slices.Sort(highs)
	slices.Sort(lows)
	return float64(highs[len(highs)/2]), float64(lows[len(lows)/2]), nil
}
