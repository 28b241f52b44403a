package main

import (
	"context"
	"math"
	"path/filepath"
	"runtime/debug"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/internal/compute/vec"
	"github.com/gonbml/gonb-ml/mlgo"
	"github.com/gonbml/gonb-ml/mlgo/datasets"
	"github.com/gonbml/gonb-ml/mlgo/kernel"
	"github.com/gonbml/gonb-ml/mlgo/perceptron"
	"github.com/gonbml/gonb-ml/mlgo/svm"
	"github.com/gonbml/gonb-ml/mlgo/tune"
)

// timed returns the best time of work: of up to 20 runs, with none begun after 6
// seconds. Peers.py does the same.
func timed[T any](t task, work func() (T, error)) (value T, seconds float64) {
	seconds = math.Inf(1)
	for run, first := 0, time.Now(); run == 0 || run < 20 && !t.Once && time.Since(first) < 6*time.Second; run++ {
		if run > 0 && seconds > 0.01 {
			debug.FreeOSMemory() // The last run's value is dead here, so it goes too.
		}
		start := time.Now()
		value = must(work())
		seconds = min(seconds, time.Since(start).Seconds())
	}
	return value, seconds
}

func (t task) do(ctx context.Context) (r result) {
	want := vec.Current()
	if t.Who == plain {
		want = vec.Plain
	}
	vec.EachPath(func(p vec.Path) {
		if p == want {
			r = t.work(ctx)
		}
	})
	return r
}

func (t task) work(ctx context.Context) result {
	if t.Kind == "csv" {
		d, seconds := timed(t, func() (*mlgo.Dataset, error) { return datasets.Load(filepath.Join(t.Dir, "train.csv")) })
		return result{Fit: seconds, Answers: []float64{mat.Sum(d.X)}}
	}
	train, test := readData(filepath.Join(t.Dir, "train")), readData(filepath.Join(t.Dir, "test"))
	switch t.Kind {
	case "product":
		k, seconds := timed(t, func() (*mat.Dense, error) { return kernel.Gram(ctx, kernel.Linear{}, train.X, test.X) })
		return result{Fit: seconds, Answers: k.RawRowView(17)}
	case "sweep":
		sweep, seconds := timed(t, func() (*tune.Result, error) {
			return tune.Sweep(ctx, train, tune.Folds{}, "σ", t.Sigmas, func(s float64) svm.Config { return svm.Config{Kernel: kernel.RBF{Sigma: s}} })
		})
		r := result{Fit: seconds}
		for _, trial := range sweep.Trials {
			r.Answers = append(r.Answers, trial.Mean)
		}
		return r
	case "perceptron":
		_, seconds := timed(t, func() (*perceptron.Model, error) { return perceptron.Online{}.Fit(ctx, train) })
		return result{Fit: seconds}
	}
	config := svm.Config{Kernel: map[string]kernel.Kernel{"rbf": kernel.RBF{}, "linear": kernel.Linear{}}[t.Kernel]}
	if t.Kernel == "laplace" {
		config.Kernel = kernel.Laplace{Sigma: t.Sigmas[0]}
	}
	model, fit := timed(t, func() (*svm.Model, error) { return config.Fit(ctx, train) })
	predicted, predict := timed(t, func() ([]mlgo.Label, error) { return model.Predict(test.X) })
	return result{Fit: fit, Predict: predict, Answers: numbers(predicted), Accuracy: must(mlgo.Compare(test.Y, predicted)).Accuracy}
}
