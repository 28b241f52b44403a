package mlgo_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	. "github.com/gonbml/gonb-ml/internal/testenv"
	"github.com/gonbml/gonb-ml/mlgo"
)

// An oracle reads the probability of "yes" from a row's one feature.
type oracle struct{}

func (oracle) Info() mlgo.Info {
	return mlgo.Info{Schema: mlgo.Schema{Columns: 1, Classes: mlgo.Labels("no", "yes")}}
}

func (oracle) Predict(x mat.Matrix) (labels []mlgo.Label, _ error) {
	for _, p := range mat.Col(nil, 0, x) {
		labels = append(labels, mlgo.Labels("no", "yes")[int(math.Round(p))])
	}
	return labels, nil
}

func (oracle) Probabilities(x mat.Matrix) (*mat.Dense, error) {
	yes := mat.Col(nil, 0, x)
	p := mat.NewDense(len(yes), 2, nil)
	for i := range yes {
		p.SetRow(i, []float64{1 - yes[i], yes[i]})
	}
	return p, nil
}

func forecasts() *mlgo.Dataset {
	rows := [][]float64{{0.12}, {0.18}, {0.82}, {0.84}, {0.86}}
	return Must(mlgo.NewDataset(rows, mlgo.Labels("no", "no", "yes", "no", "yes")))
}

func TestReliabilityByHand(t *testing.T) {
	r := Must(mlgo.NewReliability(oracle{}, forecasts()))
	if r.Positive != "yes" || !slices.Equal(r.Rows, []int{2, 3}) ||
		!floats.EqualApprox(r.Predicted, []float64{0.15, 0.84}, 1e-12) ||
		!floats.EqualApprox(r.Observed, []float64{0, 2.0 / 3}, 1e-12) {
		t.Errorf("got\n%v", r)
	}
}

func TestMetricsByHand(t *testing.T) {
	for metric, want := range map[mlgo.Metric]float64{
		mlgo.Accuracy:         4.0 / 5,
		mlgo.BalancedAccuracy: (2.0/3 + 1) / 2,
		mlgo.F1:               4.0 / 5, // The precision is 2/3, and the recall 1.
		mlgo.AUC:              5.0 / 6, // Of the 6 pairs, only (0.82, 0.84) is the wrong way round.
		mlgo.LogLoss:          -math.Log(0.88*0.82*0.82*0.16*0.86) / 5,
	} {
		if got, err := metric.Of(oracle{}, forecasts()); err != nil || math.Abs(got-want) > 1e-12 {
			t.Errorf("%v is %v, %v, want %v", metric, got, err, want)
		}
	}
}

func TestAThresholdMovesLabelsAndNotProbabilities(t *testing.T) {
	d := forecasts()
	m := Must(mlgo.WithThreshold(oracle{}, 0.84))
	if got := Must(mlgo.Predict(m, d)); !slices.Equal(got, mlgo.Labels("no", "no", "no", "no", "yes")) {
		t.Errorf("got %v", got)
	}
	if !mat.Equal(Must(mlgo.Probabilities(m, d)), Must(mlgo.Probabilities(oracle{}, d))) {
		t.Error("the probabilities changed")
	}
	_, err := mlgo.WithThreshold(oracle{}, 1.5)
	WantError(t, err, "1.5")
}
