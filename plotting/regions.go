package plotting

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/gonbml/gonb-ml/mlgo"
)

// Regions colours the plane by the model's answers, under the rows of d, which
// has two features. With two classes it draws the boundary too. For an SVM it
// rings the support vectors and, with two classes, dashes the margins.
func Regions(m mlgo.Model, d *mlgo.Dataset) *Figure {
	if _, cols := d.Dims(); d.Validate() == nil && cols != 2 {
		return failed(fmt.Errorf("decision regions need two features, and the data has %d: train on two, chosen with Dataset.Select", cols))
	}
	view, err := planeView(d, nil)
	if err == nil {
		_, err = mlgo.Predict(m, &mlgo.Dataset{X: mat.NewDense(1, 2, nil), Features: d.Features})
	}
	if err == nil {
		view, err = view.Align(m.Info().Schema)
	}
	if err != nil {
		return failed(err)
	}
	f, known := bare().plane(view, 0.1), m.Info().Classes
	classes := (&mlgo.Dataset{Y: slices.Concat(known, view.Y)}).Classes()
	w := window{f.Plot.X.Min, f.Plot.X.Max, f.Plot.Y.Min, f.Plot.Y.Max}
	answers, err := w.answers(m, classes)
	if err != nil {
		return f.fail(err)
	}
	f.Plot.Add(layer(func(c draw.Canvas, at func(x, y float64) vg.Point) {
		drawPixels(c, vg.Rectangle{Min: at(w.left, w.bottom), Max: at(w.right, w.top)}, f.tinted(answers, len(classes)))
	}))
	f.alt = fmt.Sprintf("Decision regions of %d classes, under %d rows.", len(known), view.X.RawMatrix().Rows)

	vectors := supportVectors(m)
	var lines []contourLine
	if scorer, ok := m.(mlgo.Scorer); ok && len(known) == 2 {
		scores, err := scorer.Score(w.corners())
		if err != nil {
			return f.fail(err)
		}
		lines = []contourLine{{"boundary", draw.LineStyle{Color: ink, Width: 1.2}, w.contours(scores, 0)}}
		if vectors != nil {
			dashed := draw.LineStyle{Color: axisGray, Width: 0.8, Dashes: []vg.Length{3, 2.5}}
			lines = append(lines, contourLine{"margin", dashed, append(w.contours(scores, -1), w.contours(scores, 1)...)})
		}
	}
	for _, l := range lines {
		f.Plot.Add(layer(l.plot))
	}
	f.points(view, classes)
	for _, l := range lines {
		f.key(0, 1, l.name, func(c draw.Canvas) { c.StrokeLine2(l.style, c.Min.X, c.Center().Y, c.Max.X, c.Center().Y) })
		if len(l.paths) == 0 {
			f.Plot.Legend.Add("not seen") // No wider than "boundary", so that a slider's frames keep their layout.
			f.alt += " No " + l.name + " is in view."
		}
	}
	if vectors != nil {
		f.ring(vectors, pointRadius(view.X.RawMatrix().Rows))
	}
	return f
}

func (f *Figure) tinted(answers []int32, classes int) *image.RGBA {
	tints := make([][4]uint8, classes)
	for k := range tints {
		c := blend(color.White, f.color(k), 0.2)
		tints[k] = [4]uint8{c.R, c.G, c.B, c.A}
	}
	img := image.NewRGBA(image.Rect(0, 0, cellsAcross*finer, cellsDown*finer))
	for i, k := range answers {
		*(*[4]uint8)(img.Pix[4*i:]) = tints[k]
	}
	return img
}

func (f *Figure) ring(vectors *mat.Dense, pointRadius vg.Length) {
	n, _ := vectors.Dims()
	style := draw.GlyphStyle{Color: ink, Radius: pointRadius*1.4 + 1.2, Shape: draw.RingGlyph{}}
	f.Plot.Add(layer(func(c draw.Canvas, at func(x, y float64) vg.Point) {
		for i := range n {
			c.DrawGlyph(style, at(vectors.At(i, 0), vectors.At(i, 1)))
		}
	}))
	f.key(0, 1, "support", func(c draw.Canvas) {
		c.DrawGlyph(draw.GlyphStyle{Color: ink, Radius: 4, Shape: style.Shape}, c.Center())
	})
	f.alt += fmt.Sprintf(" %d support vectors are ringed.", n)
}

// supportVectors returns an SVM's support vectors in the data's own units, or nil.
func supportVectors(m mlgo.Model) *mat.Dense {
	switch m := m.(type) {
	case interface{ SupportVectors() *mat.Dense }:
		return m.SupportVectors()
	case *mlgo.Pipeline:
		vectors := supportVectors(m.Model)
		if s := m.Scaler; vectors != nil && s != nil {
			vectors.Apply(func(_, j int, v float64) float64 { return v*s.Divisor[j] + s.Shift[j] }, vectors)
		}
		return vectors
	}
	return nil
}

// A window is the part of the plane in view, cut into cells.
type window struct{ left, right, bottom, top float64 }

// A cell whose corners get different answers is looked at finer by finer times.
const cellsAcross, cellsDown, finer = 110, 80, 8

// at returns the place that is so many cells from the top left.
func (w window) at(across, down float64) (x, y float64) {
	return w.left + (w.right-w.left)*across/cellsAcross, w.top - (w.top-w.bottom)*down/cellsDown
}

// corners returns the corners of the cells, line by line from the top.
func (w window) corners() *mat.Dense {
	points := mat.NewDense((cellsAcross+1)*(cellsDown+1), 2, nil)
	for i := range (cellsAcross + 1) * (cellsDown + 1) {
		row := points.RawRowView(i)
		row[0], row[1] = w.at(float64(i%(cellsAcross+1)), float64(i/(cellsAcross+1)))
	}
	return points
}

// answers returns the class of each fine cell, line by line from the top.
func (w window) answers(m mlgo.Model, classes []mlgo.Label) ([]int32, error) {
	predict := func(points *mat.Dense) ([]int32, error) {
		labels, err := m.Predict(points)
		found := make([]int32, len(labels))
		for i, label := range labels {
			found[i] = int32(slices.Index(classes, label))
		}
		if err == nil && (len(found) != points.RawMatrix().Rows || slices.Contains(found, -1)) {
			err = errors.New("the model did not answer each row with one of its classes")
		}
		return found, err
	}
	coarse, err := predict(w.corners())
	if err != nil {
		return nil, err
	}
	const width = cellsAcross * finer
	answers := make([]int32, width*cellsDown*finer)
	var unsure []int
	var points []float64
	for cell := range cellsAcross * cellsDown {
		left, top := cell%cellsAcross*finer, cell/cellsAcross*finer
		corner := coarse[cell+cell/cellsAcross:]
		sure := corner[0] == corner[1] && corner[0] == corner[cellsAcross+1] && corner[0] == corner[cellsAcross+2]
		for down := top; down < top+finer; down++ {
			for across := left; across < left+finer; across++ {
				if answers[down*width+across] = corner[0]; !sure {
					x, y := w.at((float64(across)+0.5)/finer, (float64(down)+0.5)/finer)
					unsure, points = append(unsure, down*width+across), append(points, x, y)
				}
			}
		}
	}
	if unsure == nil {
		return answers, nil
	}
	fine, err := predict(mat.NewDense(len(unsure), 2, points))
	if err != nil {
		return nil, err
	}
	for k, i := range unsure {
		answers[i] = fine[k]
	}
	return answers, nil
}
