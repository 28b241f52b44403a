package plotting

import (
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Histogram counts values in bins of a round width. It leaves out NaN and infinities.
func Histogram(values []float64) *Figure {
	f := New()
	known := slices.DeleteFunc(slices.Clone(values), func(v float64) bool { return !finite(v) })
	lo, hi := extremes(known)
	if len(known) == 0 || !finite(hi-lo) {
		return f.fail(errors.New("a histogram needs finite values, within a finite range"))
	}
	width := roundStep((hi - lo) / min(50, 2*math.Sqrt(float64(len(known)))))
	start := math.Floor(lo/width) * width
	if whole := allWhole(known); lo == hi || whole && width <= 1 {
		width, start = 1, lo-0.5
		f.Plot.X.Tick.Marker = roundTicks{whole}
	}
	bin := func(v float64) int { return max(0, int((v-start)/width+1e-9)) }
	counts := make([]float64, bin(hi)+1)
	for _, v := range known {
		counts[bin(v)]++
	}
	edge := func(i int) float64 { return start + float64(i)*width }
	f.Plot.Add(layer(func(c draw.Canvas, at func(x, y float64) vg.Point) {
		for i, n := range counts {
			bar := c.ClipPolygonXY([]vg.Point{at(edge(i), 0), at(edge(i), n), at(edge(i+1), n), at(edge(i+1), 0)})
			if n > 0 {
				c.FillPolygon(f.color(0), bar)
				c.StrokeLines(draw.LineStyle{Color: color.White, Width: 0.6}, bar)
			}
		}
	}))
	span(&f.Plot.X, 0.04, []float64{start, edge(len(counts))})
	f.Plot.Y.Min, f.Plot.Y.Max, f.Plot.Y.Tick.Marker = 0, 1.06*slices.Max(counts), roundTicks{whole: true}
	f.alt = fmt.Sprintf("Histogram of %d values, from %s to %s.", len(known), number(lo), number(hi))
	return f.Labelled("value", "count")
}
