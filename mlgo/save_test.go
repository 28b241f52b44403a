package mlgo_test

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	. "github.com/gonbml/gonb-ml/internal/testenv"
	"github.com/gonbml/gonb-ml/mlgo"
	"github.com/gonbml/gonb-ml/mlgo/datasets"
	"github.com/gonbml/gonb-ml/mlgo/kernel"
	"github.com/gonbml/gonb-ml/mlgo/perceptron"
	"github.com/gonbml/gonb-ml/mlgo/svm"
)

// The files in testdata are of format version 1, and must never be rewritten.
func TestVersion1Opens(t *testing.T) {
	// A Laplace SVM, σ = 1 and C = 10, on the rows 10 ("low") and 30 ("高"), imputed
	// and scaled to ∓1. Both have α = 1/(1 − e⁻²), and the intercept is 0.
	pipeline := Must(mlgo.Load("testdata/v1-svm.model")).(*mlgo.Pipeline)
	x := mat.NewDense(4, 1, []float64{10, 25, 30, math.NaN()})
	want := []float64{-1, (math.Exp(-0.5) - math.Exp(-1.5)) / (1 - math.Exp(-2)), 1, 0}
	if got := Must(pipeline.Score(x)); !floats.EqualApprox(got, want, 1e-6) {
		t.Errorf("scores %v, want %v", got, want)
	}
	if info := pipeline.Info(); !slices.Equal(info.Classes, mlgo.Labels("low", "高")) || info.Features[0] != "size" || info.LabelName != "kind" {
		t.Errorf("got %+v", info)
	}

	// The textbook rule on OR with eta 0.5 and snapshots, worked by hand.
	m := Must(mlgo.Load("testdata/v1-perceptron.model")).(*perceptron.Model)
	if w, first := m.Weights().RawRowView(0), Must(m.After(1)).Bias(); !slices.Equal(w, []float64{1, 1}) || m.Bias()[0] != 0.5 || first[0] != -0.5 ||
		!slices.Equal(m.History().Mistakes, []int{3, 1, 2, 2, 1, 0}) {
		t.Errorf("got\n%v\n%v", m, m.History())
	}
}

func TestDamagedModelsAreRefused(t *testing.T) {
	whole, path := Must(os.ReadFile("testdata/v1-svm.model")), filepath.Join(t.TempDir(), "m")
	load := func(file []byte) error {
		Must(0, os.WriteFile(path, file, 0o666))
		_, err := mlgo.Load(path)
		return err
	}
	for i := range whole {
		flipped := slices.Clone(whole)
		flipped[i] ^= 4
		if load(whole[:i]) == nil || load(flipped) == nil {
			t.Fatalf("damage at byte %d went unseen", i)
		}
	}
	WantError(t, load(bytes.Replace(whole, []byte("model 1"), []byte("model 3"), 1)), "version 3", "newer")
	WantError(t, load([]byte("a,b\n1,2\n")), "not a gonb-ml model")
}

func TestAFailedSaveLeavesTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "m")
	Must(0, os.WriteFile(path, []byte("old"), 0o666))
	WantError(t, mlgo.Save(path, Must(svm.Config{Kernel: kernel.Func(floats.Dot)}.Fit(t.Context(), datasets.OR()))), "Go function")
	if got := string(Must(os.ReadFile(path))); got != "old" || len(Must(os.ReadDir(filepath.Dir(path)))) != 1 {
		t.Errorf("the file holds %q", got)
	}
}
