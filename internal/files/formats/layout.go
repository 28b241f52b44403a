package formats

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// LabelNames are the column names that mean "this is the label" wherever they stand.
var LabelNames = []string{"label", "labels", "class", "target", "outcome", "标签", "类别"}

// A layout says where in a file its table is.
type layout struct {
	names     []string // Nil without a header.
	width     int
	firstLine int // Of the data.
	notes     []string
}

var errNoRows = errors.New("it has no rows of data")

// A survey knows which columns of a sample hold numbers.
type survey struct {
	width   int
	numeric []bool
}

func newSurvey(records []record) survey {
	s := survey{width: usualWidth(records)}
	balance := make([]int, s.width)
	for _, r := range records[len(records)/2:] {
		for j, kind := range r.kinds[:min(len(r.kinds), s.width)] {
			balance[j] += [...]int{numberField: 1, textField: -1}[kind]
		}
	}
	for _, b := range balance {
		s.numeric = append(s.numeric, b > 0)
	}
	return s
}

// tally counts a record's numbers (or marks for missing), and its text in the columns of numbers.
func (s survey) tally(r record) (numbers, misplaced int) {
	for j, kind := range r.kinds[:min(len(r.kinds), s.width)] {
		if kind == numberField || kind == missingField {
			numbers++
		} else if kind == textField && s.numeric[j] {
			misplaced++
		}
	}
	return numbers, misplaced
}

// full reports whether a record has about the table's width, and few gaps.
func (s survey) full(r record) bool {
	return len(r.fields) >= s.width-1 && 2*(len(r.fields)-r.count(emptyField)) > s.width
}

// findLayout passes over titles to the header, if any, and to the first row of data.
func findLayout(records []record, o Options) (layout, error) {
	if len(records) == 0 {
		return layout{}, errors.New("it is empty")
	}
	s := newSurvey(records)
	header, data := -1, 0
	var err error
	if o.Header == GuessHeader || o.SkipLines == 0 {
		if header, data, err = s.guess(records, o.Header); err != nil {
			return layout{}, err
		}
	} else if o.Header == HasHeader {
		header, data = 0, 1
	}
	if data >= len(records) {
		return layout{}, errNoRows
	}
	l := layout{width: s.width, firstLine: records[data].line}
	for i, r := range records[:data] {
		if i != header && len(l.notes) < 5 {
			l.notes = append(l.notes, fmt.Sprintf("Skipped line %d, %s.", r.line, Quote(r.text)))
		}
	}
	if rest := data - len(l.notes) - min(1, header+1); rest > 0 {
		l.notes = append(l.notes, fmt.Sprintf("Skipped %d more lines above the data.", rest))
	}
	usedWidth := 0 // A separator at the end of each row makes no column.
	for _, r := range records[data:] {
		if len(r.fields) == s.width {
			usedWidth = max(usedWidth, len(withoutEmptyEnd(r.fields)))
		}
	}
	if header < 0 {
		l.width, l.notes = max(usedWidth, 1), append(l.notes, "There is no header.")
		return l, nil
	}
	l.names = withoutEmptyEnd(records[header].fields)
	switch stated := len(records[header].fields); {
	case stated == usedWidth-1 && distinctFirst(records[data:]): // R leaves out the heading of its row names.
		l.names = append([]string{""}, l.names...)
	case stated < usedWidth:
		return l, fmt.Errorf("the header on line %d has %d names, but the rows have %d values", records[header].line, stated, usedWidth)
	}
	l.width = max(usedWidth, len(l.names))
	l.names = append(l.names, make([]string, l.width-len(l.names))...)
	l.notes = append(l.notes, fmt.Sprintf("Line %d is the header.", records[header].line))
	return l, nil
}

