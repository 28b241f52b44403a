package notebooks_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gonbml/gonb-ml/internal/app/ipynb"
	. "github.com/gonbml/gonb-ml/internal/testenv"
)

// An exercise is a code cell with the tag "exercise": declarations for the reader to edit, then %% and a check
// that calls nb.Verdict. The markdown cell after it has a folded Go block, which replaces those declarations.
const exerciseTag = "exercise"

var (
	foldedAnswer = regexp.MustCompile("(?s)^<details><summary>Answer</summary>\n\n.*?```go\n(.*?)```.*</details>")
	mainMarker   = regexp.MustCompile(`(?m)^%%.*$`)
)

// splitCell returns what a code cell declares, and its main part from the %% on.
func splitCell(c *ipynb.Cell) (declarations, main string) {
	source := string(c.Source)
	marker := mainMarker.FindStringIndex(source)
	if marker == nil {
		return source, ""
	}
	return source[:marker[0]], source[marker[0]:]
}

// answerTo returns the code of the answer to the exercise in cell i.
func answerTo(t *testing.T, n *ipynb.Notebook, i int) string {
	t.Helper()
	if i+1 == len(n.Cells) {
		t.Fatal("the last cell is an exercise with no answer")
	}
	match := foldedAnswer.FindStringSubmatch(string(n.Cells[i+1].Source))
	if match == nil {
		t.Fatalf("no folded answer follows this exercise:\n%s", n.Cells[i].Source)
	}
	return match[1]
}

// solved returns a notebook of n's exercises with their answers filled in. Of the other cells it has only the
// declarations, so that the lesson's models are not trained.
func solved(t *testing.T, n *ipynb.Notebook) *ipynb.Notebook {
	t.Helper()
	solution := ipynb.OfCode()
	for i, c := range n.Cells {
		if c.Type != "code" || c.HasTag(ipynb.SkipTag) {
			continue
		}
		source, main := splitCell(c)
		if c.HasTag(exerciseTag) {
			source = answerTo(t, n, i) + "\n" + main
		}
		if strings.TrimSpace(source) == "" {
			continue
		}
		cell := *c
		cell.Source = ipynb.Text(source)
		cell.Outputs = []ipynb.Output{}
		solution.Cells = append(solution.Cells, &cell)
	}
	return solution
}

// exercisesOf returns the exercise cells of n.
func exercisesOf(n *ipynb.Notebook) []*ipynb.Cell {
	return slices.DeleteFunc(slices.Clone(n.Cells), func(c *ipynb.Cell) bool { return !c.HasTag(exerciseTag) })
}

func printedBy(c *ipynb.Cell) string {
	return textOf(&ipynb.Notebook{Cells: []*ipynb.Cell{c}})
}

func TestExercisesStartUnsolved(t *testing.T) {
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			n := stored(name)
			for i, c := range n.Cells {
				checks := c.Type == "code" && strings.Contains(string(c.Source), "nb.Verdict(")
				if checks != c.HasTag(exerciseTag) {
					t.Errorf("a cell must have both nb.Verdict and the tag %q, or neither:\n%s", exerciseTag, c.Source)
				}
				if !checks {
					continue
				}
				answerTo(t, n, i)
				if !strings.Contains(printedBy(c), "Not yet:") {
					t.Errorf("this check passes before the reader has done anything:\n%s", c.Source)
				}
			}
		})
	}
}

func TestEveryAnswerPassesItsCheck(t *testing.T) {
	folder := t.TempDir()
	var paths []string
	for _, name := range names {
		if len(exercisesOf(stored(name))) == 0 {
			continue
		}
		path := filepath.Join(folder, name)
		Must(0, os.WriteFile(path, Must(solved(t, stored(name)).Bytes()), 0o666))
		paths = append(paths, path)
	}
	if len(paths) == 0 {
		t.Fatal("no notebook has an exercise")
	}

	report := run(t, nil, paths...)
	for _, path := range paths {
		name := filepath.Base(path)
		answered := exercisesOf(resultIn(report, name))
		if want := len(exercisesOf(stored(name))); len(answered) != want {
			t.Errorf("%s: %d of its %d exercises ran", name, len(answered), want)
		}
		for _, c := range answered {
			printed := printedBy(c)
			if !strings.Contains(printed, "Right:") || strings.Contains(printed, "Not yet:") {
				t.Errorf("%s: this answer printed %q:\n%s", name, printed, c.Source)
			}
		}
	}
}
