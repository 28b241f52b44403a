package datasets

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gonbml/gonb-ml/internal/files/formats"
	"github.com/gonbml/gonb-ml/mlgo"
)

// Load reads a data file. A leading ~/ is the home folder.
func Load(path string) (*mlgo.Dataset, error) { return Options{}.Load(path) }

// Load is the function [Load] with options.
func (o Options) Load(path string) (d *mlgo.Dataset, err error) {
	err = o.withFile(path, func(l *loader, c *formats.Contents) (err error) {
		d, err = l.dataset(c)
		return err
	})
	if errors.Is(err, formats.ErrNotLinked) {
		return o.delegate(path, nil)
	}
	if err != nil {
		return nil, err
	}
	d.Name = filepath.Base(path)
	return d, nil
}

// Read is [Options.Load] for a stream, which it first reads into memory.
func (o Options) Read(r io.Reader) (*mlgo.Dataset, error) {
	l, err := newLoader(o, "")
	if err != nil {
		return nil, err
	}
	var d *mlgo.Dataset
	c, err := l.openStream(r)
	if err == nil {
		d, err = l.dataset(c)
	}
	if errors.Is(err, formats.ErrNotLinked) {
		return o.delegate("", l.stream)
	}
	return d, err
}

// A loader is the reading of one file.
type loader struct {
	Options
	path    string
	formats formats.Options
	notes   []string
	stream  []byte // The content, if it was read into memory.
}

func newLoader(o Options, path string) (*loader, error) {
	f, err := o.formats()
	return &loader{Options: o, path: path, formats: f}, err
}

func (l *loader) note(format string, args ...any) {
	l.notes = append(l.notes, fmt.Sprintf(format, args...))
}

// withFile decodes a file for use, and puts its name to any error.
func (o Options) withFile(path string, use func(*loader, *formats.Contents) error) (err error) {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		path = filepath.Join(home, path[2:])
	}
	l, err := newLoader(o, path)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			err = fmt.Errorf("cannot load %s: %w", path, err)
		}
	}()
	f, err := os.Open(path)
	if full, _ := filepath.Abs(path); errors.Is(err, fs.ErrNotExist) && full != path {
		return fmt.Errorf("%w (looked for %s)", fs.ErrNotExist, full)
	}
	if err != nil {
		return errors.Unwrap(err)
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	info, err := f.Stat()
	var c *formats.Contents
	switch {
	case err != nil:
	case info.IsDir():
		err = errors.New("it is a folder: name a file in it")
	case info.Mode().IsRegular():
		c, err = formats.Open(io.NewSectionReader(f, 0, info.Size()), l.formats)
	default:
		c, err = l.openStream(f)
	}
	if err != nil {
		return err
	}
	return use(l, c)
}

func (l *loader) openStream(r io.Reader) (*formats.Contents, error) {
	limit := 1<<20 + 4*int64(l.formats.MaxValues)
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if err != nil {
		return nil, err
	}
	if int64(len(data)) > limit {
		return nil, fmt.Errorf("the stream is over the limit of %d bytes: %w", limit, formats.ErrLimit)
	}
	l.stream = data
	return formats.Open(io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), l.formats)
}

func (l *loader) dataset(c *formats.Contents) (d *mlgo.Dataset, err error) {
	l.notes = append([]string{"Read as " + c.Format + "."}, c.Notes...)
	switch {
	case c.Table != nil:
		d, err = l.fromTable(c.Table)
	case c.Sparse != nil:
		d, err = l.fromSparse(c.Sparse)
	default:
		d, err = l.fromArrays(c)
	}
	if err == nil && l.LabelFile != "" {
		err = l.addLabelFile(d)
	}
	if err == nil {
		d, err = l.finishLabels(d)
	}
	if err == nil && l.Like != nil {
		d, err = d.Align(*l.Like)
	}
	if err != nil { // A wrong decision is often the real cause.
		return nil, fmt.Errorf("%w\nWhat was decided: %s", err, strings.Join(l.notes, " "))
	}
	l.noteLookalikes(d.Classes())
	d.Notes = []string{strings.Join(l.notes, " ")}
	return d, nil
}
