package mlgo_test

import (
	"bytes"
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"sync"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	. "github.com/gonbml/gonb-ml/internal/testenv"
	"github.com/gonbml/gonb-ml/mlgo"
	"github.com/gonbml/gonb-ml/mlgo/kernel"
	"github.com/gonbml/gonb-ml/mlgo/mlp"
	"github.com/gonbml/gonb-ml/mlgo/perceptron"
	"github.com/gonbml/gonb-ml/mlgo/svm"
	"github.com/gonbml/gonb-ml/mlgo/tune"
)

// A contract says what a learner's models can do beyond predicting, and what the learner needs.
type contract struct {
	scores, probabilities, saving bool
	twoRowsOfEachClass            bool
}

func TestEveryLearnerConforms(t *testing.T) {
	builtIn := contract{scores: true, saving: true}
	conforms(t, "RBF", svm.Config{C: 10}, builtIn)
	conforms(t, "linear", svm.Config{Kernel: kernel.Linear{}, C: 10}, builtIn)
	conforms(t, "Laplace", svm.Config{Kernel: kernel.Laplace{}, C: 10}, builtIn)
	conforms(t, "online", perceptron.Online{Bias: true, Eta: 0.1, Snapshots: true}, builtIn)
	conforms(t, "binary", perceptron.Binary{Keep: perceptron.Pocket}, builtIn)
	conforms(t, "batch", perceptron.Batch{}, builtIn)
	conforms(t, "traced", perceptron.Traced{Eta: 0.1, Epochs: 3}, builtIn)
	conforms(t, "scaled", mlgo.Scaled(svm.Config{C: 10}), builtIn)

	everything := contract{scores: true, probabilities: true, saving: true}
	conforms(t, "network", mlp.Config{Hidden: []int{8}, Eta: 0.05}, everything)
	everything.twoRowsOfEachClass = true
	conforms(t, "calibrated", tune.Calibrated(svm.Config{C: 10}), everything)

	conforms(t, "the reader's", mlgo.LearnerFunc("means", differenceOfMeans), contract{scores: true})
	conforms(t, "with no scores", mlgo.LearnerFunc("nearest row", nearestRow), contract{})
	conforms(t, "scaled, with no scores", mlgo.Scaled(mlgo.LearnerFunc("nearest row", nearestRow)), contract{})
}

func differenceOfMeans(x [][]float64, y []float64) func([]float64) float64 {
	w := make([]float64, len(x[0]))
	for i, row := range x {
		floats.AddScaled(w, y[i], row)
	}
	return func(row []float64) float64 { return floats.Dot(w, row) }
}

func nearestRow(x [][]float64, y []int) func([]float64) int {
	return func(row []float64) int {
		distances := make([]float64, len(x))
		for i := range x {
			distances[i] = floats.Distance(x[i], row, 2)
		}
		return y[floats.MinIdx(distances)]
	}
}

// rows returns data with labels of both kinds, a constant feature and, if allowed, a class of one row.
func (c contract) rows() *mlgo.Dataset {
	rows := [][]float64{{2, 1, 0}, {-2, -1, 0}, {3, 1, 0}, {2, 2, 0}}
	labels := mlgo.Labels("猫", "-7", "猫", "猫")
	if c.twoRowsOfEachClass {
		rows, labels = append(rows, []float64{-2, -2, 0}), append(labels, "-7")
	}
	return Must(mlgo.NewDataset(rows, labels))
}

func conforms[M mlgo.Model](t *testing.T, name string, l mlgo.Learner[M], c contract) {
	t.Run(name, func(t *testing.T) {
		m := fitsCleanly(t, l, c)
		predictsConcurrently(t, m, c.rows())
		hasAbilities(t, m, c)
		refusesBadRows(t, m)
		refusesBadTraining(t, l, c)
	})
}

