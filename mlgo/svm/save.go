package svm

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/internal/compute/gram"
	"github.com/gonbml/gonb-ml/internal/files/modelfile"
	"github.com/gonbml/gonb-ml/mlgo"
)

// saved is a model in a file: see docs/models.md.
type saved struct {
	Kernel     gram.Spec `json:"kernel"`
	C          float64   `json:"c"`
	Iterations int       `json:"iterations"`
	Support    []int     `json:"support"`
	// Pairs lists, for each support vector, the pairs where its coefficient is not 0.
	Pairs        [][]int         `json:"pairs"`
	Coefficients modelfile.Array `json:"coefficients"`
	Intercepts   modelfile.Array `json:"intercepts"`
	Vectors      modelfile.Array `json:"vectors"`
}

func init() { modelfile.Register("svm", encode, decode) }

func encode(m *Model, arrays *modelfile.Arrays) (saved, error) {
	if m.spec.HasCode() {
		return saved{}, errors.New("its kernel is a Go function, which a file cannot hold: use a built-in kernel or kernel.Precomputed")
	}
	s := saved{Kernel: m.spec, C: m.c, Iterations: m.iterations, Support: m.support}
	var coefs, vectors []float64
	for _, own := range m.terms {
		var pairs []int
		for _, t := range own {
			pairs, coefs = append(pairs, t.pair), append(coefs, t.coef)
		}
		s.Pairs = append(s.Pairs, pairs)
	}
	if m.vectors != nil {
		vectors = m.vectors.RawMatrix().Data
	}
	s.Coefficients, s.Intercepts, s.Vectors = arrays.Add(coefs), arrays.Add(m.intercepts), arrays.Add(vectors)
	return s, nil
}

func decode(s saved, info mlgo.Info, arrays *modelfile.Arrays) (*Model, error) {
	m := &Model{info: info, spec: s.Kernel, c: s.C, iterations: s.Iterations, support: s.Support}
	if m.Kernel() == nil {
		return nil, fmt.Errorf("unknown kernel %q", s.Kernel.Kind)
	}
	if err := s.Kernel.Check(); err != nil {
		return nil, err
	}
	k, width, rowLimit := len(info.Classes), info.Columns, math.MaxInt
	if s.Kernel.Kind == gram.Precomputed {
		width, rowLimit = 0, info.Columns
	}
	pairs, all := k*(k-1)/2, slices.Concat(s.Pairs...)
	below := func(values []int, limit int) bool {
		return len(values) == 0 || slices.Min(values) >= 0 && slices.Max(values) < limit
	}
	if len(s.Pairs) != len(s.Support) || !below(all, pairs) || !below(s.Support, rowLimit) {
		return nil, errors.New("the support vectors do not fit the classes")
	}
	coefs, vectors := arrays.Get(s.Coefficients, len(all)), arrays.Get(s.Vectors, len(s.Support)*width)
	m.intercepts = arrays.Get(s.Intercepts, pairs)
	if err := arrays.Err(); err != nil {
		return nil, err
	}
	for _, pairs := range s.Pairs {
		var own []term
		for _, p := range pairs {
			own, coefs = append(own, term{p, coefs[0]}), coefs[1:]
		}
		m.terms = append(m.terms, own)
	}
	if len(vectors) > 0 {
		m.vectors = mat.NewDense(len(s.Support), width, vectors)
	}
	return m, nil
}
