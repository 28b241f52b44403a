package datasets

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/gonbml/gonb-ml/internal/files/formats"
	"github.com/gonbml/gonb-ml/mlgo"
)

// A columnKind is what a column among the features holds.
type columnKind int

const (
	undecided columnKind = iota
	numbers
	category
	freeText
)

// encodeFeatures turns the cells of the features into numbers: a category's
// become places in its list of values. It leaves out columns of free text.
func (l *loader) encodeFeatures(t *formats.Table, r roles) (features []int, categories [][]string, err error) {
	var problems []error
	var categoryNames []string
	var numeric []int
	for k, kind := range l.declaredKinds(t, r) {
		j := r.features[k]
		if fault := t.Fault(j); fault != nil {
			problems = append(problems, fault)
			continue
		}
		if kind == undecided {
			kind = kindOf(t, j)
		}
		var values []string
		switch kind {
		case freeText:
			l.noteFreeText(t, j)
			continue
		case category:
			values = l.encodeCategory(t, j)
			categoryNames = append(categoryNames, nameOf(t, j))
		default:
			asDays := l.Like != nil || slices.Contains(r.kept, j)
			problems = append(problems, l.encodeNumbers(t, j, asDays))
			numeric = append(numeric, j)
		}
		features = append(features, j)
		categories = append(categories, values)
	}
	decimalCommas, err := t.CheckMarks(numeric)
	if decimalCommas {
		l.note("Commas mark the decimals.")
	}
	if categoryNames == nil {
		categories = nil
	} else {
		l.note("Categories: %s.", formats.List(categoryNames))
	}
	return features, categories, errors.Join(append(problems, err)...)
}

// declaredKinds returns what the options, the training data or the file say that each feature holds.
func (l *loader) declaredKinds(t *formats.Table, r roles) []columnKind {
	trained := l.trainedFeatures()
	kinds := make([]columnKind, len(r.features))
	for k, j := range r.features {
		place, known := k, l.Like != nil && len(r.features) == l.Like.Columns
		if l.matchesByName(t) {
			place, known = trained[strings.ToLower(nameOf(t, j))]
		}
		switch {
		case known && place < len(l.Like.Categories) && l.Like.Categories[place] != nil:
			kinds[k] = category
		case known:
			kinds[k] = numbers
		case slices.Contains(r.categorical, j), t.Type(j) == formats.Nominal:
			kinds[k] = category
		case !t.HasText(j), t.Type(j) == formats.Numeric:
			kinds[k] = numbers
		}
	}
	return kinds
}

func (l *loader) noteFreeText(t *formats.Table, j int) {
	p := formats.Problemf("Left out %s, which is free text with %d values", t.Column(j), surveyColumn(t, j).distinct)
	l.note("%s.", describe(p.WithRemedy("To keep it", "Categorical", reference(t, j)), l.Wording))
}

// encodeCategory returns the values of column j in order, and puts their places in its cells.
func (l *loader) encodeCategory(t *formats.Table, j int) []string {
	present := new(mlgo.Dataset)
	for value := range surveyColumn(t, j).counts {
		present.Y = append(present.Y, value)
	}
	values, places := []string{}, map[mlgo.Label]float64{"": math.NaN()}
	for place, value := range present.Classes() {
		values = append(values, string(value))
		places[value] = float64(place)
	}
	for i := range t.Rows() {
		t.Set(i, j, places[labelOf(t.Cell(i, j))])
	}
	if a, b, found := lookalikes(values); found {
		l.warn(t.ColumnProblem(j, "%s and %s look alike, but count as two values. %s", a, b, spellAlike))
	}
	return values
}

// encodeNumbers reads the texts of column j that stand for numbers, and reports
// the first that does not. With asDays, a workbook's dates count as numbers.
func (l *loader) encodeNumbers(t *formats.Table, j int, asDays bool) error {
	if !t.HasText(j) {
		return nil
	}
	var first *Problem
	others := 0
	for i := range t.Rows() {
		_, text := t.Cell(i, j)
		if text == "" {
			continue
		}
		v, ok := t.Number(text)
		if !ok && asDays {
			v, ok = t.DayNumber(text)
		}
		switch {
		case ok:
			t.Set(i, j, v)
		case first == nil:
			first = l.notANumber(t, i, j)
		default:
			others++
		}
	}
	if first == nil {
		return nil
	}
	if others > 0 {
		first.Cause += " (" + mlgo.FormatNumber(float64(others)) + " more in this column)"
	}
	return first
}

func (l *loader) notANumber(t *formats.Table, i, j int) *Problem {
	_, text := t.Cell(i, j)
	p := t.CellProblem(i, j, "%s is not a number", formats.Quote(text))
	switch _, isStoredDate := t.DayNumber(text); {
	case isInfinite(text):
		p.Cause = formats.Quote(text) + " is infinite, and features must be finite"
		p = p.WithRemedy("If it means a gap", "NA", text)
	case isStoredDate:
		p.Cause = formats.Quote(text) + " is a date or a time, not a number"
		p = p.WithRemedy("To read it as a count of days", "Keep", reference(t, j))
	case isDate(text):
		p.Cause = formats.Quote(text) + " is a date or a time, not a number"
	case hasOnlyDigitsAndMarks(text):
		p = p.WithRemedy("To say which mark is the decimal one", "Decimal", "")
	case isAmount(text):
		p.Cause += ": take the currency or per cent sign out of the file"
	default:
		p = p.WithRemedy("If it means a gap", "NA", text)
		if l.Like == nil {
			p = p.WithRemedy("If the column is a category", "Categorical", reference(t, j))
		}
	}
	if l.Like == nil {
		p = p.WithRemedy("To leave the column out", "Drop", reference(t, j))
	}
	return p
}
