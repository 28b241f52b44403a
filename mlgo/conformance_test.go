package mlgo_test

import (
	"context"
	"errors"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"sync"
	"testing"

	"gonum.org/v1/gonum/mat"

	. "github.com/gonbml/gonb-ml/internal/testenv"
	"github.com/gonbml/gonb-ml/mlgo"
	"github.com/gonbml/gonb-ml/mlgo/kernel"
	"github.com/gonbml/gonb-ml/mlgo/perceptron"
	"github.com/gonbml/gonb-ml/mlgo/svm"
)

func TestEveryLearnerConforms(t *testing.T) {
	conforms(t, "RBF", svm.Config{C: 10})
	conforms(t, "Laplace", svm.Config{Kernel: kernel.Laplace{}, C: 10})
	conforms(t, "online", perceptron.Online{Bias: true, Eta: 0.1, Snapshots: true})
	conforms(t, "binary", perceptron.Binary{Keep: perceptron.Pocket})
	conforms(t, "batch", perceptron.Batch{})
	conforms(t, "traced", perceptron.Traced{Eta: 0.1, Epochs: 3})
	conforms(t, "scaled", mlgo.Scaled(svm.Config{C: 10}))
}

func conforms[M mlgo.Scorer](t *testing.T, name string, l mlgo.Learner[M]) {
	t.Run(name, func(t *testing.T) {
		fresh := func() *mlgo.Dataset { // One class has a single row, and one feature is constant.
			return Must(mlgo.NewDataset([][]float64{{2, 1, 0}, {-2, -1, 0}, {3, 1, 0}, {2, 2, 0}}, mlgo.Labels("猫", "-7", "猫", "猫")))
		}
		d := fresh()
		var fractions []float64
		m := Must(l.Fit(mlgo.WithProgress(t.Context(), func(_ string, f float64) { fractions = append(fractions, f) }), d))
		if !reflect.DeepEqual(d, fresh()) {
			t.Error("Fit changed the data")
		}
		if fractions[0] != 0 || slices.Index(fractions, 1) != len(fractions)-1 || !slices.IsSorted(fractions) {
			t.Errorf("progress: %v", fractions)
		}
		scores := Must(m.Score(d.X))
		var wg sync.WaitGroup
		for range 4 {
			wg.Go(func() {
				if got := Must(m.Predict(d.X.T().T())); !slices.Equal(got, d.Y) || scores[0] <= 0 || scores[1] > 0 {
					t.Errorf("predicts %v with scores %v", got, scores)
				}
			})
		}
		wg.Wait()
		d.X.Zero()
		if !slices.Equal(scores, Must(m.Score(fresh().X))) {
			t.Error("the model shares memory with its data")
		}

		path := filepath.Join(t.TempDir(), "model")
		Must(0, mlgo.Save(path, m))
		if loaded := Must(mlgo.Load(path)).(M); !slices.Equal(scores, Must(loaded.Score(fresh().X))) || !reflect.DeepEqual(loaded.Info(), m.Info()) {
			t.Errorf("loaded as %v", loaded)
		}

		_, err := m.Predict(mat.NewDense(5, 2, nil))
		WantError(t, err, "5×2", "3 features")
		_, err = m.Predict(mat.NewDense(1, 3, []float64{0, math.NaN(), 0}))
		WantError(t, err, "row 0, column 1")
		for want, spoil := range map[string]func(*mlgo.Dataset){
			"no rows":         func(d *mlgo.Dataset) { d.X = nil },
			"no labels":       func(d *mlgo.Dataset) { d.Y = nil },
			"but 3 labels":    func(d *mlgo.Dataset) { d.Y = d.Y[1:] },
			`the label "猫"`:   func(d *mlgo.Dataset) { d.Y[1] = "猫" },
			"mlgo.Imputed":    func(d *mlgo.Dataset) { d.X.Set(2, 1, math.NaN()) },
			"row 2, column 1": func(d *mlgo.Dataset) { d.X.Set(2, 1, math.Inf(1)) },
		} {
			d := fresh()
			spoil(d)
			_, err := l.Fit(t.Context(), d)
			WantError(t, err, want)
		}
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := l.Fit(ctx, fresh()); !errors.Is(err, context.Canceled) {
			t.Errorf("cancelled: %v", err)
		}
	})
}
