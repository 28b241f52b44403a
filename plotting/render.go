package plotting

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"path/filepath"
	"strings"

	"git.sr.ht/~sbinet/gg"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	_ "gonum.org/v1/plot/vg/vgsvg" // The tag minimal would leave it out.

	"github.com/gonbml/gonb-ml/internal/files/disk"
)

// dots is the number of dots to a pixel in a PNG.
const dots = 2

// Save writes the figure as PNG, SVG or PDF, as the name's ending says.
// Programs built with the tag minimal, as notebook cells are, lack PDF.
func (f *Figure) Save(path string) error {
	var file bytes.Buffer
	var err error
	switch format := strings.ToLower(filepath.Ext(path)); format {
	case ".png":
		err = f.WritePNG(&file)
	case ".svg", ".pdf":
		err = f.writeVector(&file, format[1:])
	default:
		err = errors.New("its name must end in .png, .svg or .pdf")
	}
	if err == nil {
		err = disk.WriteFile(path, file.Bytes())
	}
	if err != nil {
		return fmt.Errorf("cannot save the figure to %s: %w", path, err)
	}
	return nil
}

// WritePNG writes the figure with two dots to a pixel.
func (f *Figure) WritePNG(w io.Writer) error {
	if err := f.Err(); err != nil {
		return err
	}
	img := image.NewRGBA(image.Rect(0, 0, f.width*dots, f.height*dots))
	pen := gg.NewContextForRGBA(img) // Left to itself, vgimg makes two images and copies one to the other.
	pen.SetLineCapButt()
	pen.InvertY()
	c := vgimg.NewWith(vgimg.UseImageWithContext(img, pen), vgimg.UseDPI(96*dots))
	if err := f.drawOn(&surface{Canvas: c, img: img}); err != nil {
		return err
	}
	return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, paletted(img))
}

func (f *Figure) writeVector(w io.Writer, format string) error {
	if err := f.Err(); err != nil {
		return err
	}
	c, err := draw.NewFormattedCanvas(vg.Length(f.width)*pixel, vg.Length(f.height)*pixel, format)
	if err != nil {
		return errors.New("the build tag minimal leaves out PDF: save as SVG, or start the cell with the line %goflags -ldflags=-w")
	}
	if err := f.drawOn(&surface{Canvas: c, keepsText: format == "svg", flipsImages: format == "pdf"}); err != nil {
		return err
	}
	_, err = c.WriteTo(w)
	return err
}

func (f *Figure) drawOn(s *surface) (err error) {
	defer func() {
		if p := recover(); p != nil { // Such as zero on an axis that the user made logarithmic.
			err = fmt.Errorf("cannot draw the figure: %v", p)
		}
	}()
	if err := fontFromEnvironment(); err != nil {
		return err
	}
	c := draw.NewCanvas(s, vg.Length(f.width)*pixel, vg.Length(f.height)*pixel)
	if s.img == nil {
		c.SetColor(color.White)
		c.Fill(c.Path())
	}
	f.draw(c)
	return nil
}

// A surface draws text as outlines, which need no font in the file and can mix
// fonts, unless the format's viewers find fonts themselves.
type surface struct {
	vg.Canvas
	keepsText   bool
	flipsImages bool        // Gonum's PDF canvas draws them upside down.
	img         *image.RGBA // Nil for a vector format.
}

func (s *surface) FillString(face font.Face, at vg.Point, txt string) {
	if s.keepsText {
		s.Canvas.FillString(face, at, printable(txt))
	} else if path := outline(face, at, txt); len(path) > 0 {
		s.Fill(path)
	}
}

func (s *surface) DrawImage(r vg.Rectangle, img image.Image) {
	if s.flipsImages {
		s.Push()
		defer s.Pop()
		s.Translate(vg.Point{Y: r.Min.Y + r.Max.Y})
		s.Scale(1, -1)
	}
	s.Canvas.DrawImage(r, img)
}
