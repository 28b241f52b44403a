//go:build minimal

package formats

import (
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
)

// sheetToCSV runs the workbook reader as a program of its own. Notebook cells
// are built with the tag minimal, and would each be slower to link with it.
func sheetToCSV(csv io.Writer, workbook io.Reader, sheet string, maxValues int) (note string, err error) {
	_, here, _, _ := runtime.Caller(0)
	var stderr strings.Builder
	cmd := exec.Command("go", "run", "../xlsx/tocsv", sheet, strconv.Itoa(maxValues))
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = filepath.Dir(here), workbook, csv, &stderr
	cmd.Env = append(cmd.Environ(), "GOWORK=off")
	if err := cmd.Run(); err != nil {
		return "", fmt.Errorf("a program built with the tag minimal needs Go and the library's source to read .xlsx: %w\n%s", err, &stderr)
	}
	if _, reason, failed := strings.Cut(stderr.String(), "error\x00"); failed {
		return "", errors.New(reason)
	}
	_, note, _ = strings.Cut(stderr.String(), "note\x00")
	return note, nil
}
