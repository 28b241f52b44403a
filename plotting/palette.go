package plotting

import (
	"cmp"
	"encoding/binary"
	"image"
	"image/color"
	"maps"
	"slices"
)

// paletted reduces an opaque image to 256 colours, which makes its PNG a third
// of the size and quicker to write. Common colours stay exact. The rare ones,
// from smoothed edges, move to the nearest.
func paletted(img *image.RGBA) *image.Paletted {
	counts := map[uint32]int{}
	eachRun(img.Pix, func(c uint32, from, to int) { counts[c] += to - from })
	common := slices.SortedFunc(maps.Keys(counts), func(a, b uint32) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })

	// Each cube of the colour space gets its most common colour. Cubes grow
	// until the palette holds them all.
	chosen := common
	for side := uint32(4); len(chosen) > 256; side += 1 + side/4 {
		chosen = nil
		taken := map[[3]uint32]bool{}
		for rank, c := range common {
			cube := [3]uint32{c & 255 / side, c >> 8 & 255 / side, c >> 16 & 255 / side}
			if !taken[cube] || rank < 140 && counts[c] >= 64 {
				taken[cube], chosen = true, append(chosen, c)
			}
		}
	}
	out := image.NewPaletted(img.Rect, nil)
	for _, c := range chosen {
		out.Palette = append(out.Palette, color.RGBA{R: uint8(c), G: uint8(c >> 8), B: uint8(c >> 16), A: 255})
	}
	index := make(map[uint32]uint8, len(common))
	for _, c := range common {
		index[c] = nearest(chosen, c)
	}
	eachRun(img.Pix, func(c uint32, from, to int) {
		run, i := out.Pix[from:to], index[c]
		for k := range run {
			run[k] = i
		}
	})
	return out
}

// eachRun visits the runs of equal pixels.
func eachRun(pix []uint8, visit func(c uint32, from, to int)) {
	for from, to := 0, 0; from < len(pix); from = to {
		c := binary.LittleEndian.Uint32(pix[from:])
		for to = from + 4; to+8 <= len(pix) && binary.LittleEndian.Uint64(pix[to:]) == uint64(c)<<32|uint64(c); {
			to += 8
		}
		for to < len(pix) && binary.LittleEndian.Uint32(pix[to:]) == c {
			to += 4
		}
		visit(c, from/4, to/4)
	}
}

func nearest(palette []uint32, c uint32) (best uint8) {
	least := 1 << 30
	for i, p := range palette {
		r, g, b := int(p&255)-int(c&255), int(p>>8&255)-int(c>>8&255), int(p>>16&255)-int(c>>16&255)
		if d := r*r + g*g + b*b; d < least {
			best, least = uint8(i), d
		}
	}
	return best
}
