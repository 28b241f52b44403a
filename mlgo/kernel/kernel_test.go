package kernel_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/internal/compute/vec"
	. "github.com/gonbml/gonb-ml/internal/testenv"
	"github.com/gonbml/gonb-ml/mlgo/kernel"
)

func filled(rows, cols int, value func(i, j int) float64) *mat.Dense {
	m := mat.NewDense(rows, cols, nil)
	m.Apply(func(i, j int, _ float64) float64 { return value(i, j) }, m)
	return m
}

// Where ‖a‖² + ‖b‖² − 2a·b would cancel, and on the grids that take the integer path.
func TestKernelsMatchTheirFormulas(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for name, value := range map[string]func(i, j int) float64{
		"ordinary":         func(_, _ int) float64 { return rng.NormFloat64() },
		"near duplicates":  func(_, j int) float64 { return math.Sin(float64(j)) + 1e-10*rng.NormFloat64() },
		"offset 1e9":       func(_, _ int) float64 { return 1e9 + rng.NormFloat64() },
		"whole, about 1e9": func(_, _ int) float64 { return 1e9 + float64(rng.IntN(200)) },
		"pixels":           func(_, _ int) float64 { return float64(max(0, rng.IntN(600)-344)) },
		"pixels / 255":     func(_, _ int) float64 { return float64(rng.IntN(256)) / 255 },
		"−2, 0, 2":         func(_, _ int) float64 { return float64(2*rng.IntN(3) - 2) },
		"one off the grid": func(i, j int) float64 { return float64(rng.IntN(16)) + map[bool]float64{true: 0.3}[i == 52 && j == 5] },
	} {
		a, b := filled(11, 37, value), filled(53, 37, value)
		sigma, gamma := floats.Distance(a.RawRowView(0), b.RawRowView(0), 2), 1/floats.Dot(a.RawRowView(0), a.RawRowView(0))
		for k, formula := range map[kernel.Kernel]func(x, y []float64) float64{
			kernel.Laplace{Sigma: sigma}:   func(x, y []float64) float64 { return math.Exp(-floats.Distance(x, y, 2) / sigma) },
			kernel.LaplaceL1{Sigma: sigma}: func(x, y []float64) float64 { return math.Exp(-floats.Distance(x, y, 1) / sigma) },
			kernel.RBF{Sigma: sigma}:       func(x, y []float64) float64 { return math.Exp(-math.Pow(floats.Distance(x, y, 2)/sigma, 2) / 2) },
			kernel.Linear{}:                floats.Dot,

			kernel.Poly{Degree: 5, Gamma: gamma, Coef0: 1}: func(x, y []float64) float64 { return math.Pow(gamma*floats.Dot(x, y)+1, 5) },
			kernel.Sigmoid{Gamma: gamma, Coef0: -2}:        func(x, y []float64) float64 { return math.Tanh(gamma*floats.Dot(x, y) - 2) },
		} {
			vec.EachPath(func(p vec.Path) {
				for _, pair := range [][2]*mat.Dense{{a, b}, {b, a}, {b, b}} {
					rows, cols := pair[0].RawMatrix().Rows, pair[1].RawMatrix().Rows
					want := filled(rows, cols, func(i, j int) float64 { return formula(pair[0].RawRowView(i), pair[1].RawRowView(j)) })
					if !mat.EqualApprox(Must(kernel.Gram(t.Context(), k, pair[0], pair[1])), want, 1e-12) {
						t.Errorf("%s, %v, %v: the %d×%d matrix is off", name, k, p, rows, cols)
					}
				}
			})
		}
		if d := Must(kernel.Distances(t.Context(), b, b)); mat.Trace(d) != 0 || math.Abs(d.At(0, 1)/floats.Distance(b.RawRowView(0), b.RawRowView(1), 2)-1) > 1e-13 {
			t.Errorf("%s: the distances are off", name)
		}
	}
}

func TestGramRefusals(t *testing.T) {
	x := mat.NewDense(2, 2, []float64{0, 0, 3, 4})
	gram := func(k kernel.Kernel, b mat.Matrix) error {
		_, err := kernel.Gram(t.Context(), k, x, b)
		return err
	}
	WantError(t, gram(kernel.Linear{}, mat.NewDense(1, 3, nil)), "2×2 and 1×3")
	WantError(t, gram(kernel.Linear{}, mat.NewDense(1, 2, []float64{0, math.NaN()})), "second matrix", "row 0, column 1")
	WantError(t, gram(kernel.Laplace{Sigma: -1}, x), "sigma is -1")
	WantError(t, gram(kernel.RBF{Sigma: 1, Gamma: 1}, x), "both gamma")
	WantError(t, gram(kernel.Precomputed{}, x), "no formula")
	WantError(t, gram(nil, x), "nil")
}