func fitsCleanly[M mlgo.Model](t *testing.T, l mlgo.Learner[M], c contract) M {
	var fractions []float64
	ctx := mlgo.WithProgress(t.Context(), func(_ string, f float64) { fractions = append(fractions, f) })
	d := c.rows()
	m := Must(l.Fit(ctx, d))
	if !reflect.DeepEqual(d, c.rows()) {
		t.Error("Fit changed the data")
	}
	if fractions[0] != 0 || slices.Index(fractions, 1) != len(fractions)-1 || !slices.IsSorted(fractions) {
		t.Errorf("progress: %v", fractions)
	}
	before := c.scoresOf(m)
	d.X.Zero()
	if !slices.Equal(before, c.scoresOf(m)) {
		t.Error("the model shares memory with its data")
	}
	return m
}

// scoresOf returns nil for a model with no scores.
func (c contract) scoresOf(m mlgo.Model) []float64 {
	if scorer, ok := mlgo.As[mlgo.Scorer](m); ok {
		return Must(scorer.Score(c.rows().X))
	}
	return nil
}

func predictsConcurrently(t *testing.T, m mlgo.Model, d *mlgo.Dataset) {
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			if got := Must(m.Predict(d.X.T().T())); !slices.Equal(got, d.Y) {
				t.Errorf("predicts %v", got)
			}
		})
	}
	wg.Wait()
}

func hasAbilities(t *testing.T, m mlgo.Model, c contract) {
	scores := c.scoresOf(m)
	if (scores != nil) != c.scores || c.scores && (scores[0] <= 0 || scores[1] > 0) {
		t.Errorf("the scores are %v", scores)
	}

	p, err := mlgo.Probabilities(m, c.rows())
	if (err == nil) != c.probabilities {
		t.Errorf("asking for probabilities gives the error %v", err)
	}
	if err == nil && (p.At(0, 1) <= 0.5 || math.Abs(floats.Sum(p.RawRowView(0))-1) > 1e-6) {
		t.Errorf("the first row has the probabilities %v", p.RawRowView(0))
	}

	var file bytes.Buffer
	if err := mlgo.Write(&file, m); (err == nil) != c.saving {
		t.Fatalf("writing gives the error %v", err)
	}
	if c.saving {
		loaded := Must(mlgo.Read(&file))
		sameType := reflect.TypeOf(loaded) == reflect.TypeOf(m)
		if !sameType || !slices.Equal(scores, c.scoresOf(loaded)) || !reflect.DeepEqual(loaded.Info(), m.Info()) {
			t.Errorf("loaded as %v", loaded)
		}
	}
}

func refusesBadRows(t *testing.T, m mlgo.Model) {
	_, err := m.Predict(mat.NewDense(5, 2, nil))
	WantError(t, err, "5×2", "3 features")
	_, err = m.Predict(mat.NewDense(1, 3, []float64{0, math.NaN(), 0}))
	WantError(t, err, "row 0, column 1")
}

func refusesBadTraining[M mlgo.Model](t *testing.T, l mlgo.Learner[M], c contract) {
	for want, spoil := range map[string]func(*mlgo.Dataset){
		"no rows":         func(d *mlgo.Dataset) { d.X = nil },
		"no labels":       func(d *mlgo.Dataset) { d.Y = nil },
		"but 3 labels":    func(d *mlgo.Dataset) { d.Y = d.Y[:3] },
		`the label "猫"`:   func(d *mlgo.Dataset) { d.Y = slices.Repeat(d.Y[:1], len(d.Y)) },
		"mlgo.Imputed":    func(d *mlgo.Dataset) { d.X.Set(2, 1, math.NaN()) },
		"row 2, column 1": func(d *mlgo.Dataset) { d.X.Set(2, 1, math.Inf(1)) },
	} {
		d := c.rows()
		spoil(d)
		_, err := l.Fit(t.Context(), d)
		WantError(t, err, want)
	}

	_, err := l.Fit(t.Context(), nil)
	WantError(t, err, "no rows")
	_, err = l.Fit(nil, c.rows()) //nolint:staticcheck // A reader may do this.
	WantError(t, err, "context")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := l.Fit(ctx, c.rows()); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}
