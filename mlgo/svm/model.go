package svm

import (
	"fmt"
	"slices"
	"sync"

	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/internal/compute/gram"
	"github.com/gonbml/gonb-ml/internal/learn"
	"github.com/gonbml/gonb-ml/mlgo"
	"github.com/gonbml/gonb-ml/mlgo/kernel"
)

// A Model is a fitted support vector classifier. It is an [mlgo.Scorer], and
// safe for concurrent use.
//
// Where a method gives something for each pair of classes, the order is (0,1),
// (0,2), …, (1,2), …, by the classes' places in Info().Classes.
type Model struct {
	info       mlgo.Info
	spec       gram.Spec
	c          float64
	iterations int

	support    []int      // Rows of the training data, ascending.
	vectors    *mat.Dense // Their features. Nil if there are none, or for Precomputed.
	terms      [][]term   // For each support vector, its non-zero coefficients.
	intercepts []float64

	// A MatrixFunc is given all the training rows, in blocks that fit the cache.
	train      *mat.Dense
	cacheBytes int

	once   sync.Once
	engine *gram.Engine
}

type term struct {
	pair int
	coef float64
}

// model gathers the machines, which share their support vectors.
func (t *training) model(machines []machine) *Model {
	m := &Model{spec: t.spec, c: t.c, info: mlgo.Info{Schema: t.schema, Stop: mlgo.Converged}}
	m.info.Name = fmt.Sprintf("SVM, C = %.4g, kernel: %v", t.c, m.Kernel())
	terms := make([][]term, len(t.order))
	for p, machine := range machines {
		for k, row := range machine.rows {
			terms[t.order[row]] = append(terms[t.order[row]], term{p, machine.coefs[k]})
		}
		m.intercepts = append(m.intercepts, machine.intercept)
		m.iterations += machine.iterations
		if machine.capped {
			m.info.Stop = mlgo.IterationCap
		}
	}
	for row, own := range terms {
		if own != nil {
			m.support, m.terms = append(m.support, row), append(m.terms, own)
		}
	}
	if t.spec.Kind != gram.Precomputed && m.support != nil {
		m.vectors = mat.NewDense(len(m.support), t.schema.Columns, nil)
		for k, row := range m.support {
			copy(m.vectors.RawRowView(k), t.data.Row(row))
		}
	}
	if t.spec.Kind == gram.MatrixFunc {
		m.train, m.cacheBytes = mat.DenseCopyOf(t.data.X), t.cacheBytes
	}
	return m
}

// Info says what the model was trained on and how training ended.
func (m *Model) Info() mlgo.Info { return learn.Clone(m.info) }

// Kernel returns the kernel, with the settings that the data decided filled in.
func (m *Model) Kernel() kernel.Kernel { return kernel.FromSpec(m.spec) }

// Support returns the numbers of the training rows that are support vectors,
// in ascending order.
func (m *Model) Support() []int { return slices.Clone(m.support) }

// SupportVectors returns the features of those rows, or nil for a precomputed kernel.
func (m *Model) SupportVectors() *mat.Dense {
	if m.vectors == nil {
		return nil
	}
	return mat.DenseCopyOf(m.vectors)
}

// Coefficients returns y·α, with a row for each support vector and a column
// for each pair of classes, or nil if there is no support vector. The lower
// class of a pair has y = +1. So [Model.Decision] is
//
//	K(x, SupportVectors)·Coefficients + Intercepts
func (m *Model) Coefficients() *mat.Dense {
	if len(m.terms) == 0 {
		return nil
	}
	coefs := mat.NewDense(len(m.terms), len(m.intercepts), nil)
	for k, own := range m.terms {
		for _, t := range own {
			coefs.Set(k, t.pair, t.coef)
		}
	}
	return coefs
}

// Intercepts returns the constant term for each pair of classes.
func (m *Model) Intercepts() []float64 { return slices.Clone(m.intercepts) }

// Iterations returns the solver's steps, over all pairs of classes.
func (m *Model) Iterations() int { return m.iterations }

// Table describes the model.
func (m *Model) Table() mlgo.Table {
	t := mlgo.Table{
		Title:  m.info.Name,
		Header: []string{"classes", "features", "support vectors", "stopped"},
		Advice: m.Info().Advice,
	}
	t.Add(len(m.info.Classes), m.info.Columns, len(m.support), m.info.Stop)
	return t
}

// String returns [Model.Table] as text.
func (m *Model) String() string { return m.Table().String() }
