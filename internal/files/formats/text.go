package formats

import (
	"bytes"
	"fmt"
)

func readText(src Source, o Options) (*Contents, error) {
	sample, err := sampleLines(src, o)
	if err != nil {
		return nil, err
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
		return nil, fmt.Errorf("line %d: %w", l.firstLine, err)
	}
	t := &Table{Names: l.names, Columns: l.width, o: o, semicolons: separator == ';', codes: map[string]float64{}}
	rows, err := countRows(src, l, separator, o)
	if err != nil {
		return nil, err
	}
	t.cells, t.lines, t.marks = make([]float64, 0, rows*l.width), make([]int, 0, rows), make([][markKinds]int, l.width)
	if err := t.fill(src, l, separator); err != nil {
		return nil, err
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
		if r.number >= l.firstLine && len(bytes.TrimLeft(line, filler)) > 0 {
			rows, size = rows+1, size+len(line)+1
			if rows*l.width > o.MaxValues {
				return 0, fmt.Errorf("at line %d: %w", r.number, o.Fits(float64(rows), float64(l.width)))
			}
		}
	}
	return min(rows, size/l.width), r.err
}

func (t *Table) fill(src Source, l layout, separator byte) error {
	r, err := openLines(src, t.o)
	if err != nil {
		return err
	}
	s := splitter{separator: separator}
	for line, ok := r.next(); ok; line, ok = r.next() {
		number := r.number
		if number < l.firstLine {
			continue
		}
		fields, err := s.split(line, l.width+1<<15, r.next)
		if r.err != nil {
			break
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
		used := len(withoutEmptyEnd(fields))
		if used == 0 {
			continue
		}
		if used > l.width || len(fields) < l.width {
			return fmt.Errorf("line %d has %d values where the table has %d columns, separated by %s: it starts with %s",
				number, max(used, min(len(fields), l.width)), l.width, separatorName(separator), Quote(string(fields[0])))
		}
		if err := t.add(fields[:l.width], number); err != nil {
			return err
		}
	}
	if r.err == nil && len(t.lines) == 0 {
		return errNoRows
	}
	return r.err
}
