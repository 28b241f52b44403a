package mlgo

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// WithThreshold moves the boundary of a two-class model. The result predicts the
// second class where its probability is above the threshold. A low one finds more
// of that class, and raises more false alarms.
//
// For a model with no probabilities, the threshold applies to its score.
func WithThreshold(m Model, threshold float64) (*ThresholdedModel, error) {
	if _, err := twoClassesOf(m, "a threshold"); err != nil {
		return nil, err
	}
	_, hasScores := As[Scorer](m)
	_, hasProbabilities := As[Prober](m)
	switch {
	case !hasScores && !hasProbabilities:
		return nil, errNoScores(m)
	case math.IsNaN(threshold) || math.IsInf(threshold, 0):
		return nil, fmt.Errorf("the threshold is %v", threshold)
	case hasProbabilities && (threshold < 0 || threshold > 1):
		return nil, fmt.Errorf("the threshold is %v, but a probability is from 0 to 1", threshold)
	}
	return &ThresholdedModel{model: m, threshold: threshold}, nil
}

// A ThresholdedModel is what [WithThreshold] returns. It has probabilities if the
// model inside it does: see [As].
type ThresholdedModel struct {
	model     Model
	threshold float64
}

// Predict returns a label for each row of x.
func (t *ThresholdedModel) Predict(x mat.Matrix) ([]Label, error) {
	scores, err := t.Score(x)
	if err != nil {
		return nil, err
	}
	classes := t.model.Info().Classes
	labels := make([]Label, len(scores))
	for i, score := range scores {
		labels[i] = classes[0]
		if score > 0 {
			labels[i] = classes[1]
		}
	}
	return labels, nil
}

// Score returns how far each row of x is above the threshold: see [Scorer].
func (t *ThresholdedModel) Score(x mat.Matrix) ([]float64, error) {
	if t == nil || t.model == nil {
		return nil, errNilModel
	}
	values, err := t.compared(x)
	if err != nil {
		return nil, err
	}
	floats.AddConst(-t.threshold, values)
	return values, nil
}

// compared returns the numbers that the threshold applies to.
func (t *ThresholdedModel) compared(x mat.Matrix) ([]float64, error) {
	if _, ok := As[Prober](t.model); !ok {
		return scoresOf(t.model, x)
	}
	probabilities, err := probabilitiesOf(t.model, x)
	if err != nil {
		return nil, err
	}
	return mat.Col(nil, 1, probabilities), nil
}

// Probabilities returns those of the model inside, which no threshold changes.
func (t *ThresholdedModel) Probabilities(x mat.Matrix) (*mat.Dense, error) {
	if t == nil || t.model == nil {
		return nil, errNilModel
	}
	return probabilitiesOf(t.model, x)
}

// Info describes the model.
func (t *ThresholdedModel) Info() Info {
	return wrapperInfo(t.model, ", threshold "+FormatNumber(t.threshold))
}

// Table describes the model.
func (t *ThresholdedModel) Table() Table { return wrapperTable(t) }

// String returns [ThresholdedModel.Table] as text.
func (t *ThresholdedModel) String() string { return t.Table().String() }

// Unwrap returns the model with its own boundary.
func (t *ThresholdedModel) Unwrap() Model { return t.model }

func (t *ThresholdedModel) forwardsTo() any { return t.model }
