package xlsx

import (
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// A rewriter turns stored rows, given in order, into the fields that a CSV of the sheet would hold.
type rewriter struct {
	*Sheet
	from1904 bool          // The workbook counts its days from 1904, not from 1900.
	formulas []Cell        // The bare formulas that are still to come.
	merged   []mergedValue // For each column, the merged range that it was last in.
}

type mergedValue struct {
	value   string
	lastRow int
}

var oneLine = strings.NewReplacer("\r\n", " ", "\n", " ", "\r", " ")

func (r *rewriter) row(n int, stored []string) []string {
	hasFormula := func() bool { return len(r.formulas) > 0 && r.formulas[0].Row <= n }
	if len(stored) == 0 && !hasFormula() {
		return nil
	}
	if r.merged == nil {
		r.merged = make([]mergedValue, r.width)
	}
	fields := make([]string, r.width)
	copy(fields, stored)
	for j := range fields {
		cell := Cell{n, j + 1}
		fields[j] = r.field(cell, fields[j])
		if lastRow, starts := r.mergedDownTo[cell]; starts {
			r.merged[j] = mergedValue{fields[j], lastRow}
		} else if n <= r.merged[j].lastRow {
			fields[j] = r.merged[j].value
		}
	}
	for hasFormula() {
		fields[r.formulas[0].Column-1] = "#N/A"
		r.formulas = r.formulas[1:]
	}
	return fields
}

func (r *rewriter) field(cell Cell, stored string) string {
	switch {
	case r.truthValues[cell] && stored == "0":
		return "False"
	case r.truthValues[cell] && stored == "1":
		return "True"
	case r.dates[cell]:
		return r.date(stored)
	}
	return oneLine.Replace(stored)
}

// date writes a number of days as a date, a time of day or both. Anything else stays as it is.
func (r *rewriter) date(stored string) string {
	days, err := strconv.ParseFloat(stored, 64)
	if err != nil {
		return stored
	}
	moment, err := excelize.ExcelDateToTime(days, r.from1904)
	if err != nil {
		return stored
	}
	text := strings.TrimSuffix(moment.Format(time.DateTime), " 00:00:00")
	if days < 1 {
		text = moment.Format(time.TimeOnly)
	}
	r.DayNumbers[text] = days
	return text
}
