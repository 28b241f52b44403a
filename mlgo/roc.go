package mlgo

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// A ROC is a receiver operating characteristic: what a two-class model finds,
// against its false alarms, as the threshold on its score falls.
type ROC struct {
	// Positive is the class to be found: the model's second.
	Positive Label
	// FalsePositive and TruePositive are rates. They run from (0, 0) to (1, 1),
	// with a point for each distinct score.
	FalsePositive, TruePositive []float64
	// Area under the curve is the chance that a positive row outscores a
	// negative one, with a tie counting half.
	Area float64
}

// NewROC scores the rows of test, which must hold both of the model's classes
// and no other.
func NewROC(m Scorer, test *Dataset) (*ROC, error) {
	classes, err := twoClassesOf(m, "a ROC curve")
	if err != nil {
		return nil, err
	}
	entries, err := entriesOf(m, test)
	if err != nil {
		return nil, err
	}
	roc, ok := rocOf(entries[0])
	if !ok {
		return nil, fmt.Errorf("a ROC curve needs rows of the same two classes as the model, but none has the label %s",
			lacking(classes, test.Classes()))
	}
	roc.Positive = classes[1]
	return roc, nil
}

// rocOf returns the curve of one contest, if both of its sides have entries.
func rocOf(entries []entry) (roc *ROC, ok bool) {
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.score, b.score) })
	var scores []float64
	var positive []bool
	for _, e := range entries {
		scores = append(scores, e.score)
		positive = append(positive, e.positive)
	}
	if !slices.Contains(positive, true) || !slices.Contains(positive, false) {
		return nil, false
	}
	roc = new(ROC)
	roc.TruePositive, roc.FalsePositive, _ = stat.ROC(nil, scores, positive, nil)
	for i := 1; i < len(roc.TruePositive); i++ {
		width := roc.FalsePositive[i] - roc.FalsePositive[i-1]
		roc.Area += width * (roc.TruePositive[i] + roc.TruePositive[i-1]) / 2
	}
	return roc, true
}

// Table gives the area, and what is found at some rates of false alarms.
func (r *ROC) Table() Table {
	t := Table{
		Title:  fmt.Sprintf("ROC for %q: the area under the curve is %.3f, and guessing gets 0.500", r.Positive, r.Area),
		Header: []string{"false positive rate, at most", "true positive rate"},
	}
	for _, allowed := range []float64{0, 0.01, 0.05, 0.1, 0.2, 0.5} {
		found := 0.0
		for i, alarms := range r.FalsePositive {
			if alarms <= allowed+1e-12 { // The rates are rounded.
				found = r.TruePositive[i]
			}
		}
		t.Add(rate(allowed), rate(found))
	}
	return t
}

// String returns [ROC.Table] as text.
func (r *ROC) String() string { return r.Table().String() }
