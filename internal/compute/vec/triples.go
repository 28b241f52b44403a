package vec

import (
	"slices"
)

// The plain twin of the byte products does three in one 64-bit multiplication,
// each in a lane of its own, and skips the zeros of a row.
const (
	laneBits = 21
	// laneTerms products of two bytes fit in a lane: 32·255² < 2²¹.
	laneTerms = 32
	// A dozen vectors fill four words for each feature.
	dozen = 12
)

// packTriples lays vectors out as [dozen][feature][word].
func (p *BytePanels) packTriples(vectors [][]uint8) {
	features := 4 * p.words
	p.triples = Resize(p.triples, RoundUp(len(vectors), byteCols)/dozen*features)
	clear(p.triples)
	for c, v := range vectors {
		to, word, shift := p.triples[c/dozen*features:][:len(v)], c%dozen/3, c%3*laneBits
		for k, b := range v {
			to[k][word] |= uint64(b) << shift
		}
	}
}

// A term is a byte of a row that is not zero, with its place.
type term struct{ feature, value uint32 }

// nonZeroBytes returns the terms of row, in scratch, which is as long as row.
func nonZeroBytes(scratch []term, row []uint8) []term {
	n := 0
	for k, value := range row {
		// Every byte is written, and kept by counting it: a branch would often be mispredicted.
		scratch[n] = term{uint32(k), uint32(value)}
		n += (int(value) + 255) >> 8
	}
	return scratch[:n]
}

func (p *BytePanels) dotTriples(rows [][]uint8, lo, hi int, out []int32) {
	features := 4 * p.words
	scratch := make([]term, features)
	for r, row := range rows {
		terms := nonZeroBytes(scratch, row)
		total := 0
		for _, t := range terms {
			total += int(t.value)
		}
		for c := lo; c < hi; c += dozen {
			panel, sums := p.triples[c/dozen*features:][:features], (*[dozen]int32)(out[r*(hi-lo)+c-lo:])
			for i := range sums {
				sums[i] = int32(-ByteShift * total)
			}
			for run := range slices.Chunk(terms, laneTerms) {
				addTriples(sums, run, panel)
			}
		}
	}
}

func addTriples(sums *[dozen]int32, run []term, panel [][4]uint64) {
	var s0, s1, s2, s3 uint64
	for _, t := range run {
		a, b := uint64(t.value), &panel[t.feature]
		s0, s1, s2, s3 = s0+a*b[0], s1+a*b[1], s2+a*b[2], s3+a*b[3]
	}
	const lane = 1<<laneBits - 1
	for i, s := range [4]uint64{s0, s1, s2, s3} {
		sums[3*i] += int32(s & lane)
		sums[3*i+1] += int32(s >> laneBits & lane)
		sums[3*i+2] += int32(s >> (2 * laneBits))
	}
}
