package mlgo

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"github.com/gonbml/gonb-ml/internal/files/disk"
	"github.com/gonbml/gonb-ml/internal/files/modelfile"
)

// Write writes a model with its labels and all that surrounds it: the steps of a
// [Pipeline], a calibration, a threshold. docs/models.md has the format.
//
// A file holds no code. Of the reader's own kernel it keeps the name and some
// values, and [Read] must be given the kernel again. A model or a [Step] of the
// reader's own cannot be written.
func Write(w io.Writer, m Model) error {
	body := new(modelfile.Body)
	h, err := headerOf(m, body)
	if err != nil {
		return err
	}
	file, err := modelfile.Pack(h, body)
	if err != nil {
		return err
	}
	_, err = w.Write(file)
	return err
}

// Read reads a model that [Write] wrote, in this release or an earlier one. It
// predicts exactly as the written one did. Code is the reader's own kernel, if
// the model has one; a different function under its name is refused.
//
// As with image formats, the program must link the model's package, such as svm.
// A cell that uses nb has svm and perceptron.
func Read(r io.Reader, code ...any) (Model, error) {
	var h header
	body, err := modelfile.Unpack(r, &h)
	if err != nil {
		return nil, err
	}
	body.Supplied = code
	return h.model(body)
}

// Save is [Write] to a file. Except on Windows the write is atomic: if it fails,
// an older file of that name is left whole.
func Save(path string, m Model) error {
	var file bytes.Buffer
	err := Write(&file, m)
	if err == nil {
		err = disk.WriteFile(path, file.Bytes())
	}
	if err != nil {
		return fmt.Errorf("cannot save the model to %s: %w", path, err)
	}
	return nil
}

// Load is [Read] from a file, for a model with none of the reader's code.
func Load(path string) (Model, error) { return LoadWith(path) }

// LoadWith is [Read] from a file: LoadWith("my.model", cauchy).
func LoadWith(path string, code ...any) (Model, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot load the model: %w", err)
	}
	defer func() { _ = file.Close() }() // It was only read.
	m, err := Read(file, code...)
	if err != nil {
		return nil, fmt.Errorf("cannot load the model from %s: %w", path, err)
	}
	return m, nil
}
