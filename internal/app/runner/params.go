package runner

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"math"
	"strconv"
	"strings"

	"github.com/gonbml/gonb-ml/internal/app/ipynb"
)

// A Param is a variable or constant in a cell tagged "parameters", whose value is a literal.
type Param struct {
	// Name, Type and Value are as in Go. The type is int, float64, string or bool.
	Name, Type, Value string

	cell       *ipynb.Cell
	line, from int // Where the value is.
}

func (p Param) String() string { return fmt.Sprintf("%s (%s, now %s)", p.Name, p.Type, p.Value) }

// Params lists a notebook's parameters.
func Params(n *ipynb.Notebook) (params []Param) {
	for _, c := range n.Cells {
		if c.Type != "code" || !c.HasTag("parameters") {
			continue
		}
		files := token.NewFileSet()
		file, _ := parser.ParseFile(files, "", "package main\n"+split(string(c.Source)).code, 0) // Running the cell reports its errors.
		ast.Inspect(file, func(node ast.Node) bool {
			if spec, ok := node.(*ast.ValueSpec); ok && len(spec.Names) == len(spec.Values) {
				for i, value := range spec.Values {
					at := files.Position(value.Pos())
					p := Param{Name: spec.Names[i].Name, Type: typeOf(value), cell: c, line: at.Line - 2, from: at.Column - 1}
					if p.Type == "int" && spec.Type != nil && strings.HasPrefix(types.ExprString(spec.Type), "float") {
						p.Type = "float64"
					}
					if end := files.Position(value.End()); p.Type != "" && end.Line == at.Line {
						p.Value = strings.Split(string(c.Source), "\n")[p.line][p.from : end.Column-1]
						params = append(params, p)
					}
				}
			}
			_, isFunc := node.(*ast.BlockStmt)
			return !isFunc
		})
	}
	return params
}

func typeOf(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.UnaryExpr:
		return typeOf(e.X)
	case *ast.BasicLit:
		return map[token.Token]string{token.INT: "int", token.FLOAT: "float64", token.STRING: "string"}[e.Kind]
	case *ast.Ident:
		return map[string]string{"true": "bool", "false": "bool"}[e.Name]
	}
	return ""
}

// Set writes a value, as typed on a command line, into the cell. Afterwards,
// other Params of that notebook are out of date.
func (p Param) Set(value string) error {
	literal, want := strconv.Quote(value), ""
	switch p.Type {
	case "int":
		v, err := strconv.Atoi(value)
		if literal = strconv.Itoa(v); err != nil {
			want = "a whole number"
		}
	case "float64":
		v, err := strconv.ParseFloat(value, 64)
		if literal = strconv.FormatFloat(v, 'g', -1, 64); err != nil || math.IsNaN(v) || math.IsInf(v, 0) {
			want = "a number"
		} else if !strings.ContainsAny(literal, ".e") {
			literal += ".0"
		}
	case "bool":
		v, err := strconv.ParseBool(value)
		if literal = strconv.FormatBool(v); err != nil {
			want = "true or false"
		}
	}
	if want != "" {
		return fmt.Errorf("the parameter %s takes %s, not %q", p.Name, want, value)
	}
	lines := strings.Split(string(p.cell.Source), "\n")
	lines[p.line] = lines[p.line][:p.from] + literal + lines[p.line][p.from+len(p.Value):]
	p.cell.Source = ipynb.Text(strings.Join(lines, "\n"))
	return nil
}
