package plotting

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// draw lays out the title, the plot, and to its right the colour bar and the legend.
func (f *Figure) draw(c draw.Canvas) {
	const margin, gap = 5, 10
	p := *f.Plot // Drawing changes a plot.
	c = draw.Crop(c, margin, -margin, margin, -margin)
	if p.Title.Text != "" {
		style := fitted(p.Title.TextStyle, p.Title.Text, c.Size().X)
		style.XAlign, style.YAlign = text.XCenter, text.YTop
		c.FillText(style, vg.Point{X: c.Center().X, Y: c.Max.Y}, p.Title.Text)
		c.Max.Y -= style.Height(p.Title.Text) + p.Title.Padding
		p.Title.Text = ""
	}
	if f.panels != nil {
		tiles := f.tiles()
		for i, panel := range f.panels {
			panel.draw(tiles.At(c, i%tiles.Cols, i/tiles.Cols))
		}
		return
	}

	legend := p.Legend
	legend.Left, legend.Top, p.Legend = true, true, plot.NewLegend()
	var barWidth, legendWidth vg.Length
	if f.scale != nil {
		barWidth = gap + f.scale.width()
	}
	if w := legend.Rectangle(c).Size().X; w > 0 {
		legendWidth = gap + w
	}
	c.Max.X -= barWidth + legendWidth
	if size := p.DataCanvas(c).Size(); f.aspect > 0 {
		spareX, spareY := max(0, size.X-size.Y*vg.Length(f.aspect)), max(0, size.Y-size.X/vg.Length(f.aspect))
		c = draw.Crop(c, spareX/2, -spareX/2, spareY/2, -spareY/2)
	}
	p.Draw(c)

	side := p.DataCanvas(c)
	side.Min.X = c.Max.X + gap
	if f.scale != nil {
		f.scale.draw(side, f.gradient())
	}
	side.Min.X += barWidth
	legend.Draw(side)
}

// gridLines draws a faint line at each labelled tick.
type gridLines struct{}

func (gridLines) Plot(c draw.Canvas, p *plot.Plot) {
	style := draw.LineStyle{Color: gridGray, Width: 0.5}
	toX, toY := p.Transforms(&c)
	for _, t := range p.X.Tick.Marker.Ticks(p.X.Min, p.X.Max) {
		if x := toX(t.Value); !t.IsMinor() && c.ContainsX(x) {
			c.StrokeLine2(style, x, c.Min.Y, x, c.Max.Y)
		}
	}
	for _, t := range p.Y.Tick.Marker.Ticks(p.Y.Min, p.Y.Max) {
		if y := toY(t.Value); !t.IsMinor() && c.ContainsY(y) {
			c.StrokeLine2(style, c.Min.X, y, c.Max.X, y)
		}
	}
}

// A layer is a plotter written as a function. At maps data to the canvas.
type layer func(c draw.Canvas, at func(x, y float64) vg.Point)

func (l layer) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	l(c, func(x, y float64) vg.Point { return vg.Point{X: toX(x), Y: toY(y)} })
}

// A swatch is a legend's thumbnail written as a function.
type swatch func(c draw.Canvas)

func (s swatch) Thumbnail(c *draw.Canvas) { s(*c) }

// key adds entry i of n to the legend, which has room for the first few.
func (f *Figure) key(i, n int, name string, s swatch) {
	const room = 14
	switch {
	case name == "":
	case i < room-1 || n <= room:
		f.Plot.Legend.Add(shortened(name, 26), s)
	case i == room-1:
		f.Plot.Legend.Add("and " + number(float64(n-i)) + " more")
	}
}
