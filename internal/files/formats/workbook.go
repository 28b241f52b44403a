//go:build !minimal

package formats

import (
	"archive/zip"
	"fmt"
	"io"
	"os"

	"github.com/gonbml/gonb-ml/internal/files/xlsx"
)

// readWorkbook reads one sheet of an .xlsx file, by way of CSV in a temporary
// file, so that a sheet follows the same rules as a text. Line n is row n.
func readWorkbook(file *io.SectionReader, archive *zip.Reader, o Options) (*Contents, error) {
	// Deflate packs at most 1032 to 1, but a real sheet packs less than 100 to
	// 1, and the library holds whole parts in memory.
	claimed := 0.0
	for _, f := range archive.File {
		claimed += float64(f.UncompressedSize64)
		if claimed > 8*float64(o.MaxValues)+1<<20 || claimed > float64(o.maxLine())+200*float64(file.Size()) {
			return nil, fmt.Errorf("with its part %s it claims to unpack to %.0f bytes, which is over the limit: %w", Quote(f.Name), claimed, ErrLimit)
		}
	}
	csv, err := os.CreateTemp("", "mlgo-sheet-*.csv")
	if err != nil {
		return nil, err
	}
	defer func() { _, _ = csv.Close(), os.Remove(csv.Name()) }() // Only a scratch file.
	note, err := xlsx.ToCSV(csv, io.NewSectionReader(file, 0, file.Size()), o.Sheet, o.MaxValues)
	if err != nil {
		return nil, err
	}
	o.Separator, o.Encoding = ',', ""
	c, err := readText(func() (io.Reader, error) { return io.NewSectionReader(csv, 0, 1<<62), nil }, o)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", note, err)
	}
	c.Format = "Excel, " + note
	return c, nil
}
