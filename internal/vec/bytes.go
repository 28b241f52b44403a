package vec

import (
	"encoding/binary"
	"slices"
)

const (
	byteCols = 48
	// MaxBytes is the longest vector whose products fit in an int32.
	MaxBytes = 1 << 16
	// ByteShift is what BytePanels subtracts from each byte, because the
	// instructions multiply an unsigned byte by a signed one.
	ByteShift = 128
)

// BytePanels is [Panels] for vectors of bytes, whose products are exact and
// several times faster. Lengths are multiples of 4, up to MaxBytes.
type BytePanels struct {
	words int
	data  []uint32 // [group][word][byteCols], four signed bytes a word
}

// Unit returns the number of vectors in a group.
func (p *BytePanels) Unit() int { return byteCols }

// Pack replaces the contents with vectors, which are all of one length.
func (p *BytePanels) Pack(vectors [][]uint8) {
	p.words = len(vectors[0]) / 4
	size := RoundUp(len(vectors), byteCols) * p.words
	p.data = slices.Grow(p.data[:0], size)[:size]
	for c, v := range vectors {
		to := p.data[c/byteCols*byteCols*p.words+c%byteCols:]
		for k := range p.words {
			to[k*byteCols] = binary.LittleEndian.Uint32(v[4*k:]) ^ 0x80808080
		}
	}
}

// Dot is [Panels.Combine] for the sum Σ a·(b − ByteShift), where a is one of
// rows and b is a packed vector.
func (p *BytePanels) Dot(rows [][]uint8, lo, hi int, out []int32) {
	stride := hi - lo
	for from := 0; from < p.words; from += depth {
		to := min(p.words, from+depth)
		for c := lo; c < hi; c += byteCols {
			panel := p.data[c*p.words+from*byteCols:]
			for r := 0; r < len(rows); r += TileRows {
				byteTile(tileOf(rows, r), from, to, panel, out[r*stride+c-lo:], stride)
			}
		}
	}
}

func byteTileGo(rows *[TileRows][]uint8, from, to int, panel []uint32, out []int32, stride int) {
	for r, row := range rows {
		sums := out[r*stride:][:byteCols]
		if from == 0 {
			clear(sums)
		}
		for k := range to - from {
			a := row[4*(from+k):][:4]
			for c, b := range panel[k*byteCols:][:byteCols] {
				sums[c] += int32(a[0])*int32(int8(b)) + int32(a[1])*int32(int8(b>>8)) +
					int32(a[2])*int32(int8(b>>16)) + int32(a[3])*int32(int8(b>>24))
			}
		}
	}
}
