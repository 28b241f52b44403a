package plotting

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Figure is a plot, or several side by side.
type Figure struct {
	// Plot may be edited further. In [Panels], only its title is drawn.
	Plot *plot.Plot

	err           error
	width, height int
	alt           string
	colors        []color.Color
	shapes        []draw.GlyphDrawer
	scale         *colorScale // Set where colours stand for numbers.
	aspect        float64     // If set, the data area's width over its height.
	panels        []*Figure
}

// pixel is the length of one pixel of a figure's size.
const pixel = vg.Inch / 96

// New returns an empty figure in this package's style, for gonum's plotters.
func New() *Figure {
	f := bare()
	f.Plot.Add(gridLines{})
	return f
}

func bare() *Figure {
	p := plot.New()
	p.BackgroundColor, p.TextHandler = nil, typesetter{}
	p.Title.TextStyle, p.Title.Padding = restyled(p.Title.TextStyle, 11), 6
	p.Legend.TextStyle, p.Legend.Padding, p.Legend.ThumbnailWidth = restyled(p.Legend.TextStyle, 9.5), 3, 16
	for _, a := range []*plot.Axis{&p.X, &p.Y} {
		a.Label.TextStyle, a.Label.Padding = restyled(a.Label.TextStyle, 10), 4
		a.Tick.Label, a.Tick.Length, a.Tick.Marker = restyled(a.Tick.Label, 9), 3, roundTicks{}
		a.Padding, a.Width, a.Color = 0, 0.6, axisGray
		a.Tick.LineStyle = a.LineStyle
	}
	return &Figure{Plot: p, width: 560, height: 350, colors: classColors, shapes: classShapes}
}

func failed(err error) *Figure { return bare().fail(err) }

func (f *Figure) fail(err error) *Figure {
	if f.err == nil {
		f.err = fmt.Errorf("cannot draw the figure: %w", err)
	}
	return f
}

// Err returns what kept the figure from being made, or nil.
func (f *Figure) Err() error {
	if f == nil || f.Plot == nil {
		return errors.New("the figure is empty: make one with plotting.New")
	}
	return f.err
}

// Titled sets the title.
func (f *Figure) Titled(title string) *Figure {
	f.Plot.Title.Text = title
	return f
}

// Labelled names the axes.
func (f *Figure) Labelled(x, y string) *Figure {
	f.Plot.X.Label.Text, f.Plot.Y.Label.Text = x, y
	return f
}

// Sized sets the size, from 100 to 5,000 pixels each way.
func (f *Figure) Sized(width, height int) *Figure {
	if min(width, height) < 100 || max(width, height) > 5000 {
		return f.fail(fmt.Errorf("its size is %d×%d, and each side must be from 100 to 5000 pixels", width, height))
	}
	f.width, f.height = width, height
	return f
}

// Size returns the size in pixels.
func (f *Figure) Size() (width, height int) { return f.width, f.height }

// Coloured sets the colours of the classes or curves, in their order. In a heat
// map or an image they are a gradient from low to high: Coloured(Hot...).
func (f *Figure) Coloured(colors ...color.Color) *Figure {
	if len(colors) == 0 || slices.Contains(colors, nil) {
		return f.fail(errors.New("a colour is missing in the call of Coloured"))
	}
	f.colors = slices.Clone(colors)
	return f
}

// Marked sets the marker shapes of the classes or curves, in their order.
func (f *Figure) Marked(shapes ...draw.GlyphDrawer) *Figure {
	if len(shapes) == 0 || slices.Contains(shapes, nil) {
		return f.fail(errors.New("a shape is missing in the call of Marked"))
	}
	f.shapes = slices.Clone(shapes)
	return f
}

// String describes the figure in words. It is the alt text.
func (f *Figure) String() string {
	if err := f.Err(); err != nil {
		return err.Error()
	}
	alt := cmp.Or(f.alt, "A figure.")
	if title := f.Plot.Title.Text; title != "" {
		return title + ". " + alt
	}
	return alt
}

// Panels puts figures side by side, three to a row at most.
func Panels(figures ...*Figure) *Figure {
	f := bare()
	if len(figures) == 0 {
		return f.fail(errors.New("there are no panels"))
	}
	for i, panel := range figures {
		if f.err = panel.Err(); f.err != nil {
			return f
		}
		f.alt += fmt.Sprintf(" Panel %d: %v", i+1, panel)
	}
	f.panels, f.alt = slices.Clone(figures), f.alt[1:]
	tiles := f.tiles()
	f.width, f.height = []int{560, 800, 900}[tiles.Cols-1], []int{350, 310, 260}[tiles.Cols-1]*tiles.Rows
	return f
}

func (f *Figure) tiles() draw.Tiles {
	n := len(f.panels)
	rows := (n + 2) / 3
	return draw.Tiles{Rows: rows, Cols: (n + rows - 1) / rows, PadX: 4, PadY: 4}
}
