package datasets

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gonbml/gonb-ml/internal/files/formats"
)

// hintNames suggest a label in the first or last column. Elsewhere they are as
// likely to be features.
var hintNames = []string{"y", "species", "variety", "diagnosis", "diabetes", "category", "digit"}

// findLabel returns which of the columns is the label, or −1 for none.
func (l *loader) findLabel(t *formats.Table, columns []int) (int, error) {
	if l.NoLabel || l.LabelFile != "" {
		return -1, nil
	}
	if l.Label != "" {
		found, err := findColumns(t, "Label (--label)", l.Label)
		if err != nil {
			return 0, err
		}
		l.note("The label is %s.", t.Column(found[0]))
		return found[0], nil
	}
	if len(columns) == 0 {
		return 0, errors.New("all its columns are left out")
	}
	label, why, err := l.guessLabel(t, columns)
	if err != nil {
		return 0, err
	}
	if label >= 0 && l.Like != nil && surveyColumn(t, label).distinct == 0 {
		l.note("There are no labels: %s is empty.", t.Column(label))
		return label, nil
	}
	if label < 0 {
		l.note("There are no labels: %s.", why)
	} else {
		l.note("The label is %s, %s.", t.Column(label), why)
	}
	return label, nil
}

func (l *loader) guessLabel(t *formats.Table, columns []int) (label int, why string, err error) {
	const asInTraining = "its columns are the training data's features"
	if l.Like != nil {
		if found := named(t, columns, l.Like.LabelName); len(found) == 1 {
			return found[0], "as in training", nil
		}
		if l.matchesByName(t) {
			if found := named(t, append(l.strangers(t, columns), -1), formats.LabelNames...); len(found) == 1 {
				return found[0], "by its name", nil
			}
			return -1, fmt.Sprintf("no column is named %q", l.Like.LabelName), nil
		}
		if len(columns) == l.Like.Columns && named(t, columns, formats.LabelNames...) == nil {
			return -1, asInTraining, nil
		}
	}
	switch found := named(t, columns, append([]string{l.recipeLabel}, formats.LabelNames...)...); {
	case len(found) == 1:
		return found[0], "by its name", nil
	case len(found) > 1:
		return 0, "", twoLabels(t, found[0], found[1])
	case arePixels(featureNames(t, columns)):
		return -1, "every column is a pixel", nil
	case l.recipeLabel != "":
		return columns[len(columns)-1], "the last", nil
	}
	return l.guessByContent(t, columns)
}

// guessByContent chooses between the first column and the last.
func (l *loader) guessByContent(t *formats.Table, columns []int) (label int, why string, err error) {
	first, last := columns[0], columns[len(columns)-1]
	a, z := surveyColumn(t, first), surveyColumn(t, last)
	if l.Like != nil {
		a.classes, z.classes = a.within(l.Like.Classes), z.within(l.Like.Classes)
	}
	if t.Names == nil && t.Rows() > 10 && z.text && z.onlyInFirstRow || t.Names == nil && t.Rows() > 10 && a.text && a.onlyInFirstRow {
		if !l.NoHeader {
			return 0, "", fmt.Errorf("%s has a label that no other row has, so it may be a header: set Header (--header) or NoHeader (--no-header)", t.Place(0))
		}
	}
	hinted := named(t, []int{first, last}, hintNames...)
	switch {
	case first == last, z.classes && (slices.Contains(hinted, last) || z.text):
		return last, "the last", nil
	case a.classes && (slices.Contains(hinted, first) || !z.classes):
		return first, "the first, as the last does not look like classes", nil
	case a.classes && a.text && z.distinct > max(10, a.distinct):
		return first, "the first, which is text", nil
	case a.classes && !a.text && a.distinct < z.distinct:
		return 0, "", twoLabels(t, first, last)
	case a.classes && !a.text:
		return last, "the last, though the first could be too", nil
	case z.classes:
		return last, "the last", nil
	}
	texts := slices.DeleteFunc(slices.Clone(columns), func(j int) bool { _, text := t.Cell(0, j); return text == "" })
	if len(texts) == 1 && surveyColumn(t, texts[0]).classes {
		return texts[0], "the only one of text", nil
	}
	return last, "the last", nil
}

func twoLabels(t *formats.Table, a, b int) error {
	return fmt.Errorf("%s and %s could each be the label: choose with Label (--label %d or --label %d)", t.Column(a), t.Column(b), a+1, b+1)
}

// A columnSurvey sums up the values of a column that are not missing.
type columnSurvey struct {
	counts         map[string]int
	distinct       int
	text           bool // Most of it.
	classes        bool // It would pass as labels, and has more than one.
	onlyInFirstRow bool // The first row's value, and no other, occurs once.
}

func surveyColumn(t *formats.Table, j int) columnSurvey {
	s := columnSurvey{counts: map[string]int{}}
	texts, fractions, singles := 0, false, 0
	for i := range t.Rows() {
		number, text := t.Cell(i, j)
		if label := labelOf(number, text); label != "" {
			s.counts[string(label)]++
		}
		if text != "" && !isDigits(text) {
			texts++
		}
		fractions = fractions || number > math.Floor(number)
	}
	for _, n := range s.counts {
		if n == 1 {
			singles++
		}
	}
	s.distinct, s.text = len(s.counts), 2*texts > t.Rows()
	s.classes = s.distinct > 1 && (s.text || !fractions) && !tooManyClasses(s.distinct, t.Rows()) && (singles < t.Rows() || t.Rows() < 4)
	s.onlyInFirstRow = singles == 1 && s.counts[string(labelOf(t.Cell(0, j)))] == 1
	return s
}

func isDigits(text string) bool {
	return !slices.ContainsFunc([]byte(text), func(c byte) bool { return c < '0' || c > '9' })
}
