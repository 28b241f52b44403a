package gonbml_test

// These tests are a reader's program: they import nothing internal.

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gonbml/gonb-ml/mlgo"
	"github.com/gonbml/gonb-ml/mlgo/datasets"
	"github.com/gonbml/gonb-ml/mlgo/kernel"
	"github.com/gonbml/gonb-ml/mlgo/mlp"
	"github.com/gonbml/gonb-ml/mlgo/nb"
	"github.com/gonbml/gonb-ml/mlgo/svm"
	"github.com/gonbml/gonb-ml/mlgo/tune"
	"github.com/gonbml/gonb-ml/plotting"
)

func cauchy(sigma float64) kernel.Kernel {
	return kernel.OfDistance("Cauchy", func(d float64) float64 { return 1 / (1 + d*d/(sigma*sigma)) })
}

func kernelPerceptron(k kernel.Kernel) mlgo.FuncLearner {
	return mlgo.EpochFunc("kernel perceptron", func(x [][]float64, y []float64) (func(), func([]float64) float64) {
		alpha := make([]float64, len(x))
		score := func(row []float64) (sum float64) {
			for i := range x {
				sum += alpha[i] * y[i] * k.Eval(x[i], row)
			}
			return sum
		}
		epoch := func() {
			for i := range x {
				if y[i]*score(x[i]) <= 0 {
					alpha[i]++
				}
			}
		}
		return epoch, score
	})
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func moons() *mlgo.Dataset { return must(datasets.Toy{Rows: 80}.Moons()) }

func wantParts(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

// The accuracies are scikit-learn's, with this kernel as a precomputed matrix.
func TestTheReadersKernelIsCheckedFittedAndNamed(t *testing.T) {
	train, test := nb.Must2(datasets.Digits().SplitPerClass(0.8))
	if verdict := must(kernel.Check(t.Context(), cauchy(2), train)); !verdict.Valid() {
		t.Error(verdict)
	}
	for sigma, want := range map[float64]float64{1: 0.872, 2: 0.889} {
		model := must(svm.Config{Kernel: cauchy(sigma)}.Fit(t.Context(), train))
		if got := must(mlgo.Evaluate(model, test)).Accuracy; math.Abs(got-want) > 5e-4 {
			t.Errorf("at σ = %v the accuracy is %v, want %v", sigma, got, want)
		}
		wantParts(t, model.String(), "Cauchy")
	}
	wantParts(t, plotting.KernelShapes(cauchy(1), kernel.Laplace{Sigma: 1}).String(), "Cauchy")
}

func TestTheReadersKernelIsSavedAndRemembered(t *testing.T) {
	t.Setenv("MLGO_CACHE", t.TempDir())
	data, fits := moons(), 0
	remembered := func(k kernel.Kernel) *mlgo.Pipeline {
		return must(nb.MemoAs("moons", func() (*mlgo.Pipeline, error) {
			fits++
			return mlgo.Scaled(svm.Config{Kernel: k}).Fit(t.Context(), data)
		}, k, data))
	}
	first, again := remembered(cauchy(1)), remembered(cauchy(1))
	want := must(first.Score(data.X))
	if fits != 1 || !slices.Equal(must(again.Score(data.X)), want) {
		t.Errorf("%d fits, and the second model is\n%v", fits, again)
	}
	if remembered(cauchy(2)); fits != 2 {
		t.Error("an edited kernel got the old model")
	}

	path := filepath.Join(t.TempDir(), "my.model")
	must(0, mlgo.Save(path, first))
	if !slices.Equal(must(mlgo.Score(must(mlgo.LoadWith(path, cauchy(1))), data)), want) {
		t.Error("the loaded model has other scores")
	}
	for _, code := range [][]any{nil, {cauchy(2)}} {
		if _, err := mlgo.LoadWith(path, code...); err == nil || !strings.Contains(err.Error(), "Cauchy") {
			t.Errorf("loading with %v gives the error %v", code, err)
		}
	}
}

func TestTheReadersLearnerIsSearchedAndCompared(t *testing.T) {
	ctx, data, folds := t.Context(), moons(), tune.Folds{}
	rule := kernelPerceptron(cauchy(0.5))
	alone := must(tune.CrossValidate(ctx, data, folds, rule)).Best()
	sweep := must(tune.Sweep(ctx, data, folds, "σ", []float64{1000, 0.5}, func(sigma float64) mlgo.FuncLearner {
		return kernelPerceptron(cauchy(sigma))
	}))
	if alone.Mean < 0.9 || !slices.Equal(sweep.Best().Scores, alone.Scores) {
		t.Errorf("alone it scores %v, and in a sweep:\n%v", alone.Scores, sweep)
	}

	network := mlgo.Scaled(mlp.Config{Epochs: 5})
	comparison := must(tune.Compare(ctx, data, folds, rule, svm.Config{Kernel: cauchy(0.5)}, network))
	if !slices.Equal(comparison.Trials[0].Scores, alone.Scores) {
		t.Errorf("alone it scores %v, and among others:\n%v", alone.Scores, comparison)
	}
	wantParts(t, comparison.String(), "kernel perceptron", "SVM, Cauchy")
}

func TestTheReadersLearnerIsDrawn(t *testing.T) {
	t.Chdir(t.TempDir()) // Outside a notebook, figures become files.
	ctx, data := t.Context(), moons()
	rule := kernelPerceptron(cauchy(0.5))
	rule.OnEpoch = nb.Live(plotting.ErrorCurve)
	model := must(mlgo.Scaled(rule).Fit(ctx, data))

	// Such a kernel separates any distinct rows, so the rule ends with no mistake.
	roc := must(mlgo.NewROC(model, data))
	if roc.Area != 1 {
		t.Error(roc)
	}
	nb.Show(plotting.Regions(model, data), plotting.ROC(roc))
	if files := must(filepath.Glob("mlgo-figures/*.png")); len(files) != 3 {
		t.Errorf("the curve, the regions and the ROC gave the files %v", files)
	}

	nb.Sliders(func(s mlgo.Setting) any {
		return plotting.Regions(must(kernelPerceptron(cauchy(s.Float("σ"))).Fit(ctx, data)), data)
	}, mlgo.Vary("σ", 0.5, 2))
	page := string(must(os.ReadFile("mlgo-figures/figure-1.html")))
	if frames := strings.Count(page, "data:image/"); frames != 2 {
		t.Errorf("the sliders have %d pictures", frames)
	}
}
