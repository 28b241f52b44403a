package svm

import (
	"context"
	"math"

	"github.com/gonbml/gonb-ml/internal/compute/gram"
	"github.com/gonbml/gonb-ml/internal/compute/interior"
)

// With the linear kernel and overlapping classes, SMO needs millions of steps.
// Where the features are few, an interior-point method needs about 30, each of
// which costs rows × features². This file hands such a pair over to it.

// patience returns how many rows SMO may visit, over all its steps, before the
// interior-point method takes over. That is a small part of what the method will
// cost, and enough for SMO to finish an easy problem.
func (s *solver) patience() float64 {
	const minRows, maxFeatures = 1000, 1000
	rows, features := s.len(), s.training.schema.Columns
	if s.training.spec.Kind != gram.Linear || rows < max(minRows, 2*features) || features > maxFeatures {
		return math.Inf(1)
	}
	// Up to 50 features SMO gets only 25 steps, as 150 would cost as much as the whole method.
	beyond := max(0, features-50)
	return float64(rows) * float64(25+beyond*beyond/25)
}

// jumpToInteriorPoint replaces β by the interior-point method's answer, if that
// is better. SMO then checks it, and does what is left.
func (s *solver) jumpToInteriorPoint(ctx context.Context) error {
	t := s.training
	problem := interior.Problem{
		X: make([][]float64, s.len()),
		Y: make([]float64, s.len()),
		C: make([]float64, s.len()),

		Tolerance: t.tolerance,
		MaxSteps:  t.maxIterations - s.iterations,
		Cores:     len(s.kernel.scratch),
		Progress:  s.report,
	}
	for row := range s.len() {
		problem.X[row] = t.data.Row(t.order[s.trainingRow(row)])
		problem.Y[row] = s.y(row)
		problem.C[row] = s.c[s.side(row)]
	}
	answer, err := problem.Improve(ctx, s.beta)
	if err != nil {
		return err
	}
	s.iterations += answer.Steps
	s.beta = answer.Beta
	s.activateAll(answer.Residual)
	return nil
}
