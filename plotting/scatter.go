package plotting

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/gonbml/gonb-ml/internal/compute/gram"
	"github.com/gonbml/gonb-ml/mlgo"
)

// maxPoints is the most rows that a scatter shows.
const maxPoints = 5000

// Scatter draws each row as a point, with a colour and a shape for its class.
// Name the two features to draw, or none. Data with more than two features is
// then seen along its first two principal components (PCA).
//
// Beyond 5,000 rows it draws 5,000 from all over the data. Rows with a missing
// value in a feature drawn are left out.
func Scatter(d *mlgo.Dataset, features ...string) *Figure {
	view, err := planeView(d, features)
	if err != nil {
		return failed(err)
	}
	f := New().plane(view, 0.06)
	f.points(view, view.Classes())
	f.alt = fmt.Sprintf("Scatter of %d rows: %s against %s.", view.X.RawMatrix().Rows, view.Feature(1), view.Feature(0))
	return f
}

// planeView returns d with two features, and few enough rows to draw.
func planeView(d *mlgo.Dataset, features []string) (_ *mlgo.Dataset, err error) {
	if err := d.Validate(); err != nil {
		return nil, err
	}
	if len(features) != 0 && len(features) != 2 {
		return nil, fmt.Errorf("name two features or none, not %q", features)
	}
	if rows, _ := d.Dims(); rows > maxPoints {
		picks := gram.Spaced(rows, maxPoints)
		for i := range picks[:maxPoints-1] { // Uneven steps, as classes may take turns.
			picks[i] += (i + i/7) % (picks[i+1] - picks[i])
		}
		if d, err = d.Subset(picks...); err != nil {
			return nil, err
		}
	}
	switch rows, cols := d.Dims(); {
	case features != nil:
		return d.Select(features...)
	case cols > 2:
		return principalView(d)
	case cols == 1:
		view := *d
		view.X, view.Features = mat.NewDense(rows, 2, nil), []string{d.Feature(0), "row"}
		for i := range rows {
			view.X.SetRow(i, []float64{d.X.At(i, 0), float64(i)})
		}
		return &view, nil
	}
	return d, nil
}

// plane fits the axes and their names to two features.
func (f *Figure) plane(d *mlgo.Dataset, spare float64) *Figure {
	x, y := mat.Col(nil, 0, d.X), mat.Col(nil, 1, d.X)
	if len(x) <= 20 {
		spare = 0.25
	}
	span(&f.Plot.X, spare, x)
	span(&f.Plot.Y, spare, y)
	f.Plot.X.Tick.Marker, f.Plot.Y.Tick.Marker = roundTicks{allWhole(x)}, roundTicks{allWhole(y)}
	return f.Titled(d.Name).Labelled(d.Feature(0), d.Feature(1))
}

func pointRadius(rows int) vg.Length {
	switch {
	case rows <= 20:
		return 5.5
	case rows <= 400:
		return 2.6
	case rows <= 1500:
		return 2
	}
	return 1.4
}

// points draws the rows of d. Classes, which includes theirs, decides the styles.
func (f *Figure) points(d *mlgo.Dataset, classes []mlgo.Label) {
	x := mat.DenseCopyOf(d.X)
	rows, _ := x.Dims()
	class := make([]int, rows)
	for i, label := range d.Y {
		class[i] = slices.Index(classes, label)
	}
	f.Plot.Add(layer(func(c draw.Canvas, at func(x, y float64) vg.Point) {
		for i := range rows {
			c.DrawGlyph(f.marker(class[i], pointRadius(rows)), at(x.At(i, 0), x.At(i, 1)))
		}
	}))
	if d.LabelName != "" && len(classes) > 0 {
		f.Plot.Legend.Add(shortened(d.LabelName, 16))
	}
	for k, label := range classes {
		f.key(k, len(classes), string(label), func(c draw.Canvas) { c.DrawGlyph(f.marker(k, 3.2), c.Center()) })
	}
}
