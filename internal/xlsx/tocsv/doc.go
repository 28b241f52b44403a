// Command tocsv is xlsx.ToCSV for programs that do not link it:
//
//	tocsv SHEET MAXVALUES < workbook > csv
//
// Standard error ends with "note" or "error", a zero byte, and the text.
package main
