package runner

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/imports"

	"github.com/gonbml/gonb-ml/internal/app/workspace"
)

// memory holds the top-level declarations of the cells so far, by name. One
// that declares several names is under each.
type memory map[string]*declaration

type declaration struct {
	kind token.Token // IMPORT, CONST, TYPE, VAR or FUNC.
	text string      // With a line directive that names its cell.
	runs bool        // Whether it runs code when any cell starts.
}

func (m memory) forget(name string) {
	old := m[name]
	maps.DeleteFunc(m, func(_ string, d *declaration) bool { return d == old })
}

func (m memory) add(d *declaration, names ...string) {
	for _, name := range names {
		m.forget(name)
	}
	for _, name := range names {
		if name == "_" || name == "." {
			name += d.text
		}
		m[name] = d
	}
}

func (m memory) runsAtStart() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(m)), func(d *declaration) bool { return d.runs })
}

// with returns the memory with a cell's declarations added, and the cell's main function, if any.
func (m memory) with(code string, cell int) (_ memory, main string, err error) {
	source := fmt.Sprintf("package main\n//line cell-%d:1\n%s", cell, code)
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", source, parser.SkipObjectResolution)
	if err != nil {
		return nil, "", fmt.Errorf("it does not compile:\n%w", err)
	}
	quote := func(prefix string, from, to token.Pos) string {
		return fmt.Sprintf("//line cell-%d:%d\n%s%s\n", cell, files.Position(from).Line, prefix, source[files.Position(from).Offset:files.Position(to).Offset])
	}
	m = maps.Clone(m)
	for _, decl := range file.Decls {
		switch d := decl.(type) {
		case *ast.FuncDecl:
			name, text := d.Name.Name, quote("", d.Pos(), d.End())
			switch {
			case d.Recv != nil && len(d.Recv.List) > 0:
				receiver, _, _ := strings.Cut(strings.TrimPrefix(types.ExprString(d.Recv.List[0].Type), "*"), "[")
				m.add(&declaration{kind: token.FUNC, text: text}, receiver+"."+name)
			case name == "main" && main == "":
				main = text
			case name == "main":
				main += text // For the compiler to report.
			case name == "init" || strings.HasPrefix(name, "init_"):
				m.add(&declaration{token.FUNC, quote("func init", d.Name.End(), d.End()), true}, name)
			default:
				m.add(&declaration{kind: token.FUNC, text: text}, name)
			}
		case *ast.GenDecl:
			if d.Tok == token.CONST && countsUp(d) {
				m.add(&declaration{kind: d.Tok, text: quote("", d.Pos(), d.End())}, namesIn(d.Specs...)...)
				continue
			}
			for _, spec := range d.Specs {
				m.add(&declaration{d.Tok, quote(d.Tok.String()+" ", spec.Pos(), spec.End()), d.Tok == token.VAR}, namesIn(spec)...)
			}
		}
	}
	return m, main, nil
}

// countsUp reports a block of constants that depend on their places in it.
func countsUp(d *ast.GenDecl) (found bool) {
	ast.Inspect(d, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			found = found || n.Name == "iota"
		case *ast.ValueSpec:
			found = found || n.Values == nil
		}
		return !found
	})
	return found
}

func namesIn(specs ...ast.Spec) (names []string) {
	for _, spec := range specs {
		switch s := spec.(type) {
		case *ast.ValueSpec:
			for _, name := range s.Names {
				names = append(names, name.Name)
			}
		case *ast.TypeSpec:
			names = append(names, s.Name.Name)
		case *ast.ImportSpec:
			names = append(names, importName(s))
		}
	}
	return names
}

func importName(s *ast.ImportSpec) string {
	if s.Name != nil {
		return s.Name.Name
	}
	importPath, _ := strconv.Unquote(s.Path.Value) // The parser has checked it.
	if base := path.Base(importPath); len(base) > 1 && strings.Trim(base, "0123456789") == "v" {
		importPath = path.Dir(importPath)
	}
	return path.Base(importPath)
}

// usualImports are found without an import line. Goimports would find them
// too, if it looked in the cells' module rather than in ours.
var usualImports = []string{
	"flag", "fmt", "gonum.org/v1/gonum/mat", "gonum.org/v1/gonum/floats", "gonum.org/v1/gonum/stat", "gonum.org/v1/plot/plotter",
	workspace.Module + "/mlgo", workspace.Module + "/mlgo/datasets", workspace.Module + "/mlgo/kernel", workspace.Module + "/mlgo/nb",
	workspace.Module + "/mlgo/perceptron", workspace.Module + "/mlgo/svm", workspace.Module + "/mlgo/tune", workspace.Module + "/plotting",
}

// program returns the source of a cell's process, with the imports that it needs.
func (m memory) program(filename, main string) (string, error) {
	var header, body strings.Builder
	for _, p := range usualImports {
		if m[path.Base(p)] == nil {
			fmt.Fprintf(&header, "import %q\n", p)
		}
	}
	written := map[*declaration]bool{}
	for _, name := range slices.Sorted(maps.Keys(m)) {
		switch d := m[name]; {
		case written[d]:
		case d.kind == token.IMPORT:
			_, text, _ := strings.Cut(d.text, "\n")
			header.WriteString(text)
		default:
			body.WriteString(d.text)
			written[d] = true
		}
	}
	body.WriteString(cmp.Or(main, "func main() {}\n"))

	// Only the imports are taken from goimports, as its formatting moves lines.
	fixed, err := imports.Process(filename, []byte("package main\n"+header.String()+body.String()), nil)
	if err != nil {
		return "", fmt.Errorf("it does not compile:\n%w", err)
	}
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", fixed, parser.ImportsOnly)
	if err != nil {
		return "", err
	}
	header.Reset()
	for _, spec := range file.Imports {
		line := fmt.Sprintf("import %s\n", fixed[files.Position(spec.Pos()).Offset:files.Position(spec.End()).Offset])
		if name := importName(spec); m[name] == nil && spec.Name == nil {
			m[name] = &declaration{kind: token.IMPORT, text: "\n" + line}
		} else if m[name] != nil && m[name].kind == token.IMPORT {
			line = m[name].text
		}
		header.WriteString(line)
	}
	return "package main\n" + header.String() + body.String(), nil
}
