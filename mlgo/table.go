package mlgo

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// A Table is a result laid out for people. Everything in it is plain text,
// never markup. All fields are optional.
type Table struct {
	Title  string
	Header []string
	Rows   [][]string
	// Notes and Advice follow the rows.
	Notes  []string
	Advice []Advice

	columns []floatColumn `plain:"-"` // What Add remembers, to keep the decimals even.
}

// NewTable returns a table with no rows yet.
func NewTable(title string, header ...string) *Table {
	return &Table{Title: title, Header: header}
}

// Add appends a row. Floating-point numbers are written as by [FormatNumber],
// and those of one column then get the same number of decimals, unless they
// differ too much in size. The rest print as with fmt.Sprint.
func (t *Table) Add(cells ...any) {
	row := make([]string, len(cells))
	for len(t.columns) < len(cells) {
		t.columns = append(t.columns, floatColumn{})
	}
	for j, c := range cells {
		row[j] = cell(c)
		switch v := c.(type) {
		case float32:
			t.columns[j].add(float64(v), &row[j])
		case float64:
			t.columns[j].add(v, &row[j])
		}
	}
	t.Rows = append(t.Rows, row)
}

// FormatNumber writes a number for people to read, with four significant digits
// and all of its whole part: 0.7917, 2.5, 1118. NaN becomes a dash.
func FormatNumber(v float64) string {
	switch size := math.Abs(v); {
	case math.IsNaN(v):
		return "–"
	case v == 0:
		return "0"
	case size >= 1000 && size < 1e15:
		return strconv.FormatFloat(v, 'f', 0, 64)
	}
	return strconv.FormatFloat(v, 'g', 4, 64)
}

// cell returns the text of any value in a table.
func cell(v any) string {
	switch v := v.(type) {
	case float32:
		return FormatNumber(float64(v))
	case float64:
		return FormatNumber(v)
	case []float64:
		parts := make([]string, len(v))
		for i, x := range v {
			parts[i] = FormatNumber(x)
		}
		return "(" + strings.Join(parts, ", ") + ")"
	}
	return fmt.Sprint(v)
}

// A floatColumn keeps the floating-point cells of a table's column at the same
// number of decimals, rewriting the earlier ones when a new one needs more.
type floatColumn struct {
	cells []floatCell
	// The most digits that any cell needs before and after the point.
	wholeDigits, decimals int
}

type floatCell struct {
	value   float64
	text    *string // The cell in the table's Rows.
	written string  // What was last put there. Anything else is the caller's edit, and stays.
}

// add takes in a cell that holds FormatNumber(value).
func (c *floatColumn) add(value float64, text *string) {
	if math.IsNaN(value) || math.IsInf(value, 0) || strings.Contains(*text, "e") {
		return
	}
	whole, fraction, _ := strings.Cut(strings.TrimPrefix(*text, "-"), ".")
	decimals := len(fraction)
	if decimals > 4 && len(strings.TrimLeft(fraction, "0")) == 4 {
		decimals-- // 0.04167 gives up a digit, so as not to lengthen 0.7917.
	}
	stale := len(c.cells) // The first cell to be rewritten.
	if len(whole) > c.wholeDigits || decimals > c.decimals || len(c.cells) == 1 {
		stale = 0
	}
	c.wholeDigits = max(c.wholeDigits, len(whole))
	c.decimals = max(c.decimals, decimals)
	c.cells = append(c.cells, floatCell{value, text, *text})
	for i := stale; i < len(c.cells); i++ {
		if entry := &c.cells[i]; *entry.text == entry.written {
			entry.written = c.format(entry.value)
			*entry.text = entry.written
		}
	}
}

func (c *floatColumn) format(value float64) string {
	const maxDigits = 7
	if len(c.cells) == 1 || c.wholeDigits+c.decimals > maxDigits {
		return FormatNumber(value)
	}
	if value == 0 {
		value = 0 // Not −0.
	}
	return strconv.FormatFloat(value, 'f', c.decimals, 64)
}

// rate formats a fraction with three decimals, so that a column lines up.
func rate(v float64) string {
	if math.IsNaN(v) {
		return FormatNumber(v)
	}
	return strconv.FormatFloat(v, 'f', 3, 64)
}

// Numeric reports whether column j holds only numbers and gaps, and so reads
// best aligned to the right.
func (t Table) Numeric(j int) bool {
	for _, row := range t.Rows {
		if j >= len(row) || row[j] == "" || row[j] == "–" || row[j] == "…" {
			continue
		}
		if _, err := strconv.ParseFloat(row[j], 64); err != nil {
			return false
		}
	}
	return true
}

// String lays the table out for a fixed-width font. Control characters are
// shown as escapes, so that data cannot steer a terminal.
func (t Table) String() string {
	grid := t.Rows
	if t.Header != nil {
		grid = append([][]string{t.Header}, grid...)
	}
	var widths []int
	var numeric []bool
	for _, row := range grid {
		for j, c := range row {
			if j == len(widths) {
				widths = append(widths, 0)
				numeric = append(numeric, t.Numeric(j))
			}
			widths[j] = max(widths[j], screenWidth(printable(c)))
		}
	}
	var lines []string
	if t.Title != "" {
		lines = append(lines, printable(t.Title))
	}
	for _, row := range grid {
		cells := make([]string, len(row))
		for j, c := range row {
			c = printable(c)
			pad := strings.Repeat(" ", widths[j]-screenWidth(c))
			if numeric[j] {
				cells[j] = pad + c
			} else {
				cells[j] = c + pad
			}
		}
		lines = append(lines, strings.TrimRight(strings.Join(cells, "  "), " "))
	}
	for _, note := range t.Notes {
		lines = append(lines, printable(note))
	}
	for _, a := range t.Advice {
		lines = append(lines, "Advice: "+printable(a.Text))
	}
	return strings.Join(lines, "\n")
}

// printable returns s with its control characters written as Go escapes.
func printable(s string) string {
	if !strings.ContainsFunc(s, unicode.IsControl) {
		return s
	}
	return strings.Trim(strconv.Quote(s), `"`)
}

// screenWidth counts terminal columns: Chinese characters take two.
func screenWidth(s string) int {
	n := 0
	for _, r := range s {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.Is(unicode.Mn, r): // An accent sits on the letter before it.
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}
