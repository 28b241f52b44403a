package mlgo

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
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
	if err := test.validateLabelled(); err != nil {
		return nil, err
	}
	x, err := features(m, test)
	if err != nil {
		return nil, err
	}
	classes := m.Info().Classes
	if len(classes) != 2 || !slices.Equal(classes, test.Classes()) {
		return nil, fmt.Errorf("a ROC curve needs the same two classes in the model and the data, but they have %q and %q", classes, test.Classes())
	}
	scores, err := m.Score(x)
	if err != nil {
		return nil, err
	}
	if len(scores) != len(test.Y) {
		return nil, errors.New("the model did not give one score a row")
	}
	order := make([]int, len(scores))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })

	index, total := test.ClassIndex(), test.ClassCounts()
	negatives, positives := []int{0}, []int{0}
	var seen [2]int
	twiceArea := 0
	for k, i := range order {
		seen[index[i]]++
		if last := len(negatives) - 1; k+1 == len(order) || scores[order[k+1]] != scores[i] {
			twiceArea += (seen[0] - negatives[last]) * (seen[1] + positives[last])
			negatives, positives = append(negatives, seen[0]), append(positives, seen[1])
		}
	}
	return &ROC{
		Positive:      classes[1],
		FalsePositive: fractions(negatives, total[0]),
		TruePositive:  fractions(positives, total[1]),
		Area:          float64(twiceArea) / float64(2*total[0]*total[1]),
	}, nil
}
