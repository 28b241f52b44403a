package svm

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/internal/compute/gram"
	"github.com/gonbml/gonb-ml/mlgo"
)

// A search also scores each model on its training rows, which would take as long
// as the fit. But a row that is on its own side in every pair of its class wins
// the vote, and the solver's residuals show which rows are. Only the others need
// to be predicted.

// settledRows is what a fit in a search knows of its training rows.
type settledRows struct {
	x        *mat.Dense
	labels   []mlgo.Label
	doubtful []int // The rows that may get another label than their own.
}

// settlesRows reports whether the fit is in a search, with a kernel whose values are from 0 to 1.
func (t *training) settlesRows() bool {
	inSearch := t.fold != nil && t.fold.Train != nil && t.fold.Train.X == t.data.X
	return inSearch && (t.spec.Kind == gram.RBF || t.spec.Kind == gram.Laplace || t.spec.Kind == gram.LaplaceL1)
}

// doubtfulRows returns the rows of a solved pair that are not clearly on their own side.
func (s *solver) doubtfulRows(intercept float64) (rows []int) {
	// The residuals come from float32 kernel values, and prediction uses float64.
	rounding := 1e-6
	for _, beta := range s.beta {
		rounding += 1e-6 * math.Abs(beta)
	}
	for t := range s.beta {
		decision := s.y(t) - s.residual[t] + intercept
		if s.y(t)*decision <= rounding {
			rows = append(rows, s.trainingRow(t))
		}
	}
	return rows
}

func (t *training) settle(solutions []solution) settledRows {
	settled := settledRows{x: t.data.X, labels: t.data.Y}
	for _, s := range solutions {
		for _, row := range s.doubtful {
			settled.doubtful = append(settled.doubtful, t.order[row])
		}
	}
	slices.Sort(settled.doubtful)
	settled.doubtful = slices.Compact(settled.doubtful)
	return settled
}

// predictSettled is Predict for the training rows.
func (m *Model) predictSettled() ([]mlgo.Label, error) {
	labels, doubtful := slices.Clone(m.settled.labels), m.settled.doubtful
	if len(doubtful) == 0 {
		return labels, nil
	}
	err := m.eachBlock(m.settled.x, doubtful, 0, m.electEach(func(place int, winner mlgo.Label) {
		labels[doubtful[place]] = winner
	}))
	return labels, err
}
