package plotting

import (
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/gonbml/gonb-ml/internal/compute/gram"
	"github.com/gonbml/gonb-ml/internal/learn"
	"github.com/gonbml/gonb-ml/mlgo"
)

// heatMap draws values, stored line by line from the top, over axes that count
// cols columns and rows rows. If those are more than the values have, the
// values are a sample.
func heatMap(values []float64, width, rows, cols int) *Figure {
	f := bare()
	p := f.Plot
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = -0.5, float64(cols)-0.5, -0.5, float64(rows)-0.5
	p.X.Tick.Marker, p.Y.Tick.Marker = roundTicks{whole: true}, roundTicks{whole: true}
	p.Y.Scale = plot.InvertedScale{Normalizer: plot.LinearScale{}}
	p.Add(layer(func(c draw.Canvas, at func(x, y float64) vg.Point) {
		whole := vg.Rectangle{Min: at(-0.5, float64(rows)-0.5), Max: at(float64(cols)-0.5, -0.5)}
		drawPixels(c, whole, f.scale.picture(f.gradient(), values, width))
	}))
	return f.Sized(480, 400)
}

// table is a heat map with named rows and columns, and each value written in
// its cell where there is room.
func table(values []float64, rows, cols []string, format string) *Figure {
	f := heatMap(values, len(cols), len(rows), len(cols))
	x := &f.Plot.X
	x.Tick.Marker, f.Plot.Y.Tick.Marker = namedTicks(cols, 20), namedTicks(rows, 20)
	longest := slices.MaxFunc(cols, func(a, b string) int { return len(a) - len(b) })
	if x.Tick.Label.Width(longest) > 215/vg.Length(min(20, len(cols))) {
		x.Tick.Label.Rotation, x.Tick.Label.XAlign, x.Tick.Label.YAlign = math.Pi/4, text.XRight, text.YCenter
	}
	f.Plot.Add(layer(func(c draw.Canvas, at func(x, y float64) vg.Point) {
		_, hi := extremes(values)
		style := fitted(lettering(9.5), fmt.Sprintf(format, hi), 0.85*(at(1, 0).X-at(0, 0).X))
		if style.Font.Size = min(style.Font.Size, 0.8*(at(0, 0).Y-at(0, 1).Y)); style.Font.Size < 5 {
			return
		}
		g := f.gradient()
		for i, v := range values {
			if style.Color = ink; color.GrayModel.Convert(f.scale.color(g, v)).(color.Gray).Y < 140 {
				style.Color = color.White
			}
			centre := at(float64(i%len(cols)), float64(i/len(cols)))
			c.FillText(style, centre.Add(vg.Point{Y: 1}), fmt.Sprintf(format, v))
		}
	}))
	return f
}

// Confusion draws a report's confusion matrix.
func Confusion(r *mlgo.Report) *Figure {
	if r == nil || len(r.Classes) == 0 {
		return failed(errors.New("the report is empty"))
	}
	var counts []float64
	var names []string
	for a, row := range r.Confusion {
		names = append(names, string(r.Classes[a]))
		for _, n := range row {
			counts = append(counts, float64(n))
		}
	}
	f := table(counts, names, names, "%.0f")
	f.shade("rows", blues, counts, []float64{0})
	f.scale.whole, f.aspect = true, 1
	f.alt = fmt.Sprintf("Confusion matrix of %d classes, with %d of %d rows wrong.", len(names), len(r.Wrong), len(r.Predicted))
	return f.Titled(fmt.Sprintf("Accuracy %.3f", r.Accuracy)).Labelled("predicted", "actual")
}

// Gram draws a matrix of kernel values as a heat map, with NaN in grey. Of
// more than 400 rows or columns, it draws 400 evenly spaced ones.
func Gram(k mat.Matrix) *Figure {
	d, err := learn.Dense(k)
	if err != nil {
		return failed(err)
	}
	rows, cols := d.Dims()
	across := gram.Spaced(cols, 400)
	var values []float64
	for _, i := range gram.Spaced(rows, 400) {
		for _, j := range across {
			values = append(values, d.At(i, j))
		}
	}
	f := heatMap(values, len(across), rows, cols)
	lo, hi := extremes(values)
	f.shade("kernel value", Viridis, []float64{min(0, lo), hi})
	f.aspect = min(4, max(0.25, float64(cols)/float64(rows)))
	f.alt = fmt.Sprintf("Heat map of a %d×%d matrix, with values from %.3f to %.3f.", rows, cols, lo, hi)
	return f.Labelled("column", "row")
}
