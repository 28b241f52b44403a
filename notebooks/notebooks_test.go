package notebooks_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gonbml/gonb-ml/internal/app/batch"
	"github.com/gonbml/gonb-ml/internal/app/ipynb"
	. "github.com/gonbml/gonb-ml/internal/testenv"
	"github.com/gonbml/gonb-ml/mlgo/datasets"
	"github.com/gonbml/gonb-ml/notebooks"
)

var names = Must(fs.Glob(notebooks.Files, "*.ipynb"))

func stored(name string) *ipynb.Notebook {
	return Must(ipynb.Parse(Must(notebooks.Files.ReadFile(name))))
}

func needMNIST(t *testing.T) {
	if testing.Short() {
		t.Skip("skipped: it runs notebooks")
	}
	if _, err := datasets.MNIST(t.Context(), 1); err != nil {
		Missing(t, "mnist", err)
	}
}

// run executes notebooks as mlgo run does, and returns the folder of the report.
func run(t *testing.T, check bool, params []string, names ...string) string {
	out := t.TempDir()
	b := Must(batch.Open(names, out))
	b.Check = check
	Must(0, b.Set(params))
	if failures := Must(b.Run(t.Context())); failures != nil {
		t.Fatalf("%v\nTo store new outputs: go run ./cmd/mlgo run --in-place notebooks/*.ipynb", failures)
	}
	return out
}

func TestStoredOutputsAreFresh(t *testing.T) {
	if testing.Short() {
		t.Skip("skipped: it runs notebooks")
	}
	t.Run("without MNIST", func(t *testing.T) { run(t, true, nil, "01_or", "02_pima", "05_playground", "your_data") })
	t.Run("with MNIST", func(t *testing.T) {
		needMNIST(t)
		run(t, true, nil, "03_mnist", "04_laplace_svm")
	})
}

func TestNotebooksAreSmall(t *testing.T) {
	for _, name := range names {
		if size := len(Must(notebooks.Files.ReadFile(name))); size >= 1_500_000 {
			t.Errorf("%s has %d bytes", name, size)
		}
	}
}

func textOf(n *ipynb.Notebook) (text string) {
	for _, c := range n.Cells {
		for _, o := range c.Outputs {
			text += string(o.Text) + o.Data.Get("text/plain") + "\n"
		}
	}
	return text
}

func wantText(t *testing.T, n *ipynb.Notebook, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(strings.Join(strings.Fields(textOf(n)), " "), part) {
			t.Errorf("%s does not show %q", n.Title(), part)
		}
	}
}

// The values are the articles', NumPy's and scikit-learn's.
func TestNotebooksShowTheRightValues(t *testing.T) {
	wantText(t, stored("01_or.ipynb"), "(0, 0, 1, 2, 1, 1, 0, 3, 1, 1, 1) (0, 0, 1, 2, 1, 1, 0, 3, 1, 1, 1)", "agrees: true")
	wantText(t, stored("02_pima.ipynb"), "(768, 9)", "Not comparable: these rows are made up", "agrees: true")
	wantText(t, stored("03_mnist.ipynb"), "Our mistakes: [6393 5342]", "4423 in epoch 20", "agree: true")
	wantText(t, stored("04_laplace_svm.ipynb"), "MNIST 0.537 0.922 0.937", "digits 0.925 0.939 0.192 0.947", "wine 1.000 0.722 0.417 0.722",
		"163 train, 40 test, accuracy 0.700", "mended agrees with the library: true laplace agrees with the library: true")
	for _, line := range strings.Split(textOf(stored("01_or.ipynb")), "\n") {
		if strings.HasPrefix(line, "result =") || strings.HasPrefix(line, "dataset =") {
			if article := string(Must(os.ReadFile(Shared(t, "articles/perceptron.txt")))); !strings.Contains(article, line+"\n") {
				t.Errorf("the article's trace has no line %q", line)
			}
		}
	}
}

func TestOtherSettingsAndFiles(t *testing.T) {
	if testing.Short() {
		t.Skip("skipped: it runs notebooks")
	}
	result := func(dir, name string) *ipynb.Notebook {
		return Must(ipynb.Parse(Must(os.ReadFile(filepath.Join(dir, name+".ipynb")))))
	}
	data := filepath.Join(Root(), "mlgo", "datasets", "data")
	out := run(t, false, []string{"eta=0.3", "epochs=2", "file=" + filepath.Join(data, "made_up_diabetes.csv")}, "01_or", "02_pima")
	wantText(t, result(out, "01_or"), "Not comparable", "agrees: true")
	wantText(t, result(out, "02_pima"), "Not comparable: the article has 768 rows", "of the 60 seeds", "agrees: true")
	out = run(t, false, []string{"rows=300", "epochs=3", "kernelName=poly", "file=" + filepath.Join(data, "digits.csv")}, "03_mnist", "04_laplace_svm")
	wantText(t, result(out, "03_mnist"), "data (300, 64)", "agree: true")
	wantText(t, result(out, "04_laplace_svm"), "Accuracy 0.947", "digits.csv 0.925 0.939 0.192 0.947")
}
