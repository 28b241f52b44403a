package plotting

import (
	"context"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/internal/compute/gram"
	"github.com/gonbml/gonb-ml/mlgo/kernel"
)

// KernelShapes draws k(x, 1) for each kernel, as the number x runs from −3 to
// 5. Gamma and Sigma default to 1 here, as there is no data to take them from.
func KernelShapes(kernels ...kernel.Kernel) *Figure {
	xs := floats.Span(make([]float64, 161), -3, 5)
	var series []Series
	for _, k := range kernels {
		values, err := kernel.Gram(context.Background(), k, mat.NewDense(len(xs), 1, xs), mat.NewDense(1, 1, []float64{1}))
		if err != nil {
			return failed(err)
		}
		series = append(series, Series{Name: kernelName(k), X: xs, Y: mat.Col(nil, 0, values)})
	}
	return Curves(series...).Labelled("x", "k(x, 1)")
}

// kernelName is short enough for a legend.
func kernelName(k kernel.Kernel) string {
	name, _, _ := strings.Cut(k.String(), ",")
	switch spec, _ := gram.SpecOf(k); { // Gram has checked it.
	case spec.Sigma != 0:
		name += ", σ = " + number(spec.Sigma)
	case spec.Degree != 0:
		name += ", degree " + number(float64(spec.Degree))
	case spec.Gamma != 0:
		name += ", γ = " + number(spec.Gamma)
	}
	return name
}
