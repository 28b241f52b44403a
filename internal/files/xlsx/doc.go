// Package xlsx turns one sheet of an Excel workbook into CSV.
package xlsx
