package datasets

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/gonbml/gonb-ml/internal/files/formats"
)

// This file finds the columns that name the rows. In a file that is sorted by
// class, such a column as a feature would give the answer away.

// rowNumberNames head a column of row numbers, if its values never repeat.
var rowNumberNames = []string{"id", "index", "imageid", "rownames", "#", "序号", "编号"}

// idColumns are the columns that name the rows.
type idColumns struct {
	chosen  int   // By the option ID or by the training data, or none.
	certain []int // These cannot be the label.
	likely  []int // Their names end in "ID", and most of their values differ.
}

// possibleIDs lists the columns that must be kept as they are written, since 1.10 and 1.1 are two IDs.
func (l *loader) possibleIDs(t *formats.Table) []int {
	const most = 8
	var columns []int
	if chosen, err := l.chosenID(t); err == nil && chosen != none {
		columns = append(columns, chosen)
	}
	for j, name := range t.Names {
		if len(columns) < most && (endsInID(name) || slices.Contains(rowNumberNames, strings.ToLower(name))) {
			columns = append(columns, j)
		}
	}
	return columns
}

func (l *loader) chosenID(t *formats.Table) (int, error) {
	if l.ID != "" {
		return findColumn(t, "ID", l.ID)
	}
	if l.Like != nil {
		for j := range t.Columns {
			if strings.EqualFold(nameOf(t, j), l.Like.IDName) && t.Columns > l.Like.Columns {
				return j, nil
			}
		}
	}
	return none, nil
}

// endsInID is true of "ID", "User ID", "user_id" and "PassengerId", and not of "acid" or "ACID".
func endsInID(name string) bool {
	letters := []rune(name)
	n := len(letters)
	if n < 2 || !strings.EqualFold(string(letters[n-2:]), "id") {
		return false
	}
	if n == 2 {
		return true
	}
	before := letters[n-3]
	return !unicode.IsLetter(before) || letters[n-2] == 'I' && !unicode.IsUpper(before)
}

func (l *loader) findIDs(t *formats.Table, columns []int) (ids idColumns, err error) {
	if ids.chosen, err = l.chosenID(t); err != nil {
		return ids, err
	}
	if ids.chosen != none {
		ids.certain = []int{ids.chosen}
	}
	if t.Names == nil {
		return ids, nil
	}
	trained := l.trainedFeatures()
	for _, j := range without(columns, ids.chosen) {
		if _, isFeature := trained[strings.ToLower(nameOf(t, j))]; isFeature {
			continue
		}
		if numbersTheRows(t, j) {
			ids.certain = append(ids.certain, j)
		} else if endsInID(t.Names[j]) {
			if s := surveyColumn(t, j); !s.fractions && 4*s.distinct > 3*t.Rows() {
				ids.likely = append(ids.likely, j)
			}
		}
	}
	return ids, nil
}

// isFiller recognises pandas' and R's unnamed first column, and a column with neither a name nor a value.
func isFiller(t *formats.Table, j int) bool {
	switch strings.ToLower(t.Heading(j)) {
	case "":
		return t.Fault(j) == nil && (j == 0 || surveyColumn(t, j).distinct == 0)
	case "unnamed: 0", "unnamed: 0.1":
		return true
	}
	return false
}

func numbersTheRows(t *formats.Table, j int) bool {
	hasName := slices.Contains(rowNumberNames, strings.ToLower(t.Names[j]))
	return isFiller(t, j) || hasName && surveyColumn(t, j).distinct == t.Rows()
}

// chooseID returns the column whose values go with the rows, and notes what becomes of the others.
func (l *loader) chooseID(t *formats.Table, ids idColumns, label int) int {
	id := ids.chosen
	for _, j := range without(slices.Sorted(slices.Values(slices.Concat(ids.certain, ids.likely))), label) {
		if id == none && !isFiller(t, j) {
			id = j
		}
		if j == id {
			l.note("The ID is %s, which is no feature.", t.Column(j))
		} else {
			l.note("Left out %s, which numbers or names the rows.", t.Column(j))
		}
	}
	return id
}

func idsOf(t *formats.Table, j int) []string {
	if written := t.AsWritten(j); written != nil {
		return written
	}
	ids := make([]string, t.Rows())
	for i := range ids {
		ids[i] = string(labelOf(t.Cell(i, j)))
	}
	return ids
}

// warnOfRowNames points out a feature that counts the rows, or a first column of serial numbers.
func (l *loader) warnOfRowNames(t *formats.Table, r roles) {
	if l.Like != nil {
		return
	}
	for _, j := range without(r.features, r.kept...) {
		var p *Problem
		switch {
		case countsUp(t, j):
			p = formats.Problemf("%s counts up by one", t.Column(j))
		case j == 0 && areSerialNumbers(t, j):
			p = formats.Problemf("%s holds large whole numbers that seldom repeat", t.Column(j))
		default:
			continue
		}
		const purpose = "If it only names the rows"
		l.warn(p.WithRemedy(purpose, "Drop", reference(t, j)).WithRemedy(purpose, "ID", reference(t, j)))
		return
	}
}

func countsUp(t *formats.Table, j int) bool {
	const minRows = 10
	first, _ := t.Cell(0, j)
	for i := range t.Rows() {
		if v, _ := t.Cell(i, j); v != first+float64(i) {
			return false
		}
	}
	return t.Rows() >= minRows
}

func areSerialNumbers(t *formats.Table, j int) bool {
	for i := range t.Rows() {
		if v, _ := t.Cell(i, j); v < 1000 || v != math.Floor(v) {
			return false
		}
	}
	return t.Rows() > 3 && 10*surveyColumn(t, j).distinct >= 9*t.Rows()
}
