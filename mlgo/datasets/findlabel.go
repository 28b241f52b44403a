package datasets

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gonbml/gonb-ml/internal/files/formats"
)

// hintNames suggest a label in the first or last column. Elsewhere they are as
// likely to be features.
var hintNames = []string{"y", "species", "variety", "diagnosis", "diabetes", "category", "digit"}

// A labelChoice is a column, or none, and the reason for it.
type labelChoice struct {
	column  int
	why     string
	guessed bool
}

// findLabel returns which of the columns is the label, or none.
func (l *loader) findLabel(t *formats.Table, columns, likelyIDs []int) (label int, guessed bool, err error) {
	if l.NoLabel || l.LabelFile != "" {
		return none, false, nil
	}
	if l.Label != "" {
		if label, err = findColumn(t, "Label", l.Label); err == nil {
			l.note("The label is %s.", t.Column(label))
		}
		return label, false, err
	}
	if len(columns) == 0 {
		return 0, false, errors.New("all its columns are left out")
	}
	choice, err := l.chooseLabel(t, columns)
	// An ID in the first or last place may hide the label beside it.
	if rest := without(columns, likelyIDs...); err == nil && choice.guessed && len(likelyIDs) > 0 && len(rest) > 0 {
		if !surveyColumn(t, choice.column).classes {
			choice, err = l.chooseLabel(t, rest)
		}
	}
	switch {
	case err != nil:
		return 0, false, err
	case choice.column == none:
		l.note("There are no labels: %s.", choice.why)
	case l.Like != nil && surveyColumn(t, choice.column).distinct == 0:
		l.note("There are no labels: %s is empty.", t.Column(choice.column))
	default:
		l.note("The label is %s, %s.", t.Column(choice.column), choice.why)
	}
	return choice.column, choice.guessed, nil
}

func (l *loader) chooseLabel(t *formats.Table, columns []int) (labelChoice, error) {
	if choice, ok := l.labelAsInTraining(t, columns); ok {
		return choice, nil
	}
	switch found := named(t, columns, append([]string{l.recipeLabel}, formats.LabelNames...)...); {
	case len(found) == 1:
		return labelChoice{column: found[0], why: "by its name"}, nil
	case len(found) > 1:
		return labelChoice{}, twoLabels(t, found[0], found[1])
	case arePixels(featureNames(t, columns)):
		return labelChoice{column: none, why: "every column is a pixel"}, nil
	case l.recipeLabel != "":
		return labelChoice{column: columns[len(columns)-1], why: "the last"}, nil
	}
	return l.guessByContent(t, columns)
}

func (l *loader) labelAsInTraining(t *formats.Table, columns []int) (choice labelChoice, ok bool) {
	if l.Like == nil {
		return choice, false
	}
	if found := named(t, columns, l.Like.LabelName); len(found) == 1 {
		return labelChoice{column: found[0], why: "as in training"}, true
	}
	if l.matchesByName(t) {
		if extra := l.strangers(t, columns); extra != nil {
			if found := named(t, extra, formats.LabelNames...); len(found) == 1 {
				return labelChoice{column: found[0], why: "by its name"}, true
			}
		}
		return labelChoice{column: none, why: fmt.Sprintf("no column is named %q", l.Like.LabelName)}, true
	}
	onlyFeatures := len(columns) == l.Like.Columns && named(t, columns, formats.LabelNames...) == nil
	return labelChoice{column: none, why: "its columns are the training data's features"}, onlyFeatures
}

// guessByContent chooses between the first column and the last.
func (l *loader) guessByContent(t *formats.Table, columns []int) (labelChoice, error) {
	first, last := columns[0], columns[len(columns)-1]
	start, end := surveyColumn(t, first), surveyColumn(t, last)
	if l.Like != nil {
		start.classes, end.classes = start.within(l.Like.Classes), end.within(l.Like.Classes)
	}
	oddFirstRow := start.text && start.onlyInFirstRow || end.text && end.onlyInFirstRow
	if t.Names == nil && t.Rows() > 10 && oddFirstRow && !l.NoHeader {
		p := t.CellProblem(0, last, "the row has a label that no other row has, so it may be a header")
		p.Column = 0
		return labelChoice{}, p.WithRemedy("If it is one", "Header", "").WithRemedy("If it is data", "NoHeader", "")
	}
	hinted := named(t, []int{first, last}, hintNames...)
	guess := func(column int, why string) (labelChoice, error) {
		return labelChoice{column: column, why: why, guessed: true}, nil
	}
	switch {
	case first == last, end.classes && (slices.Contains(hinted, last) || end.text):
		return guess(last, "the last")
	case start.classes && slices.Contains(hinted, first):
		return guess(first, "the first, by its name")
	case start.classes && !end.classes:
		return guess(first, "the first, as the last does not look like classes")
	case start.classes && start.text && end.distinct > max(10, start.distinct):
		return guess(first, "the first, which is text")
	case start.classes && !start.text && start.distinct < end.distinct:
		return labelChoice{}, twoLabels(t, first, last)
	case end.classes:
		return guess(last, "the last")
	}
	texts := slices.DeleteFunc(slices.Clone(columns), func(j int) bool {
		_, text := t.Cell(0, j)
		return text == ""
	})
	if len(texts) == 1 && surveyColumn(t, texts[0]).classes {
		return guess(texts[0], "the only one of text")
	}
	return guess(last, "the last")
}

func twoLabels(t *formats.Table, a, b int) error {
	p := formats.Problemf("%s and %s could each be the label", t.Column(a), t.Column(b))
	return p.WithRemedy("To choose", "Label", reference(t, a)).WithRemedy("To choose", "Label", reference(t, b))
}

// otherLabels returns remedies that choose another of the features as the label,
// the likeliest first: by name, then at either end, then with the fewest classes.
func otherLabels(t *formats.Table, features []int) (remedies []Remedy) {
	const most, mostClasses, widest = 3, 20, 100
	if len(features) == 0 {
		return nil
	}
	ends := []int{features[0], features[len(features)-1]}
	if len(features) > widest { // Among pixels or words, any column would pass.
		features = ends
	}
	outcomes := named(t, nil, slices.Concat(hintNames, []string{"survived", "status", "result", "churn", "type"})...)
	type candidate struct{ column, rank, classes int }
	var candidates []candidate
	for _, j := range features {
		s := surveyColumn(t, j)
		if !s.classes || s.gaps > 0 || s.distinct > mostClasses && !slices.Contains(ends, j) {
			continue
		}
		c := candidate{column: j, rank: 2, classes: s.distinct}
		if slices.Contains(outcomes, j) {
			c.rank = 0
		} else if slices.Contains(ends, j) {
			c.rank = 1
		}
		candidates = append(candidates, c)
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Or(a.rank-b.rank, a.classes-b.classes) })
	for _, c := range candidates[:min(len(candidates), most)] {
		remedies = append(remedies, Remedy{Purpose: "For another label", Option: "Label", Value: reference(t, c.column)})
	}
	return remedies
}
