package plotting

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Colours from Okabe and Ito's palette, which stay apart under colour blindness.
var (
	Blue   = rgb(0x0072B2)
	Orange = rgb(0xE69F00)
	Green  = rgb(0x009E73)
	Red    = rgb(0xD55E00)
	Purple = rgb(0xCC79A7)
)

// Gradients for [Figure.Coloured], from low to high.
var (
	Hot     = gradientOf(0x0B0000, 0x5F0000, 0xB30000, 0xFF0800, 0xFF5C00, 0xFFB000, 0xFFFF07, 0xFFFF85, 0xFFFFFF)
	Grey    = gradientOf(0xFFFFFF, 0x000000)
	Viridis = gradientOf(0x440154, 0x472D7B, 0x3B528B, 0x2C728E, 0x21918C, 0x28AE80, 0x5EC962, 0xADDC30, 0xFDE725)
)

// Shapes for [Figure.Marked].
var (
	Circle   draw.GlyphDrawer = draw.CircleGlyph{}
	Triangle draw.GlyphDrawer = polygon{3, 1.35, 0.25}
	Square   draw.GlyphDrawer = polygon{4, 1.2, 0.125}
	Diamond  draw.GlyphDrawer = polygon{4, 1.3, 0}
	Cross    draw.GlyphDrawer = strokes{0.125}
	Plus     draw.GlyphDrawer = strokes{0}
)

var (
	// Ten colours and seven shapes tell seventy classes apart.
	classColors = append([]color.Color{Blue, Orange, Green, Red, Purple}, gradientOf(0x56B4E9, 0x222222, 0x999933, 0x882255, 0x888888)...)
	classShapes = []draw.GlyphDrawer{Circle, Triangle, Square, Cross, Diamond, Plus, polygon{3, 1.35, 0.75}}

	blues     = gradientOf(0xFFFFFF, 0x9ECAE1, 0x3182BD, 0x08306B)
	diverging = gradientOf(0x053061, 0x4393C3, 0xFFFFFF, 0xD6604D, 0x67001F)

	ink, axisGray, gridGray, gapGray = rgb(0x222222), rgb(0x666666), rgb(0xE8E8E8), rgb(0xBBBBBB)
)

func rgb(hex uint32) color.Color {
	return color.RGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

func gradientOf(hexes ...uint32) (stops []color.Color) {
	for _, hex := range hexes {
		stops = append(stops, rgb(hex))
	}
	return stops
}

// blend returns the colour that lies a share t of the way from a to b.
func blend(a, b color.Color, t float64) color.RGBA {
	ar, ag, ab, _ := a.RGBA()
	br, bg, bb, _ := b.RGBA()
	mix := func(x, y uint32) uint8 { return uint8(math.Round((float64(x)*(1-t) + float64(y)*t) / 257)) }
	return color.RGBA{R: mix(ar, br), G: mix(ag, bg), B: mix(ab, bb), A: 255}
}

func (f *Figure) color(i int) color.Color { return f.colors[i%len(f.colors)] }

func (f *Figure) marker(i int, radius vg.Length) draw.GlyphStyle {
	return draw.GlyphStyle{Color: f.color(i), Radius: radius, Shape: f.shapes[i%len(f.shapes)]}
}

// around returns the point at a radius from a centre, after a share of a turn.
func around(centre vg.Point, radius vg.Length, turns float64) vg.Point {
	sin, cos := math.Sincos(2 * math.Pi * turns)
	return centre.Add(vg.Point{X: radius * vg.Length(cos), Y: radius * vg.Length(sin)})
}

type polygon struct {
	sides       int
	size, turns float64
}

func (p polygon) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	corners := make([]vg.Point, p.sides)
	for i := range corners {
		corners[i] = around(at, style.Radius*vg.Length(p.size), p.turns+float64(i)/float64(p.sides))
	}
	c.FillPolygon(style.Color, corners)
}

type strokes struct{ turns float64 }

func (s strokes) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	end := func(turns float64) vg.Point { return around(at, style.Radius*1.3, s.turns+turns) }
	c.StrokeLines(draw.LineStyle{Color: style.Color, Width: style.Radius * 0.45},
		[]vg.Point{end(0), end(0.5)}, []vg.Point{end(0.25), end(0.75)})
}
