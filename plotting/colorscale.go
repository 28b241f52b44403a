package plotting

import (
	"image"
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A colorScale maps numbers to a gradient, and draws itself as a colour bar.
type colorScale struct {
	lo, hi float64
	name   string
	whole  bool
}

// shade makes the figure's colours a gradient over the range of the values.
func (f *Figure) shade(name string, stops []color.Color, lists ...[]float64) {
	var a plot.Axis
	span(&a, 0, lists...)
	f.colors, f.scale = stops, &colorScale{lo: a.Min, hi: a.Max, name: name}
}

// A gradient has few enough steps to leave room in a PNG's palette.
type gradient [128]color.RGBA

func (f *Figure) gradient() *gradient {
	g := new(gradient)
	for i := range g {
		at := float64(i*(len(f.colors)-1)) / float64(len(g)-1)
		g[i] = blend(f.color(int(at)), f.color(int(at)+1), at-math.Floor(at))
	}
	return g
}

// color is grey for NaN, and an end of the gradient for an infinity.
func (s *colorScale) color(g *gradient, v float64) color.RGBA {
	if math.IsNaN(v) {
		return gapGray.(color.RGBA)
	}
	share := (v/2 - s.lo/2) / (s.hi/2 - s.lo/2)
	return g[int(math.Round(min(1, max(0, share))*float64(len(g)-1)))]
}

// picture colours values that are stored line by line from the top.
func (s *colorScale) picture(g *gradient, values []float64, width int) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, len(values)/width))
	for i, v := range values {
		img.SetRGBA(i%width, i/width, s.color(g, v))
	}
	return img
}

const barThickness, barTick = 9, 3

func (s *colorScale) ticks() []plot.Tick { return roundTicks{s.whole}.Ticks(s.lo, s.hi) }

func (s *colorScale) width() vg.Length {
	var widest vg.Length
	for _, t := range s.ticks() {
		widest = max(widest, lettering(9).Width(t.Label))
	}
	return barThickness + 2*barTick + widest + 16
}

func (s *colorScale) draw(c draw.Canvas, g *gradient) {
	bar := image.NewRGBA(image.Rect(0, 0, 1, len(g)))
	for i, shade := range g {
		bar.SetRGBA(0, len(g)-1-i, shade)
	}
	c.Max.X = c.Min.X + barThickness
	drawPixels(c, c.Rectangle, bar)
	line, style := draw.LineStyle{Color: axisGray, Width: 0.6}, lettering(9)
	c.SetLineStyle(line)
	c.Stroke(c.Path())
	style.XAlign = text.XLeft
	for _, t := range s.ticks() {
		y := c.Y((t.Value - s.lo) / (s.hi - s.lo))
		c.StrokeLine2(line, c.Max.X, y, c.Max.X+barTick, y)
		c.FillText(style, vg.Point{X: c.Max.X + 2*barTick, Y: y + 1}, t.Label)
	}
	style = lettering(10)
	style.Rotation = math.Pi / 2
	c.FillText(style, vg.Point{X: c.Min.X + s.width() - 7, Y: c.Center().Y}, s.name)
}
