package formats

import (
	"bytes"
	"fmt"
	"math"
	"strconv"

	"gonum.org/v1/gonum/mat"
)

// Sparse is a file of LIBSVM text, whose values have not been read yet. Each
// line is a label and then index:value for the features that are not 0.
type Sparse struct {
	// Labels has one column, or is nil if no line has a label.
	Labels *Table
	// Lowest and Highest are the range of the indices.
	Lowest, Highest int

	rows int
	src  Source
	o    Options
}

func isLIBSVM(sample []sampleLine) bool {
	for _, line := range sample {
		text, _, _ := bytes.Cut(line.text[:min(len(line.text), 200)], []byte("#"))
		words := bytes.Fields(text)
		if len(words) == 0 {
			continue
		}
		_, _, labelled := parseNumber(words[0], 0)
		if labelled && len(words) == 1 {
			continue
		}
		if labelled {
			words = words[1:]
		}
		_, _, ok := parsePair(words[0])
		return (ok || bytes.HasPrefix(words[0], []byte("qid:"))) && (len(words) < 3 || bytes.Contains(words[1], []byte(":")))
	}
	return false
}

func parsePair(word []byte) (index int, value float64, ok bool) {
	before, after, _ := bytes.Cut(word, []byte(":"))
	index, err := strconv.Atoi(string(before))
	value, m, ok := parseNumber(after, 0)
	if bytes.EqualFold(after, []byte("nan")) {
		value, ok = math.NaN(), true
	}
	return index, value, ok && err == nil && index >= 0 && m != comma && m != doubtfulComma
}

func readLIBSVM(src Source, o Options) (*Sparse, error) {
	s := &Sparse{src: src, o: o, Lowest: math.MaxInt}
	labelled := false
	err := s.scan(func(label []byte, _ int) error {
		s.rows, labelled = s.rows+1, labelled || label != nil
		return o.Fits(float64(s.rows), max(4, float64(s.Highest))) // A row's label takes memory too.
	}, func(index int, _ float64) { s.Lowest, s.Highest = min(s.Lowest, index), max(s.Highest, index) })
	if err != nil || !labelled {
		return s, err
	}
	s.Labels = &Table{Columns: 1, o: o, codes: map[string]float64{}, marks: make([][markKinds]int, 1)}
	return s, s.scan(func(label []byte, line int) error { return s.Labels.add([][]byte{label}, line) }, nil)
}

// Matrix reads the values. Index first goes to column 0, and all must fit.
func (s *Sparse) Matrix(first, columns int) (*mat.Dense, error) {
	if err := s.o.Fits(float64(s.rows), float64(columns)); err != nil {
		return nil, err
	}
	x, row := mat.NewDense(s.rows, columns, nil), 0
	err := s.scan(func([]byte, int) error { row++; return nil }, func(index int, value float64) { x.Set(row, index-first, value) })
	return x, err
}

// scan calls pair, unless it is nil, for each feature of a row, and then endRow.
func (s *Sparse) scan(endRow func(label []byte, line int) error, pair func(index int, value float64)) error {
	r, err := openLines(s.src, s.o)
	if err != nil {
		return err
	}
	for line, ok := r.next(); ok; line, ok = r.next() {
		line, _, _ = bytes.Cut(line, []byte("#"))
		var label []byte
		words, last := 0, -1
		for word := range bytes.FieldsSeq(line) {
			if words++; words == 1 && !bytes.Contains(word, []byte(":")) {
				label = word
				continue
			}
			if pair == nil {
				break
			}
			if bytes.HasPrefix(word, []byte("qid:")) {
				continue
			}
			index, value, ok := parsePair(word)
			if !ok {
				return fmt.Errorf("line %d: %s is not index:value", r.number, Quote(string(word)))
			}
			if index <= last {
				return fmt.Errorf("line %d: index %d follows %d, and indices must increase", r.number, index, last)
			}
			last = index
			pair(index, value)
		}
		if words > 0 {
			if err := endRow(label, r.number); err != nil {
				return fmt.Errorf("at line %d: %w", r.number, err)
			}
		}
	}
	return r.err
}
