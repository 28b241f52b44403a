package plotting

import (
	"errors"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/gonbml/gonb-ml/mlgo"
)

// A Series is one curve. NaN in Y leaves a gap.
type Series struct {
	// Name goes in the legend.
	Name string
	// X defaults to 1, 2, 3, ….
	X, Y []float64
	// Spread, if set, shades that far above and below each Y.
	Spread []float64
}

// Curves draws lines, with markers where the points are few.
func Curves(series ...Series) *Figure {
	f := New()
	if len(series) == 0 {
		return f.fail(errors.New("there are no curves"))
	}
	var xs, ys []float64
	var names []string
	for i, s := range series {
		s.X, s.Y, s.Spread = slices.Clone(s.X), slices.Clone(s.Y), slices.Clone(s.Spread)
		if s.X == nil {
			for k := range s.Y {
				s.X = append(s.X, float64(k+1))
			}
		}
		if len(s.X) != len(s.Y) || s.Spread != nil && len(s.Spread) != len(s.Y) {
			return f.fail(fmt.Errorf("curve %d has %d values in X, %d in Y and %d in Spread", i, len(s.X), len(s.Y), len(s.Spread)))
		}
		xs, ys = append(xs, s.X...), append(ys, s.Y...)
		for k, spread := range s.Spread {
			ys = append(ys, s.Y[k]-spread, s.Y[k]+spread)
		}
		if s.Name != "" {
			names = append(names, s.Name)
		}
		f.curve(i, len(series), s)
	}
	span(&f.Plot.X, 0.03, xs)
	span(&f.Plot.Y, 0.06, ys)
	f.Plot.X.Tick.Marker, f.Plot.Y.Tick.Marker = roundTicks{allWhole(xs)}, roundTicks{allWhole(ys)}
	if f.alt = "A curve."; names != nil {
		f.alt = "Curves: " + strings.Join(names, "; ") + "."
	}
	return f.Labelled("x", "y")
}

// Curves that have no markers differ in their dashes.
var dashes = [][]vg.Length{nil, {6, 2}, {1.5, 1.5}, {6, 2, 1.5, 2}}

func (f *Figure) curve(i, of int, s Series) {
	const maxMarked, maxDashed, radius = 30, 200, 2.5
	marked := len(s.Y) <= maxMarked
	style := func() draw.LineStyle {
		if len(s.Y) > maxDashed {
			return draw.LineStyle{Color: f.color(i), Width: 1}
		} else if marked {
			return draw.LineStyle{Color: f.color(i), Width: 1.4}
		}
		return draw.LineStyle{Color: f.color(i), Width: 1.6, Dashes: dashes[i%len(dashes)]}
	}
	f.Plot.Add(layer(func(c draw.Canvas, at func(x, y float64) vg.Point) {
		runs := [][]vg.Point{nil}
		var above, below []vg.Point
		for k, y := range s.Y {
			if !finite(s.X[k]) || !finite(y) {
				runs = append(runs, nil)
				continue
			}
			runs[len(runs)-1] = append(runs[len(runs)-1], at(s.X[k], y))
			if s.Spread != nil && finite(s.Spread[k]) {
				above, below = append(above, at(s.X[k], y+s.Spread[k])), append(below, at(s.X[k], y-s.Spread[k]))
			}
		}
		slices.Reverse(below)
		shade := color.NRGBAModel.Convert(f.color(i)).(color.NRGBA)
		shade.A = 45
		c.FillPolygon(shade, c.ClipPolygonXY(append(above, below...)))
		for _, run := range runs {
			points, piece := thinned(run), len(run)
			if !marked && style().Dashes == nil { // A long zigzag in one stroke takes seconds to fill.
				piece = 4
			}
			for from := 0; from < len(points)-1; from += piece {
				c.StrokeLines(style(), c.ClipLinesXY(points[from:min(len(points), from+piece+1)])...)
			}
			for k := 0; marked && k < len(run); k++ {
				c.DrawGlyph(f.marker(i, radius), run[k])
			}
		}
	}))
	f.key(i, of, s.Name, func(c draw.Canvas) {
		c.StrokeLine2(style(), c.Min.X, c.Center().Y, c.Max.X, c.Center().Y)
		if marked {
			c.DrawGlyph(f.marker(i, radius), c.Center())
		}
	})
}

