package runner

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gonbml/gonb-ml/internal/app/ipynb"
)

// parts is a cell taken apart.
type parts struct {
	commands []string
	code     string // Go, on the same lines as in the cell.
	args     []string
}

// split takes out the lines that start with % or !, wherever they are, and
// wraps what follows %% in a main function.
func split(source string) (p parts) {
	lines := strings.Split(strings.ReplaceAll(source, "\r\n", "\n"), "\n")
	inMain := false
	for i := 0; i < len(lines); i++ {
		command := strings.TrimPrefix(lines[i], "//gonb:")
		if strings.HasPrefix(command, "package ") {
			lines[i] = ""
		}
		if len(command) < 2 || command[0] != '%' && command[0] != '!' {
			continue
		}
		for lines[i] = ""; strings.HasSuffix(command, `\`) && i+1 < len(lines); lines[i] = "" {
			i++
			command = strings.TrimSuffix(command, `\`) + " " + lines[i]
		}
		p.commands = append(p.commands, command)
		if name := strings.Fields(command)[0]; name == "%%" || name == "%main" {
			lines[i], inMain = "func main() { flag.Parse();", true
		}
	}
	if p.code = strings.Join(lines, "\n"); inMain {
		p.code += "\n}"
	}
	return p
}

var word = regexp.MustCompile(`(?:"(?:\\.|[^"\\])*"|[^\s"])+`)

// words splits a command at the spaces outside double quotes, and drops the quotes.
func words(command string) []string {
	found := word.FindAllString(command, -1)
	for i, w := range found {
		found[i] = strings.NewReplacer(`\"`, `"`, `\\`, `\`, `"`, "").Replace(w)
	}
	return found
}

func (s *session) command(ctx context.Context, c *ipynb.Cell, p *parts, line string) error {
	if script, ok := strings.CutPrefix(line, "!"); ok {
		return s.shell(ctx, c, script)
	}
	name, args := words(line)[0], words(line)[1:]
	switch name {
	case "%%", "%main", "%args":
		p.args = args
	case "%autoget", "%noautoget":
		s.autoGet = name == "%autoget"
	case "%goflags":
		if len(args) > 0 {
			s.goFlags = slices.DeleteFunc(args, func(a string) bool { return a == "" })
		}
		c.Print("stdout", fmt.Sprintf("%%goflags=%q\n", s.goFlags))
	case "%env":
		if len(args) == 1 {
			args = strings.SplitN(args[0], "=", 2)
		}
		if len(args) != 2 {
			return errors.New("%env takes a name and a value")
		}
		s.env = append(s.env, args[0]+"="+args[1])
		c.Print("stdout", fmt.Sprintf("Set: %s=%q\n", args[0], args[1]))
	case "%cd":
		return s.changeDir(c, args)
	case "%rm", "%remove":
		for _, name := range args {
			s.memory.forget(name)
		}
	case "%reset":
		clear(s.memory)
	default:
		return fmt.Errorf("mlgo run does not support the GoNB command %s: run this notebook in JupyterLab, or tag the cell %s", name, ipynb.SkipTag)
	}
	return nil
}

// shell runs a script, whose failure does not fail the cell.
func (s *session) shell(ctx context.Context, c *ipynb.Cell, script string) error {
	dir := s.Dir
	if rest, ok := strings.CutPrefix(script, "*"); ok {
		dir, script = s.build, rest
	}
	err := s.capture(ctx, c, dir, "bash", "-c", script)
	if _, exited := errors.AsType[*exec.ExitError](err); exited {
		c.Print("stderr", err.Error()+"\n")
		return nil
	}
	return err
}

func (s *session) changeDir(c *ipynb.Cell, args []string) error {
	if len(args) != 1 {
		return errors.New("%cd takes one folder")
	}
	dir := args[0]
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(dir+"/", "~/") {
		dir = home + dir[1:]
	} else if !filepath.IsAbs(dir) {
		dir = filepath.Join(s.Dir, dir)
	}
	if _, err := os.Stat(dir + "/."); err != nil {
		return fmt.Errorf("%%cd: %w", err)
	}
	s.Dir, s.env = dir, append(s.env, "GONB_DIR="+dir)
	c.Print("stdout", fmt.Sprintf("Changed directory to %q\n", dir))
	return nil
}
