package plotting

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/gonbml/gonb-ml/internal/notebook/viewport"
	. "github.com/gonbml/gonb-ml/internal/testenv"
	"github.com/gonbml/gonb-ml/mlgo"
	"github.com/gonbml/gonb-ml/mlgo/datasets"
)

func TestPrincipalViewAgreesWithAFullSVD(t *testing.T) {
	for _, d := range []*mlgo.Dataset{datasets.Iris(), datasets.Digits(), datasets.BreastCancer()} {
		var exact stat.PC
		if !exact.PrincipalComponents(d.X, nil) {
			t.Fatal("no SVD")
		}
		view := Must(principalView(d))
		for j, want := range exact.VarsTo(nil)[:2] {
			if got := stat.Variance(mat.Col(nil, j, view.X), nil); math.Abs(got-want) > 1e-6*want {
				t.Errorf("%s: component %d has the variance %v, want %v", d.Name, j, got, want)
			}
		}
	}
}

func TestContourOfACircle(t *testing.T) {
	w := gridOver(viewport.Window{Left: -2, Right: 2, Bottom: -2, Top: 2}, false)
	corners := w.corners()
	var radii []float64
	for i := range corners.RawMatrix().Rows {
		radii = append(radii, math.Hypot(corners.At(i, 0), corners.At(i, 1)))
	}
	paths := w.contours(radii, 1.01)
	if len(paths) != 1 || paths[0][0] != paths[0][len(paths[0])-1] {
		t.Fatalf("got %d paths, want one loop", len(paths))
	}
	for _, p := range paths[0] {
		if r := math.Hypot(p.x, p.y); math.Abs(r-1.01) > 1e-3 {
			t.Fatalf("%v is at the radius %v", p, r)
		}
	}
}

// By hand, 1, 2, 3 and 1, 3, 2 have a covariance of ½ and variances of 1.
func TestCorrelationSkipsGapsAndConstants(t *testing.T) {
	d := Must(mlgo.NewDataset([][]float64{{1, 1, 7}, {2, 3, 7}, {3, 2, 7}, {9, math.NaN(), 7}}, nil))
	if got := correlation(d, 0, 1); math.Abs(got-0.5) > 1e-12 || !math.IsNaN(correlation(d, 0, 2)) {
		t.Errorf("got %v and %v, want 0.5 and NaN", got, correlation(d, 0, 2))
	}
}

func TestEveryClassCanBeTold(t *testing.T) {
	var names []string
	for i := range 30 {
		names = append(names, fmt.Sprintf("a very long beginning that all classes share %d and the same long end", i))
	}
	ticks := namedTicks(names, 100)
	var labels []string
	for _, tick := range ticks {
		labels = append(labels, tick.Label)
	}
	if countDistinct(labels) != 30 {
		t.Errorf("got %q", labels)
	}
}

func TestTicksDifferOnANarrowRange(t *testing.T) {
	var labels []string
	for _, tick := range (roundTicks{}).Ticks(1.2000001, 1.2000009) {
		if !tick.IsMinor() {
			labels = append(labels, tick.Label)
		}
	}
	if len(labels) < 2 || countDistinct(labels) != len(labels) {
		t.Errorf("got %q", labels)
	}
}
