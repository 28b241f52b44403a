package svm_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	. "github.com/gonbml/gonb-ml/internal/testenv"
	"github.com/gonbml/gonb-ml/mlgo"
	"github.com/gonbml/gonb-ml/mlgo/kernel"
	"github.com/gonbml/gonb-ml/mlgo/svm"
)

// These tests reach the routes that only large or unusual data takes.

// The primal objective is never below the dual, and meets it only at the optimum.
func TestLargeLinearFitClosesTheDualityGap(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	d := randomData(rand.New(rand.NewPCG(1, 2)), 3000, 8, 2)
	for _, c := range []float64{0.1, 1, 30} {
		config := svm.Config{Kernel: kernel.Linear{}, C: c}
		runtime.GOMAXPROCS(2)
		m := Must(config.Fit(t.Context(), d))
		w, scores := Must(m.Weights()), Must(m.Score(d.X))
		primal := floats.Dot(w, w) / 2
		for i, class := range d.ClassIndex() {
			primal += c * max(0, 1-float64(2*class-1)*scores[i])
		}
		dual := floats.Sum(Must(m.Alphas())) - floats.Dot(w, w)/2
		if gap := (primal - dual) / primal; gap < -1e-9 || gap > 1e-4 {
			t.Errorf("C = %v: the primal is %v, and the dual %v", c, primal, dual)
		}
		if sum := mat.Sum(m.Coefficients()); math.Abs(sum) > 1e-8*c {
			t.Errorf("C = %v: Σ yα = %v, so the intercept is regularised", c, sum)
		}
		if m.Iterations() > 3000 { // SMO alone takes tens of thousands.
			t.Errorf("C = %v: %d steps", c, m.Iterations())
		}
		runtime.GOMAXPROCS(1)
		if !slices.Equal(scores, Must(Must(config.Fit(t.Context(), d)).Score(d.X))) {
			t.Errorf("C = %v: one core scores otherwise than two", c)
		}
	}
}

func TestSparseRowsGiveWhatTheFormulaGives(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	x, labels := mat.NewDense(150, 3000, nil), make([]int, 150)
	for i := range labels {
		labels[i] = i % 3
		for range 12 {
			x.Set(i, 40*labels[i]+rng.IntN(100), rng.Float64())
		}
	}
	d := &mlgo.Dataset{X: x, Y: mlgo.Labels(labels...)}
	for _, k := range []interface {
		kernel.Kernel
		Eval(x, y []float64) float64
	}{kernel.Linear{}, kernel.RBF{Gamma: 0.2}, kernel.Laplace{Sigma: 2}, kernel.LaplaceL1{Sigma: 5}} {
		m := Must(svm.Config{Kernel: k, Tolerance: 1e-6}.Fit(t.Context(), d))
		plain := Must(svm.Config{Kernel: kernel.Func(k.Eval), Tolerance: 1e-6}.Fit(t.Context(), d))
		got := Must(m.Decision(x))
		if !mat.EqualApprox(got, Must(plain.Decision(x)), 1e-4) {
			t.Errorf("%v decides otherwise than its formula", k)
		}
		var file bytes.Buffer
		Must(0, mlgo.Write(&file, m))
		if !mat.Equal(got, Must(Must(mlgo.Read(&file)).(*svm.Model).Decision(x))) {
			t.Errorf("%v decides otherwise once saved", k)
		}
	}
}

func TestManyClassesDecideAsDocumented(t *testing.T) {
	d := randomData(rand.New(rand.NewPCG(5, 6)), 200, 4, 40)
	for _, k := range []kernel.Kernel{kernel.RBF{Gamma: 0.3}, kernel.Linear{}} {
		m := Must(svm.Config{Kernel: k}.Fit(t.Context(), d))
		var want mat.Dense
		want.Mul(Must(kernel.Gram(t.Context(), k, d.X, m.SupportVectors())), m.Coefficients())
		intercepts := m.Intercepts()
		want.Apply(func(_, pair int, v float64) float64 { return v + intercepts[pair] }, &want)
		if !mat.EqualApprox(Must(m.Decision(d.X)), &want, 1e-9) {
			t.Errorf("%v: Decision is not K·Coefficients + Intercepts", k)
		}
	}
}
