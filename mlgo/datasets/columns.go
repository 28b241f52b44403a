package datasets

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/internal/files/formats"
	"github.com/gonbml/gonb-ml/mlgo"
)

// fromTable sorts a table's columns into the label, the features and the rest.
func (l *loader) fromTable(t *formats.Table) (*mlgo.Dataset, error) {
	columns, label, err := l.sortColumns(t)
	if err != nil {
		return nil, err
	}
	d := new(mlgo.Dataset)
	if label >= 0 {
		if d.Y, err = l.labels(t, label, t.Column(label)); err != nil {
			return nil, err
		}
		if t.Names != nil {
			d.LabelName = t.Names[label]
		}
	}
	if len(columns) == 0 {
		return nil, errors.New("it has no column besides the label: if its columns are parted by something unusual, set Separator (--separator)")
	}
	x, note, err := t.Features(columns)
	if err != nil {
		return nil, err
	}
	if d.X = x; note != "" {
		l.note("%s", note)
	}
	d.Features = featureNames(t, columns)
	l.noteCounter(t, columns, x)
	if side := int(math.Sqrt(float64(len(columns)))); side*side == len(columns) && (side == 28 || arePixels(d.Features)) {
		d.ImageWidth = side
	}
	return d, nil
}

// noteCounter points out a feature that counts the rows. In a file sorted by
// class, it would give the answer away.
func (l *loader) noteCounter(t *formats.Table, columns []int, x *mat.Dense) {
	const minRows = 10
	rows, _ := x.Dims()
	for k, j := range columns {
		i := 1
		for i < rows && x.At(i, k) == x.At(0, k)+float64(i) {
			i++
		}
		if i == rows && rows >= minRows && l.Keep == nil {
			l.note("Warning: %s counts up by one. If it only numbers the rows, leave it out with Drop (--drop %d).", t.Column(j), j+1)
			return
		}
	}
}

func featureNames(t *formats.Table, columns []int) (names []string) {
	for k, j := range columns {
		if t.Names == nil {
			return nil
		}
		if names = append(names, t.Names[j]); t.Names[j] == "" {
			names[k] = fmt.Sprintf("column %d", j+1)
		}
	}
	return names
}

func arePixels(names []string) bool {
	return len(names) > 1 && !slices.ContainsFunc(names, func(name string) bool { return !strings.HasPrefix(strings.ToLower(name), "pixel") })
}

// sortColumns returns the features' columns, and the label's or −1.
func (l *loader) sortColumns(t *formats.Table) (columns []int, label int, err error) {
	dropped, err := findColumns(t, "Drop (--drop)", l.Drop...)
	if err != nil {
		return nil, 0, err
	}
	kept, err := findColumns(t, "Keep (--keep)", l.Keep...)
	if err != nil {
		return nil, 0, err
	}
	for j := range t.Columns {
		if slices.Contains(dropped, j) {
			continue
		}
		if l.isIndex(t, j) && !slices.Contains(kept, j) {
			l.note("Left out %s, which numbers or names the rows.", t.Column(j))
			continue
		}
		columns = append(columns, j)
	}
	if label, err = l.findLabel(t, columns); err != nil {
		return nil, 0, err
	}
	columns = slices.DeleteFunc(columns, func(j int) bool { return j == label })
	if l.matchesByName(t) {
		if extra := l.strangers(t, columns); len(extra) > 0 && len(extra) < len(columns) {
			l.note("Left out %s, which the training data did not have.", formats.List(featureNames(t, extra)))
			columns = slices.DeleteFunc(columns, func(j int) bool { _, found := slices.BinarySearch(extra, j); return found })
		}
	}
	return columns, label, nil
}

func (l *loader) matchesByName(t *formats.Table) bool {
	return l.Like != nil && l.Like.Features != nil && t.Names != nil
}

// strangers returns the columns that are not features of the training data.
func (l *loader) strangers(t *formats.Table, columns []int) (extra []int) {
	known := map[string]bool{}
	for _, name := range l.Like.Features {
		known[strings.ToLower(name)] = true
	}
	for k, name := range featureNames(t, columns) {
		if !known[strings.ToLower(name)] {
			extra = append(extra, columns[k])
		}
	}
	return extra
}

// isIndex recognises pandas' and R's unnamed first column, an ID whose values
// never repeat, and a column with neither a name nor a value.
func (l *loader) isIndex(t *formats.Table, j int) bool {
	if t.Names == nil {
		return false
	}
	name := strings.ToLower(t.Names[j])
	if l.Like != nil && name != "" && slices.Contains(l.Like.Features, t.Names[j]) {
		return false
	}
	switch name {
	case "":
		return j == 0 || surveyColumn(t, j).distinct == 0
	case "unnamed: 0", "unnamed: 0.1":
		return true
	case "id", "index", "imageid", "rownames", "#", "序号", "编号":
		return surveyColumn(t, j).distinct == t.Rows()
	}
	return false
}

// findColumns looks up the columns that an option names.
func findColumns(t *formats.Table, option string, names ...string) (found []int, err error) {
	for _, name := range names {
		name = strings.TrimSpace(name)
		matches := named(t, nil, name)
		if exact := slices.DeleteFunc(slices.Clone(matches), func(j int) bool { return t.Names[j] != name }); len(exact) > 0 {
			matches = exact
		}
		number, _ := strconv.Atoi(name) // 0 for a word.
		number += map[string]int{"first": 1, "last": t.Columns}[strings.ToLower(name)]
		switch {
		case len(matches) == 1:
			found = append(found, matches[0])
		case len(matches) > 1:
			return nil, fmt.Errorf("%s names %q, which heads both columns %d and %d: give its number", option, name, matches[0]+1, matches[1]+1)
		case number >= 1 && number <= t.Columns:
			found = append(found, number-1)
		case t.Names == nil:
			return nil, fmt.Errorf("%s names %q, but there is no header: give a number from 1 to %d, first or last", option, name, t.Columns)
		default:
			return nil, fmt.Errorf("%s names %q, but the columns are %s", option, name, formats.List(t.Names))
		}
	}
	return found, nil
}

// named returns those of the columns, or of all for nil, that have one of the
// names in any letter case.
func named(t *formats.Table, columns []int, names ...string) (found []int) {
	for j, heading := range t.Names {
		matches := slices.ContainsFunc(names, func(name string) bool { return name != "" && strings.EqualFold(name, heading) })
		if matches && (columns == nil || slices.Contains(columns, j)) {
			found = append(found, j)
		}
	}
	return found
}
