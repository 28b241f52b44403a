package runner

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gonbml/gonb-ml/internal/app/ipynb"
	. "github.com/gonbml/gonb-ml/internal/testenv"
)

const quick = "%noautoget\n%goflags -ldflags=\"-s -w\" -tags=minimal\n"

func run(ctx context.Context, t *testing.T, o Options, sources ...string) (*ipynb.Notebook, error) {
	t.Helper()
	if testing.Short() {
		t.Skip("skipped: it builds cells")
	}
	n := ipynb.OfCode(sources...)
	o.Dir = t.TempDir()
	o.Home, o.Library = o.Dir, Must(filepath.Abs(Root()))
	return n, Run(ctx, n, o)
}

func textOf(c *ipynb.Cell) (text string) {
	for _, o := range c.Outputs {
		text += string(o.Text) + o.Data.Get("text/plain")
	}
	return text
}

// The notebooks' tests run the same file on the real kernel, where there is one.
func TestCellRules(t *testing.T) {
	want := Must(ipynb.Parse(Must(os.ReadFile("testdata/rules.ipynb"))))
	var sources []string
	for _, c := range want.Cells {
		sources = append(sources, string(c.Source))
	}
	if err := ipynb.Compare(want, Must(run(t.Context(), t, Options{}, sources...))); err != nil {
		t.Error(err)
	}
}

func TestFailuresNameTheCellAndLine(t *testing.T) {
	for want, cells := range map[string][]string{
		"cell 2, line 4: undefined: nope":                {"var a = 1", "!true\n%%\n\nfmt.Println(a, nope)"},
		"cell 1, line 3: expected":                       {"%%\nx := 1\nfor ; {"},
		"cell 1, line 2: cannot use":                     {"func f() int { return 1 }\nvar n int = f()", "func f() string { return \"\" }"},
		"cell 1, line 2: no required module":             {"%noautoget\nimport \"example.invalid/x\"\n%%\nx.F()"},
		"main.f(...)\n\tcell 1, line 2":                  {"func f() {\n\tpanic(1)\n}", "%%\nf()"},
		"cell 1 failed: exit status 3":                   {"%%\nos.Exit(3)"},
		"does not support the GoNB command %wasm":        {"%wasm"},
		"does not support the GoNB command %%writefile:": {"%%writefile a.txt\nhello"},
	} {
		n, err := run(t.Context(), t, Options{}, append(cells, "!echo later")...)
		if WantError(t, err, want); len(n.Cells[len(cells)].Outputs) != 0 {
			t.Errorf("%s: a later cell ran", want)
		}
	}
}

func TestMustPrintsOneMessage(t *testing.T) {
	n, err := run(t.Context(), t, Options{}, quick, "%%\nnb.Show(\"before\")\nnb.Must(datasets.OR().Head(0))")
	const message = "cannot take the first 0 rows: take at least 1"
	if got := textOf(n.Cells[1]); got != "beforeError: "+message+"\n" || err == nil || err.Error() != "cell 2 failed: "+message {
		t.Errorf("got %q and %v", got, err)
	}
}

func TestDisplaysAndTextStayInOrder(t *testing.T) {
	n := Must(run(t.Context(), t, Options{}, quick, "%%\nfor i := range 200 {\nfmt.Print(i, \" \")\nnb.Show(-i)\n}"))
	want := ""
	for i := range 200 {
		want += fmt.Sprint(i, " ", -i)
	}
	if got := textOf(n.Cells[1]); got != want {
		t.Errorf("got %s", got)
	}
}

func TestAnInterruptKeepsTheCurveSoFar(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	n, err := run(ctx, t, Options{OnProgress: func(string, float64) { interrupt() }}, quick,
		"%%\nnb.Must(perceptron.Online{Epochs: 1e9, OnEpoch: nb.Live(plotting.ErrorCurve)}.Fit(nb.Context(), datasets.MadeUpDiabetes()))")
	WantError(t, err, "interrupted")
	WantError(t, errors.New(textOf(n.Cells[1])), "Stopped after", "of 1000000000 epochs. Error rate over", "training was stopped")
}

func TestParams(t *testing.T) {
	n := ipynb.OfCode("var ignored = 1", "var (\n\tσ, eta = -1.5, 1.0 // Two.\n\tc float64 = 1\n\tfile = `x`\n\tlist = []int{1}\n)\nconst on, n = true, 3\n%%\nvar local = 1")
	n.Cells[1].Metadata["tags"] = []any{"parameters"}
	for i, value := range []string{"1e-3", "2", "0.5", "a\"\n%%\\", "false", "-4"} {
		Must(0, Params(n)[i].Set(value))
	}
	want := "[σ (float64, now 0.001) eta (float64, now 2.0) c (float64, now 0.5) file (string, now \"a\\\"\\n%%\\\\\") on (bool, now false) n (int, now -4)]"
	if got := fmt.Sprint(Params(n)); got != want || !strings.Contains(string(n.Cells[1].Source), "2.0 // Two.") {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	WantError(t, Params(n)[5].Set("1.5"), "n takes a whole number")
	WantError(t, Params(n)[0].Set("NaN"), "σ takes a number")
}
