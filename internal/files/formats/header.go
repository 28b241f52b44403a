package formats

import (
	"slices"
	"strconv"
	"strings"
)

// LabelNames are the column names that mean "this is the label" wherever they stand.
var LabelNames = []string{"label", "labels", "class", "target", "outcome", "标签", "类别"}

func isLabelName(name string) bool { return slices.Contains(LabelNames, strings.ToLower(name)) }

// A survey knows what the columns of a table's first records hold.
type survey struct {
	records []record
	width   int
	numeric []bool         // Whether each column holds mostly numbers.
	texts   map[textIn]int // How often each text occurs in each of the other columns.
}

type textIn struct {
	column int
	text   string
}

func newSurvey(records []record) survey {
	s := survey{records: records, width: usualWidth(records), texts: map[textIn]int{}}
	lead := make([]int, s.width) // Of numbers over texts, in the later records, which are surely data.
	for _, r := range records[len(records)/2:] {
		for j, kind := range s.kinds(r) {
			switch kind {
			case numberField:
				lead[j]++
			case textField:
				lead[j]--
			}
		}
	}
	for _, n := range lead {
		s.numeric = append(s.numeric, n > 0)
	}
	for _, r := range records {
		for j, kind := range s.kinds(r) {
			if kind == textField && !s.numeric[j] {
				s.texts[textIn{j, r.fields[j]}]++
			}
		}
	}
	return s
}

// kinds returns the kinds of those fields that lie within the table's width.
func (s survey) kinds(r record) []fieldKind { return r.kinds[:min(len(r.kinds), s.width)] }

// A tally counts the signs that a record is data, and that it is not.
type tally struct {
	numbers   int // Numbers, and marks for a missing value.
	recurring int // Texts that other records have in the same column.
	misplaced int // Texts in columns of numbers.
	mistyped  int // Those misplaced texts that start as a number does, such as 2x or inf.
}

func (s survey) tally(r record) (t tally) {
	for j, kind := range s.kinds(r) {
		field := r.fields[j]
		switch {
		case kind == numberField || kind == missingField:
			t.numbers++
		case kind == textField && s.numeric[j]:
			t.misplaced++
			if _, err := strconv.ParseFloat(field, 64); err == nil || isDigit(field[0]) {
				t.mistyped++
			}
		case kind == textField && s.texts[textIn{j, field}] > 1:
			t.recurring++
		}
	}
	return t
}

// isFull reports whether a record has about the table's width, and few gaps.
func (s survey) isFull(r record) bool {
	return len(r.fields) >= s.width-1 && 2*(len(r.fields)-r.count(emptyField)) > s.width
}

// guess returns the places of the header, or −1, and of the first row of data.
func (s survey) guess(told Header) (header, data int, err error) {
	if !slices.Contains(s.numeric, true) {
		header, data = s.guessInText(told)
		return header, data, nil
	}
	firstClean := slices.IndexFunc(s.records, func(r record) bool {
		t := s.tally(r)
		return s.isFull(r) && t.numbers > 0 && t.misplaced == 0
	})
	if firstClean < 0 { // Every row is mostly gaps, so only the first can be a header.
		firstClean = min(1, s.records[0].count(textField))
	}
	var candidates []int
	for i, r := range s.records[:min(firstClean+1, len(s.records))] {
		isNames := i < firstClean && s.looksLikeNames(r, candidates != nil) || s.hasNumbersAsNames(r, s.records[i+1:])
		if isNames && s.isFull(r) && told != NoHeader {
			candidates = append(candidates, i)
		}
	}
	if header, err = s.chooseHeader(candidates); err != nil {
		return 0, 0, err
	}
	if header < 0 && told == HasHeader {
		header = max(0, slices.IndexFunc(s.records, s.isFull))
	}
	for data = header + 1; data < len(s.records); data++ {
		if slices.Contains(candidates, data) {
			continue
		}
		if data >= firstClean || s.isFaultyData(s.records[data], header >= 0, told) {
			break
		}
	}
	return header, data, nil
}

