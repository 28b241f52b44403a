package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"reflect"
	"strings"

	"github.com/gonbml/gonb-ml/internal/app/paths"
	"github.com/gonbml/gonb-ml/mlgo"
	"github.com/gonbml/gonb-ml/mlgo/datasets"
)

// loadFlags are datasets.Options.
type loadFlags struct {
	Label          string   `placeholder:"NAME" help:"The label's column (a name, a number from 1, first or last) or variable."`
	LabelFile      string   `placeholder:"FILE" help:"A second file with the labels, for IDX and .npy."`
	NoLabel        bool     `help:"The file has no labels."`
	SkipUnlabelled bool     `help:"Leave out rows whose label is missing."`
	MaxClasses     int      `placeholder:"N" help:"Accept up to N distinct labels, even if they look continuous."`
	Drop           []string `placeholder:"COLUMN" help:"Leave out these columns."`
	Keep           []string `placeholder:"COLUMN" help:"Keep these columns, though they look like row numbers."`
	Header         bool     `help:"The table has a header."`
	NoHeader       bool     `help:"The table has no header."`
	SkipLines      int      `placeholder:"N" help:"Pass over the first N lines."`
	Separator      string   `placeholder:"CHAR" help:"The field separator: one character, or tab."`
	Decimal        string   `placeholder:"CHAR" help:"The decimal mark: a point or a comma."`
	NA             []string `name:"na" placeholder:"TEXT" help:"What stands for a missing value, in place of NA, NaN, ? and the like."`
	Encoding       string   `placeholder:"NAME" help:"The text encoding, such as gbk or windows-1252."`
	Sheet          string   `placeholder:"NAME" help:"The sheet of a workbook."`
	Features       string   `placeholder:"NAME" help:"The variable with the features, in a MAT or .npz file."`
	Samples        string   `placeholder:"rows|columns" help:"Which way an array holds its samples."`
	MaxValues      int      `placeholder:"N" help:"The most values to read (default 500 million)."`
}

// load reads a file or, where there is none of that name, a built-in data set.
func (f loadFlags) load(ctx context.Context, name string, like *mlgo.Schema) (*mlgo.Dataset, error) {
	info, errStat := os.Stat(name)
	if errStat != nil || info.IsDir() {
		if d, err := datasets.Named(ctx, name); !errors.Is(err, datasets.ErrUnknownName) {
			if err == nil && like == nil && !reflect.ValueOf(f).IsZero() {
				err = usageError{fmt.Errorf("%s is built in, so the flags for reading files do not apply to it", name)}
			}
			return d, err
		}
	}
	d, err := datasets.Options{
		Label: f.Label, LabelFile: f.LabelFile, NoLabel: f.NoLabel, SkipUnlabelled: f.SkipUnlabelled, MaxClasses: f.MaxClasses,
		Drop: f.Drop, Keep: f.Keep, Header: f.Header, NoHeader: f.NoHeader, SkipLines: f.SkipLines,
		Separator: f.Separator, Decimal: f.Decimal, NA: f.NA, Encoding: f.Encoding, Sheet: f.Sheet,
		Features: f.Features, Samples: f.Samples, MaxValues: f.MaxValues, Like: like,
	}.Load(name)
	if errors.Is(err, fs.ErrNotExist) && errStat != nil && !strings.ContainsAny(name, "./") {
		err = fmt.Errorf("%w\nThe built-in data sets are: %s", err, strings.Join(datasets.Names(), ", "))
	}
	return d, err
}

// loadNoting also says what the loader decided.
func (f loadFlags) loadNoting(ctx context.Context, name string, like *mlgo.Schema) (*mlgo.Dataset, error) {
	d, err := f.load(ctx, name, like)
	if err == nil {
		say("%v", mlgo.Table{Title: d.Table().Title, Notes: d.Notes})
	}
	return d, err
}

// notOnto refuses an output that is one of the inputs.
func notOnto(output string, inputs ...string) error {
	for _, input := range inputs {
		if paths.Same(output, input) {
			return fmt.Errorf("writing %s would overwrite the input: name another file", output)
		}
	}
	return nil
}
