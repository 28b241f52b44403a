package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/gonbml/gonb-ml/internal/app/ipynb"
)

// Options say where a notebook runs.
type Options struct {
	// Dir is the cells' working folder, and Home is the notebook's, which they
	// see as $GONB_DIR. Library is the module that they import. All are absolute.
	Dir, Home, Library string
	// OnCell, if set, is called after each code cell.
	OnCell func()
	// OnProgress, if set, hears of long work within a cell.
	OnProgress func(task string, fraction float64)
}

// ErrSetUp is wrapped by the error of a run that got to no cell.
var ErrSetUp = errors.New("cannot build cells")

// A session is what cells pass on to later ones.
type session struct {
	Options
	build   string // The folder of the cells' module.
	memory  memory
	env     []string
	goFlags []string
	autoGet bool
}

// Run replaces the outputs of n. It stops at the first cell that fails, whose
// output then ends with the error. Cells are numbered as Jupyter does after Run All.
func Run(ctx context.Context, n *ipynb.Notebook, o Options) (err error) {
	if _, err := exec.LookPath("go"); err != nil {
		return fmt.Errorf("%w: the go command is not on the PATH, see https://go.dev/doc/install", ErrSetUp)
	}
	s := &session{Options: o, autoGet: true, memory: memory{}}
	if s.build, err = os.MkdirTemp("", "mlgo-cells-"); err != nil {
		return fmt.Errorf("%w: %w", ErrSetUp, err)
	}
	defer func() { err = errors.Join(err, os.RemoveAll(s.build)) }()
	s.env = append(os.Environ(), "GONB_DIR="+o.Home, "GONB_TMP_DIR="+s.build, "MLGO_BATCH=1", "GOWORK=")
	for _, args := range [][]string{{"mod", "init", "cells"}, {"work", "init", ".", o.Library}} {
		if out, err := s.goCommand(ctx, args...); err != nil {
			return fmt.Errorf("%w: %s", ErrSetUp, cmp.Or(out, err.Error()))
		}
	}
	number := 0
	for _, c := range n.Cells {
		if c.Type != "code" {
			continue
		}
		number++
		c.Outputs, c.Count = []ipynb.Output{}, ipynb.Count("null")
		switch {
		case err != nil:
		case c.HasTag(ipynb.SkipTag):
			c.Print("stdout", "Skipped: this cell is tagged "+ipynb.SkipTag+". Run it in JupyterLab.\n")
		default:
			c.Count = ipynb.Count(strconv.Itoa(number))
			err = s.runCell(ctx, c, number)
		}
		if o.OnCell != nil {
			o.OnCell()
		}
	}
	return err
}

func (s *session) runCell(ctx context.Context, c *ipynb.Cell, number int) error {
	err := s.execute(ctx, c, number)
	if ctx.Err() != nil {
		err = errors.New("interrupted")
	}
	if err == nil {
		return nil
	}
	c.Outputs = append(c.Outputs, ipynb.Output{Type: "error", ErrorName: "ERROR", Error: err.Error(), Traceback: []string{err.Error()}})
	if _, exited := errors.AsType[*exec.ExitError](err); exited { // The program has said why.
		for _, o := range c.Outputs {
			if o.Stream == "stderr" {
				err = errors.New(strings.TrimPrefix(strings.TrimSpace(string(o.Text)), "Error: "))
			}
		}
	}
	return fmt.Errorf("cell %d failed: %s", number, placed(err.Error()))
}

func (s *session) execute(ctx context.Context, c *ipynb.Cell, number int) error {
	parts := split(string(c.Source))
	for _, command := range parts.commands {
		if err := s.command(ctx, c, &parts, command); err != nil {
			return err
		}
	}
	if strings.TrimSpace(parts.code) == "" {
		return nil
	}
	memory, main, err := s.memory.with(parts.code, number)
	if err == nil {
		err = s.compile(ctx, memory, main)
	}
	if err != nil {
		return errors.New(placed(err.Error()))
	}
	s.memory = memory
	if main == "" && !memory.runsAtStart() {
		return nil
	}
	return s.capture(ctx, c, s.Dir, filepath.Join(s.build, "cell"), parts.args...)
}

var missingPackage = regexp.MustCompile(`no required module provides package ([^\s;:]+)`)

func (s *session) compile(ctx context.Context, m memory, main string) error {
	path := filepath.Join(s.build, "main.go")
	program, err := m.program(path, main)
	if err == nil {
		err = os.WriteFile(path, []byte(program), 0o666)
	}
	if err != nil {
		return err
	}
	build := append([]string{"build", "-o", "cell"}, s.goFlags...)
	out, err := s.goCommand(ctx, build...)
	if missing := missingPackage.FindAllStringSubmatch(out, -1); missing != nil && s.autoGet {
		get := []string{"get", "--"}
		for _, match := range missing {
			get = append(get, match[1])
		}
		if out, err = s.goCommand(ctx, get...); err == nil {
			out, err = s.goCommand(ctx, build...)
		}
	}
	if err != nil {
		return fmt.Errorf("it does not compile:\n%s", strings.TrimSpace(strings.TrimPrefix(out, "# cells\n")))
	}
	return nil
}

func (s *session) goCommand(ctx context.Context, args ...string) (string, error) {
	cmd := s.process(ctx, s.build, "go", args...)
	out, err := cmd.CombinedOutput()
	return string(out), err
}

var cellPosition = regexp.MustCompile(`(?m)(^\t?)?(?:\S*/)?cell-(\d+):(\d+)(?::\d+)?`)

// placed spells out the positions that the line directives give.
func placed(message string) string {
	return cellPosition.ReplaceAllString(message, "${1}cell $2, line $3")
}
