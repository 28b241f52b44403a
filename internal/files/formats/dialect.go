package formats

import (
	"bytes"
	"slices"
)

// A record is one of the first rows of a table, which decide how it is read.
type record struct {
	line   int
	text   string
	fields []string
	kinds  []fieldKind
}

type fieldKind uint8

const (
	emptyField fieldKind = iota
	missingField
	numberField
	textField
)

func (r record) count(kind fieldKind) int {
	n := 0
	for _, k := range r.kinds {
		if k == kind {
			n++
		}
	}
	return n
}

type sampleLine struct {
	number int
	text   []byte
}

// sampleLines returns the first lines that are not blank.
func sampleLines(src Source, o Options) ([]sampleLine, error) {
	const maxLines, minLines, maxBytes = 200, 8, 1 << 17
	l, err := openLines(src, o)
	if err != nil {
		return nil, err
	}
	var sample []sampleLine
	for size := 0; len(sample) < maxLines && (size < maxBytes || len(sample) < minLines && size < 16*maxBytes || len(sample) < 2); {
		line, ok := l.next()
		if !ok {
			break
		}
		if len(bytes.TrimSpace(line)) > 0 {
			sample, size = append(sample, sampleLine{l.number, bytes.Clone(line)}), size+len(line)
		}
	}
	return sample, l.err
}

// splitSample cuts the sample into records, leaving out those with only empty fields.
func splitSample(sample []sampleLine, separator byte, o Options) []record {
	var records []record
	s := splitter{separator: separator}
	for at := 0; at < len(sample); at++ {
		first := at
		r := record{line: sample[at].number, text: string(sample[at].text[:min(len(sample[at].text), 100)])}
		// NumPy writes its header as a comment.
		fields, err := s.split(bytes.TrimPrefix(sample[at].text, []byte("# ")), o.maxColumns()+1, func() ([]byte, bool) {
			if at++; at >= len(sample) {
				return nil, false
			}
			return sample[at].text, true
		})
		if err != nil { // The full reading will report it, if it is among the data.
			at = first
			continue
		}
		for _, f := range fields {
			field, kind := string(f), textField
			if field == "" {
				kind = emptyField
			} else if o.isMissing(field) {
				kind = missingField
			} else if _, ok := o.featureValue(field); ok {
				kind = numberField
			}
			r.fields, r.kinds = append(r.fields, field), append(r.kinds, kind)
		}
		if r.count(emptyField) < len(r.fields) {
			records = append(records, r)
		}
	}
	return records
}

// usualWidth returns the most common number of fields: of equals, the latest.
func usualWidth(records []record) int {
	counts, best := map[int]int{}, 0
	for _, r := range records {
		if counts[len(r.fields)]++; counts[len(r.fields)] >= counts[best] {
			best = len(r.fields)
		}
	}
	return best
}

// chooseSeparator returns the separator that makes the most numbers of the
// sample, and the records that it gives. Spaces also occur inside fields, so
// they do not win against a tab, semicolon or bar that gives even rows.
func chooseSeparator(sample []sampleLine, o Options) (best byte, bestRecords []record) {
	if o.Separator != 0 {
		return o.Separator, splitSample(sample, o.Separator, o)
	}
	bestScore, even := -1.0, false
	for _, separator := range []byte{'\t', ';', '|', ',', spaces} {
		if separator == spaces && even && best != ',' {
			break
		}
		if !slices.ContainsFunc(sample, func(l sampleLine) bool { return bytes.IndexByte(l.text, separator) >= 0 }) && separator != spaces {
			continue
		}
		records := splitSample(sample, separator, o)
		score := 0.0
		for _, r := range records {
			if len(r.fields) > 1 {
				score += 0.01 + float64(len(r.fields)-r.count(textField))/float64(len(r.fields))
			}
		}
		width := usualWidth(records)
		isEven := width > 1 && !slices.ContainsFunc(records[len(records)/2:], func(r record) bool { return len(r.fields) != width })
		if alignedWithTabs := separator == spaces && best == '\t' && isEven; score > bestScore || alignedWithTabs {
			best, bestRecords, bestScore, even = separator, records, score, isEven
		}
	}
	return best, bestRecords
}

func separatorName(separator byte) string {
	name, ok := map[byte]string{',': "commas", ';': "semicolons", '\t': "tabs", spaces: "spaces"}[separator]
	if !ok {
		return Quote(string(separator))
	}
	return name
}