// guessInText is guess for a table with no column of numbers. Its first full
// record is the header, unless most of its fields occur again below.
func (s survey) guessInText(told Header) (header, data int) {
	first := max(0, slices.IndexFunc(s.records, s.isFull))
	r := s.records[first]
	t := s.tally(r)
	isData := 2*(t.numbers+t.recurring) > s.width && !slices.ContainsFunc(r.fields, isLabelName)
	if told == NoHeader || told == GuessHeader && isData {
		return -1, first
	}
	return first, first + 1
}

// looksLikeNames tells names or units from data with a mistake in it. Below a
// possible header, a record has the benefit of the doubt as data.
func (s survey) looksLikeNames(r record, belowHeader bool) bool {
	t := s.tally(r)
	asData := t.numbers + t.recurring
	switch {
	case asData == 0:
		return t.misplaced > 0 || !belowHeader
	case belowHeader:
		return t.misplaced-t.mistyped > asData+t.mistyped
	}
	return t.misplaced-t.mistyped >= asData || t.numbers == 0 && t.misplaced > 0
}

// isFaultyData reports whether a record above the first clean one is data
// nonetheless. It is then reported for its fault, and not skipped as a title.
func (s survey) isFaultyData(r record, belowHeader bool, told Header) bool {
	if s.isFull(r) && (belowHeader || told == NoHeader || !s.looksLikeNames(r, false)) {
		return true
	}
	t := s.tally(r)
	startsAsData := r.count(textField) <= 1 && r.kinds[0] != textField
	return t.numbers > t.misplaced && (belowHeader || startsAsData)
}

// hasNumbersAsNames recognises a header such as 0,1,2,3 or 400,410,class.
func (s survey) hasNumbersAsNames(r record, below []record) bool {
	for j, name := range r.fields {
		repeats := func(b record) bool { return j < len(b.fields) && b.fields[j] == name }
		if isLabelName(name) && !slices.ContainsFunc(below, repeats) {
			return true
		}
	}
	counted := r.fields // What is left of the names without an index's before them and a label's after.
	if counted[0] == "" {
		counted = counted[1:]
	}
	last := len(s.kinds(r)) - 1
	if r.kinds[len(r.kinds)-1] == textField && len(below) > 0 && s.numeric[last] {
		counted = counted[:len(counted)-1]
	}
	for j, name := range counted {
		if name != strconv.Itoa(j) {
			return false
		}
	}
	// A short count could be data by chance, so it needs a second sign.
	hasFraction := func(b record) bool { return strings.ContainsAny(strings.Join(b.fields, ""), ".,") }
	return len(counted) >= 4 ||
		len(counted) >= 2 && len(counted) < len(r.fields) ||
		len(counted) == 3 && slices.ContainsFunc(below, hasFraction)
}

// chooseHeader tells the names from a row of units or of groups: they do not repeat.
func (s survey) chooseHeader(candidates []int) (int, error) {
	if len(candidates) == 0 {
		return -1, nil
	}
	most := 0
	for _, i := range candidates {
		most = max(most, distinctNames(s.records[i]))
	}
	var best, withLabel []int
	for _, i := range candidates {
		if distinctNames(s.records[i]) < most {
			continue
		}
		best = append(best, i)
		if slices.ContainsFunc(s.records[i].fields, isLabelName) {
			withLabel = append(withLabel, i)
		}
	}
	if len(withLabel) == 1 {
		return withLabel[0], nil
	}
	if len(best) > 1 {
		upper, lower := s.records[best[0]].line, s.records[best[1]].line
		p := Problemf("this and line %d could each be the header: delete one", lower)
		return 0, atLine(upper, p.WithRemedy("To take the second", "SkipLines", strconv.Itoa(lower-1)))
	}
	return best[0], nil
}

func distinctNames(r record) int {
	names := map[string]bool{}
	for _, field := range r.fields {
		names[field] = true
	}
	delete(names, "")
	return len(names)
}
