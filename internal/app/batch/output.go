package batch

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/google/renameio/v2"

	"github.com/gonbml/gonb-ml/internal/app/ipynb"
	"github.com/gonbml/gonb-ml/internal/app/paths"
	"github.com/gonbml/gonb-ml/internal/app/report"
)

// markKey is the metadata under which a report's notebook keeps the digest of
// its cells. While that fits, the file holds no work of the user's.
const markKey = "mlgo_report"

func mark(n *ipynb.Notebook) string {
	h := sha256.New()
	for _, c := range n.Cells {
		h.Write(fmt.Appendf(nil, "%q", c.Source))
	}
	return fmt.Sprintf("%x", h.Sum(nil)[:8])
}

// prepareOutput makes sure, before any work, that the report overwrites only an earlier report.
func (b *Batch) prepareOutput() error {
	isPage := func(file []byte) bool { return bytes.Contains(file, []byte(report.Mark)) }
	isCopy := func(file []byte) bool {
		n, err := ipynb.Parse(file)
		return err == nil && n.Metadata[markKey] == mark(n)
	}
	err := replaceable(filepath.Join(b.out, "index.html"), isPage)
	for _, j := range b.jobs {
		to := filepath.Join(b.out, j.Name)
		switch ontoInput := slices.ContainsFunc(b.jobs, func(other *job) bool { return paths.Same(to+".ipynb", other.path) }); {
		case b.InPlace && j.path == "":
			return fmt.Errorf("--in-place needs a file, and %s is bundled", j.Name)
		case ontoInput && (!b.InPlace || !paths.Same(to+".ipynb", j.path)):
			return fmt.Errorf("the report would overwrite its input %s.ipynb: name another folder with --out, or say --in-place", to)
		case !ontoInput:
			err = errors.Join(err, replaceable(to+".ipynb", isCopy))
		}
		err = errors.Join(err, replaceable(to+".html", isPage))
	}
	if err != nil {
		return err
	}
	return os.MkdirAll(b.out, 0o777)
}

func replaceable(path string, isOurs func([]byte) bool) error {
	file, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && isOurs(file) {
		return nil
	}
	if err == nil {
		err = fmt.Errorf("the report would overwrite %s, which is edited or not from mlgo run: move it, or name another folder with --out", path)
	}
	return err
}

func (b *Batch) writeReport() error {
	var entries []report.Entry
	for _, j := range b.jobs {
		entries = append(entries, j.Entry)
	}
	index, err := report.Index(entries)
	if err != nil {
		return err
	}
	for _, j := range b.jobs {
		to := filepath.Join(b.out, j.Name)
		page, err := report.Page(j.Entry, entries)
		if err == nil {
			err = renameio.WriteFile(to+".html", page, 0o666)
		}
		if j.Notebook.Metadata[markKey] = mark(j.Notebook); err == nil && !paths.Same(to+".ipynb", j.path) {
			err = writeNotebook(to+".ipynb", j.Notebook)
		}
		if err != nil {
			return err
		}
	}
	return renameio.WriteFile(filepath.Join(b.out, "index.html"), index, 0o666)
}

func writeNotebook(path string, n *ipynb.Notebook) error {
	file, err := n.Bytes()
	if err != nil {
		return err
	}
	return renameio.WriteFile(path, file, 0o666)
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}
