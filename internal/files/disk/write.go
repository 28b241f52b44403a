package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"
)

// WriteFile writes content to path. A plain file is replaced atomically, except
// on Windows, so a failure leaves the older one whole. A symbolic link stays, and
// the file that it names is written. A FIFO or a device is written into.
func WriteFile(path string, content []byte) error {
	info, err := os.Stat(path)
	switch {
	case err == nil && !info.Mode().IsRegular():
		return os.WriteFile(path, content, 0o666)
	case errors.Is(err, fs.ErrNotExist) && isLink(path): // There is no older file to keep whole.
		return os.WriteFile(path, content, 0o666)
	case err == nil:
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	return maybe.WriteFile(path, content, 0o666)
}

func isLink(path string) bool {
	_, err := os.Readlink(path)
	return err == nil
}