// guess returns the places of the header, or −1, and of the first row of data.
func (s survey) guess(records []record, told Header) (header, data int, err error) {
	clean := slices.IndexFunc(records, func(r record) bool {
		numbers, misplaced := s.tally(r)
		return s.full(r) && numbers > 0 && misplaced == 0
	})
	if clean < 0 { // All text, or all sparse: only the first row can be a header.
		clean = min(1, records[0].count(textField))
	}
	var candidates []int
	for i, r := range records[:min(clean+1, len(records))] {
		numbers, misplaced := s.tally(r)
		names := i < clean && (misplaced >= numbers || numbers == 0) || s.numbersAsNames(r, records[i+1:])
		if s.full(r) && names && told != NoHeader {
			candidates = append(candidates, i)
		}
	}
	if header, err = chooseHeader(records, candidates); err != nil {
		return 0, 0, err
	}
	if header < 0 && told == HasHeader {
		header = max(0, slices.IndexFunc(records, s.full))
	}
	// What has more numbers than words is data, however faulty: it is reported, not skipped.
	for data = header + 1; data < len(records); data++ {
		r := records[data]
		numbers, misplaced := s.tally(r)
		if slices.Contains(candidates, data) {
			continue
		}
		if data >= clean || numbers > misplaced && (header >= 0 || s.full(r) || r.count(textField) <= 1 && r.kinds[0] != textField) ||
			told == NoHeader && s.full(r) {
			break
		}
	}
	return header, data, nil
}

// numbersAsNames recognises a header such as 0,1,2,3 or 400,410,class.
func (s survey) numbersAsNames(r record, below []record) bool {
	for j, name := range r.fields {
		repeated := func(b record) bool { return j < len(b.fields) && b.fields[j] == name }
		if isLabelName(name) && !slices.ContainsFunc(below, repeated) {
			return true
		}
	}
	counted := r.fields
	if counted[0] == "" {
		counted = counted[1:]
	}
	if r.kinds[len(r.kinds)-1] == textField && len(below) > 0 && s.numeric[min(len(r.kinds), s.width)-1] {
		counted = counted[:len(counted)-1]
	}
	for j, name := range counted {
		if name != strconv.Itoa(j) {
			return false
		}
	}
	fractions := slices.ContainsFunc(below, func(b record) bool { return strings.ContainsAny(strings.Join(b.fields, ""), ".,") })
	return len(counted) >= 4 || len(counted) >= 2 && (len(counted) < len(r.fields) || len(counted) == 3 && fractions)
}

func isLabelName(name string) bool { return slices.Contains(LabelNames, strings.ToLower(name)) }

// chooseHeader tells the names from a row of units or of groups: they do not repeat.
func chooseHeader(records []record, candidates []int) (int, error) {
	if len(candidates) == 0 {
		return -1, nil
	}
	widest := slices.MaxFunc(candidates, func(a, b int) int { return distinctNames(records[a]) - distinctNames(records[b]) })
	best := slices.DeleteFunc(slices.Clone(candidates), func(i int) bool { return distinctNames(records[i]) < distinctNames(records[widest]) })
	if named := slices.DeleteFunc(slices.Clone(best), func(i int) bool { return !slices.ContainsFunc(records[i].fields, isLabelName) }); len(named) == 1 {
		return named[0], nil
	}
	if len(best) > 1 {
		a, b := records[best[0]].line, records[best[1]].line
		return 0, fmt.Errorf("lines %d and %d could each be the header: delete one, or set SkipLines (--skip-lines) to %d to use the second", a, b, b-1)
	}
	return best[0], nil
}

func distinctNames(r record) int {
	return len(slices.Compact(slices.Sorted(slices.Values(append([]string{""}, r.fields...))))) - 1
}

func distinctFirst(records []record) bool {
	seen := map[string]bool{}
	for _, r := range records {
		if _, m, _ := parseNumber([]byte(r.fields[0]), 0); seen[r.fields[0]] || m != noMark {
			return false
		}
		seen[r.fields[0]] = true
	}
	return true
}

func withoutEmptyEnd[T string | []byte](fields []T) []T {
	for len(fields) > 0 && len(fields[len(fields)-1]) == 0 {
		fields = fields[:len(fields)-1]
	}
	return fields[:len(fields):len(fields)]
}
