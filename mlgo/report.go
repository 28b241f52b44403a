package mlgo

import (
	"errors"
	"fmt"
	"slices"
)

// A Report compares predictions with the truth.
type Report struct {
	// Name is the name of the data set, if it has one.
	Name string
	// Accuracy is the fraction of rows predicted rightly.
	Accuracy float64
	// Baseline is the accuracy of always answering Majority, the largest class
	// among these rows.
	Baseline float64
	Majority Label
	// Classes are the labels of the data and of the model, in order.
	Classes []Label
	// Confusion[a][p] counts the rows of class a that were predicted as class p.
	Confusion [][]int
	// Precision[c] is the fraction of the rows predicted as class c that are of
	// it. Recall[c] is the fraction of the rows of class c that were found.
	// Either is NaN where there are no such rows.
	Precision, Recall []float64
	// Predicted has the prediction for each row. Wrong lists the rows where it
	// differs from the truth.
	Predicted []Label
	Wrong     []int
	// Advice holds the model's advice, then what this comparison shows.
	Advice []Advice
}

// Evaluate predicts the rows of test, as [Predict] does, and compares the
// result with their labels.
func Evaluate(m Model, test *Dataset) (*Report, error) {
	if err := test.validateLabelled(); err != nil {
		return nil, err
	}
	predicted, err := Predict(m, test)
	if err != nil {
		return nil, err
	}
	info := m.Info()
	r, err := compare(test.Y, predicted, info.Classes)
	if err != nil {
		return nil, err
	}
	r.Name = test.Name
	r.Advice = slices.Concat(info.Advice, r.Advice, UnseenValues(m, test))
	if info.Classes == nil {
		return r, nil
	}
	if unseen := lacking(test.Classes(), info.Classes); unseen != "" {
		r.Advice = append(r.Advice, Advice{UnseenClass, fmt.Sprintf(
			"No training row had the label %s, so the model cannot predict it. "+
				"Check that both sets spell their labels alike.", unseen)})
	}
	if untested := lacking(info.Classes, test.Classes()); untested != "" {
		r.Advice = append(r.Advice, Advice{UntestedClass, fmt.Sprintf(
			"No test row has the label %s, so the accuracy says nothing about it.", untested)})
	}
	return r, nil
}

// lacking lists the classes that are not among the others.
func lacking(classes, others []Label) string {
	var quoted []string
	for _, c := range classes {
		if !slices.Contains(others, c) {
			quoted = append(quoted, fmt.Sprintf("%q", c))
		}
	}
	return abridge(quoted, 5)
}

// Compare makes a report from labels that came from anywhere, such as a rule
// written out in a notebook.
func Compare(actual, predicted []Label) (*Report, error) {
	return compare(actual, predicted, nil)
}

func compare(actual, predicted, known []Label) (*Report, error) {
	n := len(actual)
	if n != len(predicted) {
		return nil, fmt.Errorf("there are %d true labels but %d predictions", n, len(predicted))
	}
	if n == 0 {
		return nil, errors.New("there are no labels to compare")
	}
	classes, index := encode(slices.Concat(actual, predicted, known))
	r := &Report{Classes: classes, Predicted: slices.Clone(predicted)}
	for range classes {
		r.Confusion = append(r.Confusion, make([]int, len(classes)))
	}
	actualRows := make([]int, len(classes))
	predictedRows := make([]int, len(classes))
	for i := range n {
		a, p := index[i], index[n+i]
		r.Confusion[a][p]++
		actualRows[a]++
		predictedRows[p]++
		if a != p {
			r.Wrong = append(r.Wrong, i)
		}
	}
	for c := range classes {
		hits := float64(r.Confusion[c][c])
		r.Precision = append(r.Precision, hits/float64(predictedRows[c]))
		r.Recall = append(r.Recall, hits/float64(actualRows[c]))
	}
	largest := slices.Max(actualRows)
	r.Majority = classes[slices.Index(actualRows, largest)]
	r.Accuracy = float64(n-len(r.Wrong)) / float64(n)
	r.Baseline = float64(largest) / float64(n)
	if r.Accuracy <= r.Baseline && len(r.Wrong) > 0 {
		present := len(slices.DeleteFunc(actualRows, func(rows int) bool { return rows == 0 }))
		r.Advice = []Advice{r.adviceAtBaseline(present)}
	}
	return r, nil
}

// adviceAtBaseline tells a model that has learned nothing from one that gives up
// some accuracy to find the rare classes among those present.
func (r *Report) adviceAtBaseline(present int) Advice {
	const clearlyBetter = 0.15
	guessing := 1 / float64(present)
	if balanced := r.balancedAccuracy(); balanced >= guessing+clearlyBetter {
		return Advice{RareClass, fmt.Sprintf(
			"The classes differ so much in size that accuracy hides what the model finds. Go by the mean recall, "+
				"or balanced accuracy: it is %.3f, where always answering %q gets %.3f.", balanced, r.Majority, guessing)}
	}
	return Advice{AtBaseline, fmt.Sprintf(
		"Accuracy %.3f is no better than always answering %q, which scores %.3f without looking at the features.",
		r.Accuracy, r.Majority, r.Baseline)}
}

// Table shows the accuracy beside the baseline, then each class's recall and
// precision and, for up to 12 classes, the confusion matrix.
func (r *Report) Table() Table {
	n := len(r.Predicted)
	t := Table{
		Title: fmt.Sprintf("Accuracy %.3f (%d of %d); always answering %q scores %.3f",
			r.Accuracy, n-len(r.Wrong), n, r.Majority, r.Baseline),
		Header: []string{"actual"},
		Advice: r.Advice,
	}
	if r.Name != "" {
		t.Notes = []string{"Data: " + r.Name + "."}
	}
	matrix := len(r.Classes) <= 12
	if matrix {
		for _, c := range r.Classes {
			t.Header = append(t.Header, "as "+string(c))
		}
	}
	t.Header = append(t.Header, "recall", "precision")
	for a, class := range r.Classes {
		row := []any{class}
		if matrix {
			for _, count := range r.Confusion[a] {
				row = append(row, count)
			}
		}
		t.Add(append(row, rate(r.Recall[a]), rate(r.Precision[a]))...)
	}
	return t
}

// String returns [Report.Table] as text.
func (r *Report) String() string { return r.Table().String() }
