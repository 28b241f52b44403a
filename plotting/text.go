package plotting

import (
	"fmt"
	"math"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

var extraFont atomic.Pointer[sfnt.Font]

// UseFont names a .ttf, .otf or .ttc file for the characters that the built-in
// font lacks, such as Chinese. It holds for all figures drawn afterwards. The
// default is the file that $MLGO_FONT names.
func UseFont(path string) error {
	file, err := os.ReadFile(path)
	if err != nil {
		return fmt.Errorf("cannot use the font: %w", err)
	}
	var face *sfnt.Font
	collection, err := sfnt.ParseCollection(file)
	if err == nil {
		face, err = collection.Font(0)
	}
	if err != nil {
		return fmt.Errorf("cannot use the font %s: %w", path, err)
	}
	extraFont.Store(face)
	return nil
}

var fontFromEnvironment = sync.OnceValue(func() error {
	if path := os.Getenv("MLGO_FONT"); path != "" && extraFont.Load() == nil {
		return UseFont(path)
	}
	return nil
})

var missingGlyph sync.Once

func warnOfMissing(r rune) {
	missingGlyph.Do(func() {
		fmt.Fprintf(os.Stderr, "Warning: the figures' font has no %q, so it is drawn as a box. Name a font file that has it, such as Noto Sans CJK, "+
			"with plotting.UseFont or in the environment variable MLGO_FONT.\n", r)
	})
}

// lettering returns centred sans-serif text of a size in points.
func lettering(size vg.Length) text.Style {
	return restyled(text.Style{XAlign: text.XCenter, YAlign: text.YCenter}, size)
}

func restyled(s text.Style, size vg.Length) text.Style {
	s.Font, s.Color, s.Handler = font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}, ink, typesetter{}
	return s
}

// fitted shrinks a style until the text is no wider than room.
func fitted(s text.Style, txt string, room vg.Length) text.Style {
	if w := s.Width(txt); w > room {
		s.Font.Size *= room / w
	}
	return s
}

func shortened(s string, most int) string {
	if runes := []rune(strings.ReplaceAll(s, "\n", " ")); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return strings.ReplaceAll(s, "\n", " ")
}

// A typesetter is gonum's plain text handler, measuring in the extra font too.
type typesetter struct{}

func plainText() text.Plain { return text.Plain{Fonts: font.DefaultCache} }

func (typesetter) Cache() *font.Cache               { return font.DefaultCache }
func (typesetter) Extents(f font.Font) font.Extents { return plainText().Extents(f) }
func (typesetter) Lines(s string) []string          { return plainText().Lines(s) }

func (typesetter) Box(s string, f font.Font) (width, height, depth vg.Length) {
	face := font.DefaultCache.Lookup(f, f.Size)
	extents := face.Extents()
	return eachGlyph(face, s, func(glyph) {}), extents.Ascent, extents.Descent
}

func (t typesetter) Draw(c vg.Canvas, s string, style text.Style, at vg.Point) {
	if !strings.Contains(s, "\n") { // The plain handler would align by the wrong width.
		at = around(at, style.Width(s)*vg.Length(style.XAlign), style.Rotation/(2*math.Pi))
		style.XAlign = text.XLeft
	}
	plainText().Draw(c, s, style, at)
}

// Glyphs are measured at this size, and scaled.
const glyphSize = fixed.Int26_6(1024 << 6)

type glyph struct {
	r     rune
	font  *sfnt.Font
	index sfnt.GlyphIndex // 0 if no font has it.
	x     vg.Length
}

// eachGlyph sets a line of text, and returns its width.
func eachGlyph(face font.Face, s string, visit func(glyph)) (width vg.Length) {
	var buffer sfnt.Buffer
	for _, r := range printable(s) {
		g := glyph{r: r, font: face.Face, x: width}
		g.index, _ = g.font.GlyphIndex(&buffer, r) // An error is a missing glyph.
		if extra := extraFont.Load(); g.index == 0 && extra != nil {
			g.font = extra
			g.index, _ = extra.GlyphIndex(&buffer, r)
		}
		visit(g)
		advance, _ := g.font.GlyphAdvance(&buffer, g.index, glyphSize, 0)
		width += vg.Length(advance) * face.Font.Size / vg.Length(glyphSize)
	}
	return width
}

func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, s)
}

// outline returns the shape of a line of text whose baseline starts at origin.
func outline(face font.Face, origin vg.Point, s string) (path vg.Path) {
	var buffer sfnt.Buffer
	scale := face.Font.Size / vg.Length(glyphSize)
	eachGlyph(face, s, func(g glyph) {
		if g.index == 0 {
			warnOfMissing(g.r)
		}
		segments, _ := g.font.LoadGlyph(&buffer, g.index, glyphSize, nil) // A broken glyph is left blank.
		var pen vg.Point
		for _, segment := range segments {
			at := func(i int) vg.Point {
				return vg.Point{X: origin.X + g.x + vg.Length(segment.Args[i].X)*scale, Y: origin.Y - vg.Length(segment.Args[i].Y)*scale}
			}
			switch segment.Op {
			case sfnt.SegmentOpMoveTo:
				path.Move(at(0))
			case sfnt.SegmentOpLineTo:
				path.Line(at(0))
			case sfnt.SegmentOpQuadTo: // As a cubic, which every format draws alike.
				path.CubeTo(pen.Add(at(0).Scale(2)).Scale(1.0/3), at(1).Add(at(0).Scale(2)).Scale(1.0/3), at(1))
			case sfnt.SegmentOpCubeTo:
				path.CubeTo(at(0), at(1), at(2))
			}
			pen = path[len(path)-1].Pos
		}
	})
	return path
}
