package formats

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/mat"
)

// A Table is rows of cells, each a number or a text. The cells lie in the
// memory that will become the matrix: a text is a NaN whose spare bits hold
// its place in a list.
type Table struct {
	// Names is the header, or nil.
	Names   []string
	Columns int

	cells []float64
	lines []int // Of each row. Nil where the table is not from a text.
	texts []string
	codes map[string]float64
	bytes int // Taken by the texts.

	marks      [][markKinds]int // For each column, the first line with each way to write a number.
	semicolons bool
	o          Options
}

const textBits = 0x7ffc << 48

// TableOf wraps a matrix, which it takes over.
func TableOf(m *mat.Dense) *Table {
	raw := m.RawMatrix()
	for i, v := range raw.Data {
		if v != v {
			raw.Data[i] = math.NaN() // Its spare bits might look like a text's.
		}
	}
	return &Table{Columns: raw.Cols, cells: raw.Data}
}

// Rows returns the number of rows.
func (t *Table) Rows() int { return len(t.cells) / t.Columns }

func (t *Table) add(fields [][]byte, line int) error {
	for j, field := range fields {
		if len(field) == 1 && field[0]-'0' < 10 && t.o.Missing == nil {
			t.cells = append(t.cells, float64(field[0]-'0'))
			continue
		}
		v, m, ok := parseNumber(field, t.o.Decimal)
		if ok && t.marks[j][m] == 0 {
			t.marks[j][m] = line
		}
		// As a label, 007 or a number of many digits must stay as it is written.
		verbatim := ok && m == noMark && (field[0] == '0' && len(field) > 1 && field[1]-'0' < 10 || math.Abs(v) >= 1<<53)
		if !ok || verbatim || t.o.Missing != nil && t.o.isMissing(string(field)) {
			v = t.intern(field)
		}
		t.cells = append(t.cells, v)
	}
	if len(t.cells)+t.bytes/8 > t.o.MaxValues+1<<17 {
		return fmt.Errorf("at line %d its text takes the memory of over %d values: %w", line, t.o.MaxValues, ErrLimit)
	}
	t.lines = append(t.lines, line)
	return nil
}

func (t *Table) intern(field []byte) float64 {
	if code, ok := t.codes[string(field)]; ok {
		return code
	}
	text, code := string(field), math.NaN()
	if !t.o.isMissing(text) {
		code = math.Float64frombits(textBits | uint64(len(t.texts)))
		t.texts = append(t.texts, text)
	}
	t.codes[text], t.bytes = code, t.bytes+len(text)+64
	return code
}

// Cell returns a cell's text, or else its number, which is NaN if it is missing.
func (t *Table) Cell(i, j int) (number float64, text string) {
	v := t.cells[i*t.Columns+j]
	if bits := math.Float64bits(v); bits>>48 == textBits>>48 {
		return v, t.texts[bits&^textBits]
	}
	return v, ""
}

// Place names row i as the file's owner would count it.
func (t *Table) Place(i int) string {
	if t.lines == nil {
		return fmt.Sprintf("row %d", i+1)
	}
	return fmt.Sprintf("line %d", t.lines[i])
}

// Column names column j for a message.
func (t *Table) Column(j int) string {
	if t.Names == nil || t.Names[j] == "" {
		return fmt.Sprintf("column %d", j+1)
	}
	return "column " + Quote(t.Names[j])
}

// Features turns some columns, in ascending order, into a matrix. It does so
// in place, which spends the table. The note, if any, is about decimal commas.
func (t *Table) Features(columns []int) (x *mat.Dense, note string, err error) {
	if note, err = t.checkMarks(columns); err != nil {
		return nil, "", err
	}
	rows, to := t.Rows(), 0
	for i := range rows {
		row := t.cells[i*t.Columns:][:t.Columns]
		for _, j := range columns {
			v := row[j]
			if v-v != 0 {
				if v, err = t.resolve(i, j); err != nil {
					return nil, "", err
				}
			}
			t.cells[to] = v
			to++
		}
	}
	return mat.NewDense(rows, len(columns), t.cells[:to]), note, nil
}

// resolve returns the value of a cell that is not a finite number as it stands.
func (t *Table) resolve(i, j int) (float64, error) {
	v, text := t.Cell(i, j)
	if text == "" && v != v {
		return v, nil
	}
	if v, ok := t.o.featureValue(text); ok {
		return v, nil
	}
	place, name := t.Place(i)+", "+t.Column(j), strconv.Itoa(j+1)
	if t.Names != nil && t.Names[j] != "" {
		name = Quote(t.Names[j])
	}
	if read, _ := strconv.ParseFloat(text, 64); math.IsInf(v, 0) || math.IsInf(read, 0) { // On an error, read is 0 or infinite.
		return 0, fmt.Errorf("%s is infinite: features must be finite, so mend it or leave it empty", place)
	}
	if strings.Trim(text, "+-0123456789.,") == "" && strings.Count(text, ".")+strings.Count(text, ",") > 1-min(1, int(t.o.Decimal)) {
		return 0, fmt.Errorf("%s: %s is not a number as it stands: if it has marks between thousands, set Decimal (--decimal) to its decimal mark; or leave the column out with Drop (--drop %s)",
			place, Quote(text), name)
	}
	return 0, fmt.Errorf("%s: %s is text, and features must be numbers: mend it, leave the column out with Drop (--drop %s), or make it the Label (--label %[3]s)",
		place, Quote(text), name)
}

// checkMarks makes sure that the points and commas in numbers can mean only one thing.
func (t *Table) checkMarks(columns []int) (note string, err error) {
	if t.marks == nil || t.o.Decimal != 0 {
		return "", nil
	}
	var at [markKinds]string
	for _, j := range columns {
		for m, line := range t.marks[j] {
			if line > 0 && at[m] == "" {
				at[m] = fmt.Sprintf("line %d, %s", line, t.Column(j))
			}
		}
	}
	const setDecimal = `set Decimal (--decimal) to the decimal mark, "." or ","`
	anyPoint, anyComma := cmp.Or(at[point], at[doubtfulPoint]), cmp.Or(at[comma], at[doubtfulComma])
	switch {
	case anyPoint != "" && anyComma != "":
		return "", fmt.Errorf("a number has a point (%s) and another a comma (%s): if one of them marks thousands, %s", anyPoint, anyComma, setDecimal)
	case at[comma] == "" && anyComma != "":
		return "", fmt.Errorf("%s: a comma before three digits could mark decimals or thousands: %s", anyComma, setDecimal)
	case at[point] == "" && anyPoint != "" && t.semicolons:
		return "", fmt.Errorf("%s: a point before three digits could mark decimals or thousands: %s", anyPoint, setDecimal)
	case anyComma != "":
		return "Commas mark decimals.", nil
	}
	return "", nil
}
