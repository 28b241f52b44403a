package mlgo

import (
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A HeldOut is labelled rows, and a model that was trained without them.
type HeldOut struct {
	Model Model
	Data  *Dataset
}

// Calibrate gives probabilities to a model that has scores, by Platt scaling: it
// fits a sigmoid to the scores and labels of held-out rows. Those may be scored
// by m itself, or by models like it from the folds of a cross-validation, which
// is what tune.Calibrated does.
//
// A many-class SVM gets a sigmoid for each pair of classes, and their answers are
// joined by pairwise coupling. Another model gets one for each class.
func Calibrate(m Model, heldOut ...HeldOut) (*CalibratedModel, error) {
	if isNil(m) {
		return nil, errNilModel
	}
	if len(heldOut) == 0 {
		return nil, errors.New("calibration needs held-out rows")
	}
	c := &CalibratedModel{model: m, contests: contestsOf(m)}
	entries := make([][]entry, len(c.contests))
	for _, h := range heldOut {
		more, err := entriesOf(h.Model, h.Data)
		if err != nil {
			return nil, err
		}
		if !slices.Equal(h.Model.Info().Classes, m.Info().Classes) || !slices.Equal(contestsOf(h.Model), c.contests) {
			return nil, errors.New("the held-out rows were scored by a model of another kind, or of other classes")
		}
		for j := range entries {
			entries[j] = append(entries[j], more[j]...)
		}
	}
	for j := range entries {
		c.sigmoids = append(c.sigmoids, fitSigmoid(entries[j]))
	}
	return c, nil
}

// A CalibratedModel is a model whose scores have been turned into probabilities.
// [Calibrate] and tune.Calibrated make one.
//
// It predicts the most probable class. Near the boundary that can differ from
// the label of the model inside, which Unwrap returns.
type CalibratedModel struct {
	model    Model
	contests []contest
	sigmoids []sigmoid // One for each contest.
}

// Probabilities returns each class's probability for each row of x: see [Prober].
func (c *CalibratedModel) Probabilities(x mat.Matrix) (*mat.Dense, error) {
	if c == nil || c.model == nil {
		return nil, errNilModel
	}
	scores, err := contestScores(c.model, x)
	if err != nil {
		return nil, err
	}
	rows, _ := scores.Dims()
	probabilities := mat.NewDense(rows, len(c.model.Info().Classes), nil)
	wins := make([]float64, len(c.contests))
	for i := range rows {
		for j, curve := range c.sigmoids {
			wins[j] = curve.probability(scores.At(i, j))
		}
		if err := c.join(probabilities.RawRowView(i), wins); err != nil {
			return nil, fmt.Errorf("cannot find the probabilities of row %d: %w", i, err)
		}
	}
	return probabilities, nil
}

// join sets the classes' probabilities p from those of winning each contest.
func (c *CalibratedModel) join(p, wins []float64) error {
	switch {
	case len(p) == 2:
		p[0], p[1] = 1-wins[0], wins[0]
	case c.contests[0].rival == theRest:
		copy(p, wins)
		normalise(p)
	default:
		return couple(p, c.contests, wins)
	}
	return nil
}

// Predict returns the most probable class of each row of x, and the first of equals.
func (c *CalibratedModel) Predict(x mat.Matrix) ([]Label, error) {
	probabilities, err := c.Probabilities(x)
	if err != nil {
		return nil, err
	}
	classes := c.model.Info().Classes
	labels := make([]Label, probabilities.RawMatrix().Rows)
	for i := range labels {
		labels[i] = classes[floats.MaxIdx(probabilities.RawRowView(i))]
	}
	return labels, nil
}

// Score returns ln(p / (1 − p)) for each row of x, where p is the probability of
// the second of two classes: see [Scorer].
func (c *CalibratedModel) Score(x mat.Matrix) ([]float64, error) {
	if _, err := twoClassesOf(c, "one score a row"); err != nil {
		return nil, err
	}
	scores, err := contestScores(c.model, x)
	if err != nil {
		return nil, err
	}
	logOdds := mat.Col(nil, 0, scores)
	for i, score := range logOdds {
		logOdds[i] = c.sigmoids[0].logOdds(score)
	}
	return logOdds, nil
}

// Info describes the model.
func (c *CalibratedModel) Info() Info { return wrapperInfo(c.model, ", calibrated") }

// Table describes the model.
func (c *CalibratedModel) Table() Table { return wrapperTable(c) }

// String returns [CalibratedModel.Table] as text.
func (c *CalibratedModel) String() string { return c.Table().String() }

// Unwrap returns the model whose scores are calibrated.
func (c *CalibratedModel) Unwrap() Model { return c.model }
