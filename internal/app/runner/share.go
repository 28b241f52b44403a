package runner

import (
	"context"
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"

	"github.com/gonbml/gonb-ml/internal/app/ipynb"
)

// Most of a cell's time goes to the go command and the linker. So cells share
// one executable where none of them could tell: they have the same variables
// and link the same packages, and what a later one declares means nothing to an
// earlier one. Each still runs as a process of its own.

// cellVariable tells a shared executable which cell to be.
const cellVariable = "MLGO_CELL"

// plan composes the programs of the cells that follow the first, for as long
// as they only add to it.
func (s *session) plan(first *program, later []*cell) {
	s.planned = map[int]*program{}
	s.alone = false
	mentioned := maps.Clone(first.source.mentions)
	last := first
	for _, c := range later {
		if c.HasTag(ipynb.SkipTag) {
			continue
		}
		if c.changesSession() || c.HasTag(ipynb.RaisesTag) {
			return
		}
		if !c.hasGo {
			continue
		}
		next, declarations, err := s.programOf(c, last.memory)
		if err != nil || !onlyAdds(declarations, last.memory, mentioned) {
			return
		}
		s.planned[c.number] = next
		maps.Copy(mentioned, next.source.mentions)
		last = next
	}
}

// onlyAdds reports whether the declarations would change nothing for the earlier cells, had they been there.
func onlyAdds(declarations []*declaration, earlier memory, mentioned map[string]bool) bool {
	isNewType := func(name string) bool {
		return slices.ContainsFunc(declarations, func(d *declaration) bool { return d.key == key{token.TYPE, name} })
	}
	for _, d := range declarations {
		if receiver, _, isMethod := strings.Cut(d.name, "~"); isMethod && isNewType(receiver) && earlier[d.key] == nil {
			continue
		}
		switch {
		case earlier[d.key] != nil: // It replaces one.
			return false
		case d.kind == token.VAR || d.declares == "": // It runs at the start, or is a method of an earlier type.
			return false
		case mentioned[d.declares] || d.declares == ".": // It gives a name another meaning.
			return false
		}
	}
	return true
}

// buildShared gives one executable to p and to the planned programs that link the same packages.
// If that does not compile, the cells are left to be built one by one, which names the cell at fault.
func (s *session) buildShared(ctx context.Context, p *program) {
	if len(s.planned) == 0 || s.alone {
		return
	}
	group, err := s.groupOf(ctx, p)
	if err == nil && len(group) > 1 {
		err = s.buildGroup(ctx, group)
	}
	s.alone = err != nil
}

func (s *session) groupOf(ctx context.Context, p *program) ([]*program, error) {
	imports := slices.Clone(p.source.imports)
	for _, other := range s.planned {
		imports = append(imports, other.source.imports...)
	}
	if err := s.findLinks(ctx, imports); err != nil {
		return nil, err
	}
	group := []*program{p}
	for _, number := range slices.Sorted(maps.Keys(s.planned)) {
		if other := s.planned[number]; maps.Equal(s.linkedBy(p), s.linkedBy(other)) {
			group = append(group, other)
		}
	}
	return group, nil
}

func (s *session) buildGroup(ctx context.Context, group []*program) error {
	var mains, cases strings.Builder
	for _, p := range group {
		name := fmt.Sprintf("mainOfCell%d", p.cell)
		mains.WriteString(p.main.named(name))
		fmt.Fprintf(&cases, "case \"%d\": %s()\n", p.cell, name)
	}
	fmt.Fprintf(&mains, "//line mlgo-run:1\nfunc main() {\nswitch mlgoOS.Getenv(%q) {\n%s}\n}\n", cellVariable, &cases)
	importOS := &declaration{key: key{token.IMPORT, "mlgoOS"}, text: "\nimport mlgoOS \"os\"\n"}
	all := group[len(group)-1].memory.with([]*declaration{importOS})

	src, err := s.compose(all, mains.String())
	if err != nil {
		return err
	}
	executable, err := s.build(ctx, src, fmt.Sprintf("cells-from-%d", group[0].cell))
	for _, p := range group {
		p.executable = executable
	}
	return err
}

// findLinks asks the go command what each package links in, where that is not yet known.
func (s *session) findLinks(ctx context.Context, packages []string) error {
	packages = slices.DeleteFunc(packages, func(name string) bool { return s.links[name] != nil })
	if len(packages) == 0 {
		return nil
	}
	list := []string{"list", "-f", `{{.ImportPath}} {{join .Deps " "}}`}
	answer, err := s.goCommand(ctx, slices.Concat(list, s.goFlags, []string{"--"}, packages)...)
	for line := range strings.Lines(answer) {
		names := strings.Fields(line)
		s.links[names[0]] = names
	}
	return err
}

func (s *session) linkedBy(p *program) map[string]bool {
	linked := map[string]bool{}
	for _, imported := range p.source.imports {
		for _, name := range s.links[imported] {
			linked[name] = true
		}
	}
	return linked
}