// thinned keeps, of the points in each narrow column, the lowest and the
// highest, and the ends of the line.
func thinned(points []vg.Point) []vg.Point {
	const column = pixel // Narrower than the line, so that noise fills a band without stripes.
	if len(points) < 1000 {
		return points
	}
	kept := []vg.Point{points[0]}
	for from, to := 0, 0; from < len(points); from = to {
		low, high := from, from
		for ; to < len(points) && int(points[to].X/column) == int(points[from].X/column); to++ {
			if points[to].Y < points[low].Y {
				low = to
			} else if points[to].Y > points[high].Y {
				high = to
			}
		}
		kept = append(kept, points[min(low, high)], points[max(low, high)])
	}
	return slices.Compact(append(kept, points[len(points)-1]))
}

// guide draws a dotted grey line between two places.
func (f *Figure) guide(name string, x0, y0, x1, y1 float64) {
	style := draw.LineStyle{Color: axisGray, Width: 1, Dashes: []vg.Length{1.5, 2.5}}
	f.Plot.Add(layer(contourLine{style: style, paths: [][][2]float64{{{x0, y0}, {x1, y1}}}}.plot))
	f.key(0, 1, name, func(c draw.Canvas) { c.StrokeLine2(style, c.Min.X, c.Center().Y, c.Max.X, c.Center().Y) })
}

// ErrorCurve draws the training error of each epoch, and the held-out error if
// the history has it. Until training has ended, it leaves room for the epochs to come.
func ErrorCurve(h mlgo.History) *Figure {
	series := []Series{{Name: "training", Y: h.TrainError()}}
	if h.HeldOutRows > 0 {
		series = append(series, Series{Name: "held out", Y: h.HeldOutError()})
	}
	f := Curves(series...).Labelled("epoch", "error rate")
	last := len(h.Mistakes)
	f.alt = fmt.Sprintf("Error rate over %d epochs.", last)
	for _, s := range series {
		if len(s.Y) > 0 {
			f.alt += fmt.Sprintf(" From %.3f to %.3f (%s).", s.Y[0], s.Y[len(s.Y)-1], s.Name)
		}
	}
	switch h.Stop {
	case mlgo.Cancelled: // Not said in the title, which callers replace.
		f.Plot.X.Label.Text = fmt.Sprintf("epoch (stopped after %d of %d)", last, h.Epochs)
		f.alt = fmt.Sprintf("Stopped after %d of %d epochs. %s", last, h.Epochs, f.alt)
	case "":
		last = max(last, h.Epochs)
	}
	span(&f.Plot.X, 0.03, []float64{1, float64(max(1, last))})
	f.Plot.Y.Min, f.Plot.Y.Tick.Marker = max(f.Plot.Y.Min, -0.03*f.Plot.Y.Max), roundTicks{}
	return f
}

// ROC draws the true positive rate against the false positive rate.
func ROC(r *mlgo.ROC) *Figure {
	if r == nil {
		return failed(errors.New("the ROC is nil"))
	}
	f := Curves(Series{X: r.FalsePositive, Y: r.TruePositive}).Sized(460, 380)
	f.guide("guessing", 0, 0, 1, 1)
	span(&f.Plot.X, 0.03, []float64{0, 1})
	span(&f.Plot.Y, 0.03, []float64{0, 1})
	f.Plot.X.Tick.Marker, f.Plot.Y.Tick.Marker = roundTicks{}, roundTicks{}
	f.aspect, f.alt = 1, "ROC curve."
	return f.Titled(fmt.Sprintf("Finding class %s: area %.3f", r.Positive, r.Area)).Labelled("false positive rate", "true positive rate")
}
