// Package xlsx turns one sheet of an Excel workbook into CSV.
//
// The library excelize gives the values. What its streaming reader does not
// tell (which cells are dates, truth values, formulas, hidden or merged) comes
// from one pass over the sheet's XML, as ECMA-376 part 1, section 18.3, lays it out.
package xlsx
