package formats

import (
	"bytes"
	"errors"
)

// maxBadRows is how many unreadable rows are reported before reading stops.
const maxBadRows = 10

// readText reads ARFF, LIBSVM text or a table with separators.
func readText(src Source, o Options) (*Contents, error) {
	sample, err := sampleLines(src, o)
	if err != nil {
		return nil, err
	}
	if o.Separator == 0 && isARFF(sample) {
		t, err := readARFF(src, o)
		return &Contents{Format: "ARFF", Table: t}, err
	}
	if o.Separator == 0 && isLIBSVM(sample) {
		sparse, err := readLIBSVM(src, o)
		return &Contents{Format: "LIBSVM text", Sparse: sparse}, err
	}
	separator, records := chooseSeparator(sample, o)
	l, err := findLayout(records, o)
	if err != nil {
		return nil, err
	}
	if err := o.Fits(1, float64(l.width)); err != nil {
		return nil, atLine(l.firstLine, err)
	}
	rows, err := countRows(src, l, separator, o)
	if err != nil {
		return nil, err
	}
	t := newTable(l.names, l.width, rows, o)
	t.semicolons = separator == ';'
	if err := t.fill(src, l, separator); err != nil {
		return nil, errors.Join(append(t.BadRows, err)...)
	}
	return &Contents{Format: "text, separated by " + separatorName(separator), Table: t, Notes: l.notes}, nil
}

// countRows returns a bound on the rows, without keeping any. A row takes at
// least a byte a column, so short lines cannot claim much memory.
func countRows(src Source, l layout, separator byte, o Options) (int, error) {
	r, err := openLines(src, o)
	if err != nil {
		return 0, err
	}
	rows, size := 0, 0
	filler := string([]byte{separator, ' ', '\t'})
	for line, ok := r.next(); ok; line, ok = r.next() {
		if r.number < l.firstLine || len(bytes.TrimLeft(line, filler)) == 0 {
			continue
		}
		rows++
		size += len(line) + 1
		if rows*l.width > o.MaxValues {
			return 0, atLine(r.number, o.Fits(float64(rows), float64(l.width)))
		}
	}
	return min(rows, size/l.width), r.err
}

// fill reads the rows below the header.
func (t *Table) fill(src Source, l layout, separator byte) error {
	const maxEmptyEnd = 1 << 15 // Spreadsheets may pad a row to their full width.
	r, err := openLines(src, t.o)
	if err != nil {
		return err
	}
	s := splitter{separator: separator}
	for line, ok := r.next(); ok; line, ok = r.next() {
		number := r.number // A quoted field may go on over further lines.
		if number < l.firstLine {
			continue
		}
		fields, err := s.split(line, l.width+maxEmptyEnd, r.next)
		if r.err != nil {
			break
		}
		if err != nil {
			return atLine(number, err)
		}
		switch used := len(withoutEmptyEnd(fields)); {
		case used == 0:
		case used > l.width || len(fields) < l.width:
			err = t.addBadRow(number, Problemf(
				"it has %d values where the table has %d columns, separated by %s: it starts with %s",
				max(used, min(len(fields), l.width)), l.width, separatorName(separator), Quote(string(fields[0]))))
		default:
			err = t.addRow(fields[:l.width], number)
		}
		if err != nil {
			return err
		}
	}
	if r.err == nil && len(t.lines) == 0 {
		return errNoRows
	}
	return r.err
}

// addBadRow notes why a row cannot be read. It returns an error once there are too many to go on.
func (t *Table) addBadRow(line int, why error) error {
	if len(t.BadRows) == maxBadRows {
		return atLine(line, errors.New("reading stopped here, at one more row that cannot be read"))
	}
	t.BadRows = append(t.BadRows, atLine(line, why))
	return nil
}
