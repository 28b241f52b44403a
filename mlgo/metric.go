package mlgo

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"
)

// A Metric is a way to grade a model on labelled rows.
type Metric int

// The metrics. Higher is better, except for LogLoss.
const (
	// Accuracy is the fraction of rows predicted rightly.
	Accuracy Metric = iota
	// BalancedAccuracy is the mean of the classes' recalls, so a rare class
	// counts as much as a common one.
	BalancedAccuracy
	// F1 is 2·precision·recall / (precision + recall) for the second of two
	// classes. With more classes it is the mean over them.
	F1
	// AUC is the area under the [ROC] curve, and needs scores. With more classes it
	// is the mean over an SVM's pairs of classes, or over each class against the rest.
	AUC
	// LogLoss is the mean of −ln(the probability given to the true class). It needs
	// a [Prober].
	LogLoss
)

// String names the metric as in the middle of a sentence.
func (metric Metric) String() string {
	names := []string{"accuracy", "balanced accuracy", "F1", "AUC", "log loss"}
	if metric < 0 || int(metric) >= len(names) {
		return fmt.Sprintf("Metric(%d)", int(metric))
	}
	return names[metric]
}

// LowerIsBetter reports whether the metric is a loss.
func (metric Metric) LowerIsBetter() bool { return metric == LogLoss }

// Of grades the model on the rows of test.
func (metric Metric) Of(m Model, test *Dataset) (float64, error) {
	switch metric {
	case AUC:
		return meanArea(m, test)
	case LogLoss:
		return logLoss(m, test)
	}
	r, err := Evaluate(m, test)
	if err != nil {
		return 0, err
	}
	switch metric {
	case Accuracy:
		return r.Accuracy, nil
	case BalancedAccuracy:
		return r.balancedAccuracy(), nil
	case F1:
		return r.f1(), nil
	}
	return 0, fmt.Errorf("unknown %v: use mlgo.Accuracy, BalancedAccuracy, F1, AUC or LogLoss", metric)
}

// balancedAccuracy leaves out the classes that no row has.
func (r *Report) balancedAccuracy() float64 {
	var recalls []float64
	for _, recall := range r.Recall {
		if !math.IsNaN(recall) {
			recalls = append(recalls, recall)
		}
	}
	return stat.Mean(recalls, nil)
}

// f1 leaves out of a mean the classes that are neither present nor predicted.
func (r *Report) f1() float64 {
	ofClass := func(c int) float64 {
		precision, recall := r.Precision[c], r.Recall[c]
		if r.Confusion[c][c] == 0 {
			return 0
		}
		return 2 * precision * recall / (precision + recall)
	}
	if len(r.Classes) == 2 {
		return ofClass(1)
	}
	var scores []float64
	for c := range r.Classes {
		if !math.IsNaN(r.Precision[c]) || !math.IsNaN(r.Recall[c]) {
			scores = append(scores, ofClass(c))
		}
	}
	return stat.Mean(scores, nil)
}

// meanArea leaves out the contests that have rows of one side only.
func meanArea(m Model, test *Dataset) (float64, error) {
	byContest, err := entriesOf(m, test)
	if err != nil {
		return 0, err
	}
	var areas []float64
	for _, entries := range byContest {
		if roc, ok := rocOf(entries); ok {
			areas = append(areas, roc.Area)
		}
	}
	if areas == nil {
		return 0, errors.New("AUC needs rows of two classes, and these are all of one")
	}
	return stat.Mean(areas, nil), nil
}

func logLoss(m Model, test *Dataset) (float64, error) {
	const smallest = 0x1p-52 // A probability of 0 would cost without limit.
	x, actual, err := labelledRows(m, test)
	if err != nil {
		return 0, err
	}
	probabilities, err := probabilitiesOf(m, x)
	if err != nil {
		return 0, err
	}
	sum := 0.0
	for i, class := range actual {
		sum -= math.Log(max(probabilities.At(i, class), smallest))
	}
	return sum / float64(len(actual)), nil
}
