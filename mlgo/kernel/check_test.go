package kernel_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	. "github.com/gonbml/gonb-ml/internal/testenv"
	"github.com/gonbml/gonb-ml/mlgo"
	"github.com/gonbml/gonb-ml/mlgo/datasets"
	"github.com/gonbml/gonb-ml/mlgo/kernel"
)

var cauchy = kernel.OfDistance("Cauchy", func(d float64) float64 { return 1 / (1 + d*d) })

func TestCheckPassesKernels(t *testing.T) {
	for _, data := range []*mlgo.Dataset{datasets.Iris(), datasets.Wine(), datasets.OR()} {
		for _, k := range []kernel.Kernel{
			kernel.Linear{}, kernel.Poly{Coef0: 1}, kernel.RBF{}, kernel.Laplace{}, kernel.LaplaceL1{}, cauchy,
			kernel.Named("zero", func(_, _ []float64) float64 { return 0 }),
			kernel.Named("float32", func(x, y []float64) float64 { return float64(float32(floats.Dot(x, y))) }),
		} {
			if v := Must(kernel.Check(t.Context(), k, data)); !v.Valid() || v.Rows != nil {
				t.Errorf("on %s:\n%v", data.Name, v)
			}
		}
	}
}

// The weights of a verdict are a proof, which is checked here from Eval alone.
func TestCheckProvesThatAFunctionIsNoKernel(t *testing.T) {
	iris := datasets.Iris()
	for _, c := range []struct {
		k                kernel.Kernel
		minRows, maxRows int
	}{
		{kernel.OfDistance("forgotten minus", math.Exp), 2, 2},
		{kernel.OfDistance("distance", func(d float64) float64 { return d }), 2, 2},
		{kernel.Named("minus dot", func(x, y []float64) float64 { return -floats.Dot(x, y) }), 1, 1},
		{kernel.OfDistance("box", func(d float64) float64 { return max(0, math.Copysign(1, 1.01-d)) }), 3, 6},
		{kernel.OfDistance("cubic", func(d float64) float64 { return math.Exp(-d * d * d) }), 3, 10},
		{kernel.Sigmoid{Gamma: 0.02}, 2, 2},
	} {
		v := Must(kernel.Check(t.Context(), c.k, iris))
		sum := 0.0
		for a, i := range v.Rows {
			for b, j := range v.Rows {
				sum += v.Weights[a] * v.Weights[b] * c.k.Eval(iris.Row(i), iris.Row(j))
			}
		}
		t.Log(v)
		if !v.Symmetric || v.PositiveSemiDefinite || v.SmallestEigenvalue >= 0 {
			t.Errorf("wrong verdict:\n%v", v)
		}
		if sum >= 0 || len(v.Rows) < c.minRows || len(v.Rows) > c.maxRows {
			t.Errorf("%v: rows %v with weights %v sum to %v", c.k, v.Rows, v.Weights, sum)
		}
	}
}

// The eigenvalues of this matrix are 1 − √2, 1 and 1 + √2.
func TestCheckByHand(t *testing.T) {
	data := &mlgo.Dataset{X: mat.NewDense(3, 3, []float64{1, 1, 0, 1, 1, 1, 0, 1, 1})}
	v := Must(kernel.Check(t.Context(), kernel.Precomputed{}, data))
	if math.Abs(v.SmallestEigenvalue-(1-math.Sqrt2)) > 1e-12 || !slices.Equal(v.Rows, []int{0, 1, 2}) {
		t.Error(v)
	}
}

func TestCheckFindsAsymmetry(t *testing.T) {
	k := kernel.Named("lopsided", func(x, y []float64) float64 { return x[0] * y[1] })
	v := Must(kernel.Check(t.Context(), k, datasets.Iris()))
	// 5.1·3.0 and 4.9·3.5.
	if v.Symmetric || v.Valid() || !strings.Contains(v.String(), "15.3 for rows 0 and 1, but 17.15") {
		t.Error(v)
	}
}

func TestCheckRefusals(t *testing.T) {
	var nilPointer *kernel.RBF
	for want, k := range map[string]kernel.Kernel{
		"kernel is nil":            nilPointer,
		"function is nil":          kernel.OfDistance("none", nil),
		`name is ""`:               kernel.Named("", floats.Dot),
		"+Inf for rows 0 and 0":    kernel.OfDistance("inverse", func(d float64) float64 { return 1 / d }),
		"panicked on rows 0 and 1": kernel.OfDistance("lookup", func(d float64) float64 { return []float64{1}[int(2*d)] }),
		"150×4":                    kernel.Precomputed{},
	} {
		_, err := kernel.Check(t.Context(), k, datasets.Iris())
		WantError(t, err, want)
	}
	_, err := kernel.Check(t.Context(), cauchy, nil)
	WantError(t, err, "no rows")
}

func TestName(t *testing.T) {
	for want, k := range map[string]kernel.Kernel{
		"RBF, σ = 2":           kernel.RBF{Sigma: 2},
		"Laplace, σ = 11234":   kernel.Laplace{Sigma: 11234.2},
		"polynomial, degree 2": kernel.Poly{Degree: 2},
		"linear":               kernel.Linear{},
		"mine, with a comma":   kernel.Named("mine, with a comma", floats.Dot),
		"Cauchy":               cauchy,
		"no kernel":            nil,
	} {
		if got := kernel.Name(k); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
