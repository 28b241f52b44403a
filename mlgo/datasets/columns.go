package datasets

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gonbml/gonb-ml/internal/files/formats"
)

// This file finds the columns that options name.

// findColumns looks up the columns that an option names.
func findColumns(t *formats.Table, option string, names ...string) ([]int, error) {
	var found []int
	for _, name := range names {
		columns, problem := lookUp(t, strings.TrimSpace(name))
		if problem != nil {
			return nil, problem.WithRemedy("To name another", option, "")
		}
		found = append(found, columns...)
	}
	return found, nil
}

// findColumn is findColumns for an option that names a single one.
func findColumn(t *formats.Table, option, name string) (int, error) {
	found, err := findColumns(t, option, name)
	if err != nil {
		return 0, err
	}
	if len(found) != 1 {
		return 0, formats.Problemf("%q is %d columns", name, len(found)).WithRemedy("To name a single one", option, "")
	}
	return found[0], nil
}

// lookUp reads name as a heading, or else as a column's number or a range of them.
func lookUp(t *formats.Table, name string) ([]int, *Problem) {
	matches := named(t, nil, name)
	exact := slices.DeleteFunc(slices.Clone(matches), func(j int) bool { return t.Names[j] != name })
	if len(exact) > 0 {
		matches = exact
	}
	if len(matches) == 1 {
		return matches, nil
	}
	if len(matches) > 1 {
		return nil, formats.Problemf("%q heads both columns %d and %d: give its number", name, matches[0]+1, matches[1]+1)
	}
	from, to, isRange := strings.Cut(name, "-")
	if !isRange {
		to = from
	}
	first, last := columnNumber(t, from), columnNumber(t, to)
	switch {
	case first >= 1 && first <= last && last <= t.Columns:
		for j := first - 1; j < last; j++ {
			matches = append(matches, j)
		}
		return matches, nil
	case t.Names == nil:
		return nil, formats.Problemf("there is no column %q, and no header: give a number from 1 to %d, first or last",
			name, t.Columns)
	}
	return nil, formats.Problemf("there is no column %q: the columns are %s", name, formats.List(t.Names))
}

// columnNumber counts from 1, and is 0 for a text that is no column's number.
func columnNumber(t *formats.Table, text string) int {
	switch strings.ToLower(text) {
	case "first":
		return 1
	case "last":
		return t.Columns
	}
	number, err := strconv.Atoi(text)
	if err != nil {
		return 0
	}
	return number
}

// named returns those of the columns, or of all for nil, that have one of the
// names in any letter case.
func named(t *formats.Table, columns []int, names ...string) (found []int) {
	for j, heading := range t.Names {
		isHeading := func(name string) bool { return name != "" && strings.EqualFold(name, heading) }
		if slices.ContainsFunc(names, isHeading) && (columns == nil || slices.Contains(columns, j)) {
			found = append(found, j)
		}
	}
	return found
}

// reference returns how an option can name column j: by its heading if that is
// short and its own, and otherwise by its number.
func reference(t *formats.Table, j int) string {
	heading := t.Heading(j)
	if len(heading) <= 40 && !strings.ContainsAny(heading, ",\\\n") && len(named(t, nil, heading)) == 1 {
		return heading
	}
	return strconv.Itoa(j + 1)
}

// nameOf returns the heading of column j, or one made of its number.
func nameOf(t *formats.Table, j int) string {
	if heading := t.Heading(j); heading != "" {
		return heading
	}
	return "column " + strconv.Itoa(j+1)
}

// featureNames is nil for a table without a header.
func featureNames(t *formats.Table, columns []int) (names []string) {
	if t.Names == nil {
		return nil
	}
	for _, j := range columns {
		names = append(names, nameOf(t, j))
	}
	return names
}

// without returns a copy of columns that lacks the others.
func without(columns []int, others ...int) []int {
	others = slices.Sorted(slices.Values(others))
	return slices.DeleteFunc(slices.Clone(columns), func(j int) bool {
		_, found := slices.BinarySearch(others, j)
		return found
	})
}
