package mlgo

import (
	"errors"
	"fmt"
	"reflect"

	"gonum.org/v1/gonum/mat"
)

var (
	errNilModel   = errors.New("the model is nil")
	errNilLearner = errors.New("the learner is nil")
	errNilContext = errors.New("the context is nil: give nb.Context() or context.Background()")
)

// Predict returns the model's label for each row of d, after matching the
// columns of d to the training data's as [Dataset.Align] does.
func Predict(m Model, d *Dataset) ([]Label, error) {
	x, err := features(m, d)
	if err != nil {
		return nil, err
	}
	return m.Predict(x)
}

// Score is [Predict] for the scores of a [Scorer].
func Score(m Model, d *Dataset) ([]float64, error) {
	x, err := features(m, d)
	if err != nil {
		return nil, err
	}
	return scoresOf(m, x)
}

// Probabilities is [Predict] for the probabilities of a [Prober].
func Probabilities(m Model, d *Dataset) (*mat.Dense, error) {
	x, err := features(m, d)
	if err != nil {
		return nil, err
	}
	return probabilitiesOf(m, x)
}

// features returns the columns of d in the order that m expects. A wrong
// number of them is left to the model, which knows best what it means.
func features(m Model, d *Dataset) (*mat.Dense, error) {
	if isNil(m) {
		return nil, errNilModel
	}
	aligned, err := d.Align(m.Info().Schema)
	if _, ok := errors.AsType[*widthError](err); ok {
		return d.X, nil
	}
	if err != nil {
		return nil, err
	}
	return aligned.X, nil
}

// scoresOf asks m for scores, and checks their number, as m may be the reader's.
func scoresOf(m Model, x mat.Matrix) ([]float64, error) {
	scorer, ok := As[Scorer](m)
	if !ok {
		return nil, errNoScores(m)
	}
	scores, err := scorer.Score(x)
	if err != nil {
		return nil, err
	}
	return scores, oneAnswerEach(x, len(scores))
}

func decisionsOf(m Model, x mat.Matrix) (*mat.Dense, error) {
	decider, ok := As[Decider](m)
	if !ok {
		return nil, errNoScores(m)
	}
	decisions, err := decider.Decision(x)
	if err != nil {
		return nil, err
	}
	return decisions, oneAnswerEach(x, decisions.RawMatrix().Rows)
}

func probabilitiesOf(m Model, x mat.Matrix) (*mat.Dense, error) {
	prober, ok := As[Prober](m)
	if !ok {
		return nil, fmt.Errorf("the model %q gives no probabilities: fit tune.Calibrated(learner) in its place",
			m.Info().Name)
	}
	probabilities, err := prober.Probabilities(x)
	if err != nil {
		return nil, err
	}
	rows, cols := probabilities.Dims()
	if classes := len(m.Info().Classes); cols != classes {
		return nil, fmt.Errorf("the model gave %d probabilities a row for its %d classes", cols, classes)
	}
	return probabilities, oneAnswerEach(x, rows)
}

func errNoScores(m Model) error {
	return fmt.Errorf("the model %q gives no scores, only labels", m.Info().Name)
}

func oneAnswerEach(x mat.Matrix, answers int) error {
	if rows, _ := x.Dims(); answers != rows {
		return fmt.Errorf("the model gave %d answers for %d rows", answers, rows)
	}
	return nil
}

// denseOfWidth returns x as a dense matrix, if it has rows of that many columns.
func denseOfWidth(x mat.Matrix, columns int) (*mat.Dense, error) {
	if isNil(x) {
		return nil, errNoRows
	}
	rows, cols := x.Dims()
	if rows == 0 {
		return nil, errNoRows
	}
	if cols != columns {
		return nil, &widthError{rows: rows, got: cols, want: columns}
	}
	if dense, ok := x.(*mat.Dense); ok {
		return dense, nil
	}
	return mat.DenseCopyOf(x), nil
}

// errOrNilModel explains why a Fit gave no model.
func errOrNilModel(err error) error {
	if err == nil {
		return errors.New("the learner's Fit returned neither a model nor an error")
	}
	return err
}

// isNil reports whether v is nil or holds a nil pointer.
func isNil(v any) bool {
	r := reflect.ValueOf(v)
	return v == nil || r.Kind() == reflect.Pointer && r.IsNil()
}
