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
}

// NewTable returns a table with no rows yet.
func NewTable(title string, header ...string) *Table {
	return &Table{Title: title, Header: header}
}

// Add appends a row. Floating-point numbers keep four significant digits and
// all of their whole part, and NaN becomes a dash. The rest print as with
// fmt.Sprint.
func (t *Table) Add(cells ...any) {
	row := make([]string, len(cells))
	for i, c := range cells {
		row[i] = cell(c)
	}
	t.Rows = append(t.Rows, row)
}

func cell(v any) string {
	switch v := v.(type) {
	case float32:
		return cell(float64(v))
	case float64:
		switch size := math.Abs(v); {
		case math.IsNaN(v):
			return "–"
		case v == 0:
			return "0"
		case size >= 1000 && size < 1e15:
			return strconv.FormatFloat(v, 'f', 0, 64)
		}
		return strconv.FormatFloat(v, 'g', 4, 64)
	case []float64:
		parts := make([]string, len(v))
		for i, x := range v {
			parts[i] = cell(x)
		}
		return "(" + strings.Join(parts, ", ") + ")"
	}
	return fmt.Sprint(v)
}

// rate formats a fraction with three decimals, so that a column lines up.
func rate(v float64) string {
	if math.IsNaN(v) {
		return cell(v)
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
				widths, numeric = append(widths, 0), append(numeric, t.Numeric(j))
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
			if cells[j] = c + pad; numeric[j] {
				cells[j] = pad + c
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
		case unicode.Is(unicode.Mn, r):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}
