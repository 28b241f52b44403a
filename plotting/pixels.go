package plotting

import (
	"image"
	imagedraw "image/draw"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// rasterOf returns the dots that c draws on, or nil for a vector format.
func rasterOf(c vg.Canvas) *image.RGBA {
	switch c := c.(type) {
	case draw.Canvas:
		return rasterOf(c.Canvas)
	case *draw.Canvas:
		return rasterOf(c.Canvas)
	case *surface:
		return c.img
	}
	return nil
}

// inDots converts a length to the dots of a PNG.
func inDots(l vg.Length) int { return int(math.Round(float64(l/pixel) * dots)) }

// drawPixels stretches src over r without blurring it, and clips it to c.
func drawPixels(c draw.Canvas, r vg.Rectangle, src *image.RGBA) {
	// Dots count downwards, here from the foot of the figure.
	box := func(r vg.Rectangle) image.Rectangle {
		return image.Rect(inDots(r.Min.X), -inDots(r.Max.Y), inDots(r.Max.X), -inDots(r.Min.Y))
	}
	seen := box(r).Intersect(box(c.Rectangle))
	if seen.Empty() {
		return
	}
	part := stretched(src, box(r), seen)
	if img := rasterOf(c); img != nil {
		imagedraw.Draw(img, seen.Add(image.Pt(0, img.Rect.Dy())), part, seen.Min, imagedraw.Src)
		return
	}
	part.Rect = seen.Sub(seen.Min)
	c.DrawImage(vg.Rectangle{
		Min: vg.Point{X: max(r.Min.X, c.Min.X), Y: max(r.Min.Y, c.Min.Y)},
		Max: vg.Point{X: min(r.Max.X, c.Max.X), Y: min(r.Max.Y, c.Max.Y)},
	}, part)
}

// stretched returns the part seen of src, as if that filled whole. The scaler of
// x/image divides at every dot, which takes a quarter of a figure's time.
func stretched(src *image.RGBA, whole, seen image.Rectangle) *image.RGBA {
	offsets := make([]int, seen.Dx())
	for i := range offsets {
		offsets[i] = 4 * ((2*(seen.Min.X+i-whole.Min.X) + 1) * src.Rect.Dx() / (2 * whole.Dx()))
	}
	part := image.NewRGBA(seen)
	for i := range seen.Dy() {
		line := (2*(seen.Min.Y+i-whole.Min.Y) + 1) * src.Rect.Dy() / (2 * whole.Dy())
		from, to := src.Pix[line*src.Stride:], part.Pix[i*part.Stride:]
		for k, offset := range offsets {
			*(*[4]uint8)(to[4*k:]) = [4]uint8(from[offset:])
		}
	}
	return part
}
