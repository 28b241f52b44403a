package nb

import (
	"context"
	"errors"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/internal/testenv"
	"github.com/gonbml/gonb-ml/mlgo"
	"github.com/gonbml/gonb-ml/mlgo/datasets"
	"github.com/gonbml/gonb-ml/mlgo/kernel"
	"github.com/gonbml/gonb-ml/mlgo/perceptron"
	"github.com/gonbml/gonb-ml/mlgo/svm"
	"github.com/gonbml/gonb-ml/mlgo/tune"
)

// fits reports whether Memo had to fit, and checks that its model is as a fresh one.
func fits[M mlgo.Scorer](t *testing.T, l mlgo.Learner[M], d *mlgo.Dataset) (fitted bool) {
	t.Helper()
	m := testenv.Must(Memo(mlgo.WithProgress(t.Context(), func(string, float64) { fitted = true }), l, d))
	if !slices.Equal(testenv.Must(m.Score(d.X)), testenv.Must(testenv.Must(l.Fit(t.Context(), d)).Score(d.X))) {
		t.Error("the remembered model is not the one that Fit gives")
	}
	return fitted
}

type ownLearner struct{ svm.Config }

// A change to the library's own code is tested in cmd/mlgo, on a workspace.
func TestMemoSeesEveryChange(t *testing.T) {
	t.Setenv("MLGO_CACHE", t.TempDir())
	moons := func(edit func(*mlgo.Dataset)) *mlgo.Dataset {
		d := testenv.Must(datasets.Toy{Rows: 30}.Moons())
		edit(d)
		return d
	}
	d := moons(func(*mlgo.Dataset) {})
	for round, want := range []bool{true, false} {
		for name, got := range map[string]bool{
			"first":         fits(t, svm.Config{}, d),
			"a value":       fits(t, svm.Config{}, moons(func(d *mlgo.Dataset) { d.Row(29)[1] += 1e-9 })),
			"a label":       fits(t, svm.Config{}, moons(func(d *mlgo.Dataset) { d.Y[0] = "1" })),
			"a name":        fits(t, svm.Config{}, moons(func(d *mlgo.Dataset) { d.Features[0] = "z" })),
			"C":             fits(t, svm.Config{C: 2}, d),
			"a weight":      fits(t, svm.Config{ClassWeights: map[mlgo.Label]float64{"1": 2}}, d),
			"Laplace":       fits(t, svm.Config{Kernel: kernel.Laplace{Sigma: 1}}, d),
			"L1 Laplace":    fits(t, svm.Config{Kernel: kernel.LaplaceL1{Sigma: 1}}, d),
			"scaled":        fits(t, mlgo.Scaled(svm.Config{}), d),
			"imputed":       fits(t, mlgo.Imputed(svm.Config{}), d),
			"a perceptron":  fits(t, perceptron.Online{}, d),
			"eta":           fits(t, perceptron.Online{Eta: 2}, d),
			"held-out rows": fits(t, perceptron.Online{HeldOut: d}, d),
		} {
			if got != want {
				t.Errorf("round %d, %s: fitted is %v", round, name, got)
			}
		}
		for name, got := range map[string]bool{
			"a kernel function": fits(t, mlgo.Scaled(svm.Config{Kernel: kernel.Func(floats.Dot)}), d),
			"a user's learner":  fits(t, ownLearner{}, d),
			"OnEpoch":           fits(t, perceptron.Online{OnEpoch: func(mlgo.History) {}}, d),
			"a trace":           fits(t, perceptron.Traced{}, datasets.OR()),
		} {
			if !got {
				t.Errorf("round %d: %s was remembered", round, name)
			}
		}
	}
}

func TestACancelledFitIsNotRemembered(t *testing.T) {
	t.Setenv("MLGO_CACHE", t.TempDir())
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Memo(ctx, svm.Config{}, datasets.OR()); !errors.Is(err, context.Canceled) || !fits(t, svm.Config{}, datasets.OR()) {
		t.Errorf("got %v, or then a hit", err)
	}
}

func TestMemoAs(t *testing.T) {
	t.Setenv("MLGO_CACHE", t.TempDir())
	calls := 0.0
	count := func(key string, inputs ...any) float64 {
		return testenv.Must(MemoAs(key, func() (*mat.Dense, error) { calls++; return mat.NewDense(1, 1, []float64{calls}), nil }, inputs...)).At(0, 0)
	}
	if got := []float64{count("a", 1), count("b", 1), count("a", 2), count("a", 1)}; !slices.Equal(got, []float64{1, 2, 3, 1}) {
		t.Errorf("got %v", got)
	}
	search := func() (*tune.Result, error) {
		calls++
		return tune.Sweep(t.Context(), datasets.Iris(), tune.Folds{}, "C", []float64{1, 2}, func(c float64) svm.Config { return svm.Config{C: c} })
	}
	if first, second := testenv.Must(MemoAs("s", search)), testenv.Must(MemoAs("s", search)); calls != 4 || first.String() != second.String() {
		t.Errorf("after %v calls:\n%v\n%v", calls, first, second)
	}
	type partlyHidden struct{ Shown, hidden int }
	_, err := MemoAs("h", func() (partlyHidden, error) { return partlyHidden{1, 2}, nil })
	testenv.WantError(t, err, "cannot be remembered whole")
	_, err = MemoAs("f", search, search)
	testenv.WantError(t, err, "cannot be part of its key")
}
