package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gonbml/gonb-ml/internal/app/ipynb"
	"github.com/gonbml/gonb-ml/internal/app/paths"
	"github.com/gonbml/gonb-ml/internal/app/report"
	"github.com/gonbml/gonb-ml/internal/app/runner"
	"github.com/gonbml/gonb-ml/internal/app/workspace"
	"github.com/gonbml/gonb-ml/internal/compute/work"
	"github.com/gonbml/gonb-ml/notebooks"
)

// A Batch is some notebooks and the folder for their report.
type Batch struct {
	// Check makes outputs that differ from the stored ones a failure. InPlace
	// writes each notebook that ran to its end back to its file.
	Check, InPlace bool
	// These, if set, may be called concurrently.
	OnCell     func()
	OnProgress func(task string, fraction float64)
	OnNotebook func(name string, failure error)

	out  string
	jobs []*job
}

type job struct {
	report.Entry
	path   string // Absolute, or empty for a bundled notebook.
	stored *ipynb.Notebook
}

func bundled(pattern string) []string {
	names, _ := fs.Glob(notebooks.Files, pattern+".ipynb") // The pattern is ours.
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ".ipynb")
	}
	return names
}

// Open reads notebooks by path or bundled name, or for none all the tutorials.
func Open(names []string, out string) (*Batch, error) {
	if len(names) == 0 {
		names = bundled("[0-9]*")
	}
	b := &Batch{out: out}
	for _, name := range names {
		j, err := open(name)
		if err != nil {
			return nil, fmt.Errorf("cannot run %s: %w", name, err)
		}
		if strings.EqualFold(j.Name, "index") || slices.ContainsFunc(b.jobs, func(other *job) bool { return strings.EqualFold(other.Name, j.Name) }) {
			return nil, fmt.Errorf("cannot run %s: the report has another page named %s.html", name, j.Name)
		}
		b.jobs = append(b.jobs, j)
	}
	return b, nil
}

func open(name string) (*job, error) {
	j := &job{Entry: report.Entry{Name: strings.TrimSuffix(filepath.Base(name), ".ipynb")}}
	file, err := os.ReadFile(name)
	switch {
	case err == nil:
		j.path, err = filepath.Abs(name)
	case name == filepath.Base(name) && slices.Contains(bundled("*"), j.Name):
		file, err = notebooks.Files.ReadFile(j.Name + ".ipynb")
	case errors.Is(err, fs.ErrNotExist):
		err = fmt.Errorf("there is no such file, and the bundled notebooks are %s", strings.Join(bundled("*"), ", "))
	}
	if err == nil {
		j.stored, err = ipynb.Parse(file)
	}
	if err != nil {
		return nil, err
	}
	if kernel, _ := j.stored.Metadata["kernelspec"].(map[string]any); kernel["language"] != nil && kernel["language"] != "go" {
		return nil, fmt.Errorf("its language is %v, not Go", kernel["language"])
	}
	j.Notebook, err = ipynb.Parse(file)
	return j, err
}

// Cells returns the number of code cells.
func (b *Batch) Cells() (n int) {
	for _, j := range b.jobs {
		for _, c := range j.Notebook.Cells {
			if c.Type == "code" {
				n++
			}
		}
	}
	return n
}

// Set gives parameters their values, from NAME=VALUE, in each notebook that has them.
func (b *Batch) Set(assignments []string) error {
	listing := "\nThe parameters are:"
	for _, j := range b.jobs {
		var params []string
		for _, p := range runner.Params(j.Notebook) {
			params = append(params, p.String())
		}
		if params == nil {
			params = []string{"none, as no cell tagged parameters declares any"}
		}
		listing += fmt.Sprintf("\n  %s: %s", j.Name, strings.Join(params, ", "))
	}
	for _, assignment := range assignments {
		if err := b.set(assignment); err != nil {
			return fmt.Errorf("%w%s", err, listing)
		}
	}
	return nil
}

func (b *Batch) set(assignment string) error {
	name, value, ok := strings.Cut(assignment, "=")
	if !ok {
		return fmt.Errorf("-p %s has no value: write -p NAME=VALUE", assignment)
	}
	err := fmt.Errorf("there is no parameter %q", name)
	for _, j := range b.jobs {
		params := runner.Params(j.Notebook)
		at := slices.IndexFunc(params, func(p runner.Param) bool { return p.Name == name })
		if at < 0 {
			continue
		}
		// Cells run in their notebook's folder, and the user typed the path in theirs.
		value := value
		if full, _ := filepath.Abs(value); j.path != "" && strings.HasSuffix(strings.ToLower(name), "file") && isFile(value) && !paths.Same(".", filepath.Dir(j.path)) {
			value = full
		}
		if err = params[at].Set(value); err != nil {
			return err
		}
	}
	return err
}

// Run executes the notebooks side by side. Failures are those of notebooks,
// which the report shows. Err is what kept the report from being written.
func (b *Batch) Run(ctx context.Context) (failures, err error) {
	if err := b.prepareOutput(); err != nil {
		return nil, err
	}
	failed := make([]error, len(b.jobs))
	const atOnce = 3 // Each takes memory, and can use all the cores.
	err = work.For(context.WithoutCancel(ctx), min(atOnce, work.Cores()), len(b.jobs), func(_, i int) error {
		j := b.jobs[i]
		o, err := j.place()
		if err != nil {
			return err
		}
		o.OnCell, o.OnProgress = b.OnCell, b.OnProgress
		if err = runner.Run(ctx, j.Notebook, o); err == nil && b.Check {
			if err = ipynb.Compare(j.stored, j.Notebook); err != nil {
				err = fmt.Errorf("the stored outputs are stale:\n%w", err)
			}
		}
		if err == nil && b.InPlace {
			err = writeNotebook(j.path, j.Notebook)
		}
		if b.OnNotebook != nil {
			b.OnNotebook(j.Name, err)
		}
		if err != nil {
			failed[i] = fmt.Errorf("%s: %w", j.Name, err)
		}
		return nil
	})
	switch {
	case ctx.Err() != nil:
		return nil, errors.New("interrupted, so no report was written")
	case errors.Is(errors.Join(failed...), runner.ErrSetUp):
		return nil, cmp.Or(failed...)
	case err != nil:
		return nil, err
	}
	return errors.Join(failed...), b.writeReport()
}

// place runs a bundled notebook in the user's folder, and any other in its own.
// The library is that of the notebook's workspace, or else this program's.
func (j *job) place() (o runner.Options, err error) {
	if j.path != "" {
		o.Dir, o.Home = filepath.Dir(j.path), filepath.Dir(j.path)
		o.Library = workspace.Find(o.Home)
	}
	if o.Library == "" {
		o.Library, err = workspace.Cached()
	}
	if j.path == "" && err == nil {
		o.Home = filepath.Join(o.Library, "notebooks")
		o.Dir, err = os.Getwd()
	}
	return o, err
}
