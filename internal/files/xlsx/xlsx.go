package xlsx

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// ToCSV writes the named sheet, or else the first visible one that has cells,
// with one line for each row. Numbers are as stored, not as displayed. The
// note names the sheet.
func ToCSV(out io.Writer, workbook io.Reader, sheet string, maxValues int) (note string, err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("the workbook is damaged: %v", p)
		}
	}()
	book, err := excelize.OpenReader(workbook, excelize.Options{RawCellValue: true})
	if err != nil {
		return "", fmt.Errorf("the workbook is damaged: %w", err)
	}
	defer func() { err = errors.Join(err, book.Close()) }()
	sheets := book.GetSheetList()
	if sheet != "" && !slices.ContainsFunc(sheets, func(s string) bool { return strings.EqualFold(s, sheet) }) {
		return "", fmt.Errorf("there is no Sheet (--sheet) %q: the sheets are %q", sheet, sheets)
	}
	for _, name := range sheets {
		if visible, _ := book.GetSheetVisible(name); !strings.EqualFold(name, sheet) && (sheet != "" || !visible) {
			continue
		}
		if note = fmt.Sprintf("sheet %q", name); len(sheets) > 1 && sheet == "" {
			note += fmt.Sprintf(" of %q (choose with Sheet, --sheet)", sheets)
		}
		width, filled := 0, 0
		err := eachRow(book, name, func(cells []string) error {
			if width = max(width, len(cells)); len(cells) > 0 {
				filled++
			}
			if filled*width > maxValues {
				return fmt.Errorf("%d×%d values are over the limit of %d: raise MaxValues (--max-values)", filled, width, maxValues)
			}
			return nil
		})
		if err == nil && filled > 0 {
			err = write(out, book, name, width)
		}
		if err != nil {
			return "", fmt.Errorf("sheet %q: %w", name, err)
		}
		if filled > 0 {
			return note, nil
		}
	}
	return "", errors.New("it is empty")
}

func write(out io.Writer, book *excelize.File, sheet string, width int) error {
	w, oneLine := csv.NewWriter(out), strings.NewReplacer("\r\n", " ", "\n", " ", "\r", " ")
	err := eachRow(book, sheet, func(cells []string) error {
		for j, c := range cells {
			cells[j] = oneLine.Replace(c)
		}
		if len(cells) > 0 {
			cells = append(cells, make([]string, width-len(cells))...)
		}
		return w.Write(cells)
	})
	w.Flush()
	return errors.Join(err, w.Error())
}

func eachRow(book *excelize.File, sheet string, f func(cells []string) error) error {
	rows, err := book.Rows(sheet)
	if err != nil {
		return err
	}
	for n := 1; err == nil && rows.Next(); n++ {
		var cells []string
		if cells, err = rows.Columns(); err == nil {
			err = f(cells)
		}
		if err == nil && n > excelize.TotalRows {
			err = excelize.ErrMaxRows
		}
		if err != nil {
			err = fmt.Errorf("row %d: %w", n, err)
		}
	}
	return errors.Join(err, rows.Error(), rows.Close())
}
