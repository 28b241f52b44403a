package plotting

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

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
	w := window{-2, 2, -2, 2}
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
		if r := math.Hypot(p[0], p[1]); math.Abs(r-1.01) > 1e-3 {
			t.Fatalf("%v is at the radius %v", p, r)
		}
	}
}
