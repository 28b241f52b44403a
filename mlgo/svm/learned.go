package svm

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/gonbml/gonb-ml/internal/compute/gram"
	"github.com/gonbml/gonb-ml/mlgo/kernel"
)

// Alphas returns the α of each support vector, in the order of [Model.Support].
// Each is above 0 and at most its class's C. All other training rows have α = 0.
// With y = −1 for the first class and +1 for the second,
//
//	Score(x) = Σ αᵢ·yᵢ·k(xᵢ, x) + b
//
// With more than two classes it is an error: see [Model.Coefficients].
func (m *Model) Alphas() ([]float64, error) {
	if err := m.needTwoClasses("α"); err != nil {
		return nil, err
	}
	alphas := make([]float64, len(m.support))
	for k, vector := range m.machines[0].vectors {
		alphas[vector] += math.Abs(m.machines[0].coefs[k])
	}
	return alphas, nil
}

// Bias returns b, the constant term of [Model.Score]. With more than two
// classes it is an error: see [Model.Intercepts].
func (m *Model) Bias() (float64, error) {
	if err := m.needTwoClasses("b"); err != nil {
		return 0, err
	}
	return 0 - m.machines[0].intercept, nil // −x would turn 0 into −0.
}

// Weights returns w = Σ αᵢ·yᵢ·xᵢ, so that Score(x) = w·x + b. It is an error
// unless the model has two classes and the linear kernel.
func (m *Model) Weights() ([]float64, error) {
	if err := m.needTwoClasses("w"); err != nil {
		return nil, err
	}
	if m.spec.Kind != gram.Linear {
		return nil, fmt.Errorf("only the linear kernel has a weight for each feature, and this model's kernel is %q",
			kernel.Name(m.Kernel()))
	}
	// The machine's decisions are above 0 for the first class, and scores for the second.
	w := make([]float64, m.info.Columns)
	floats.Sub(w, m.weightsByPair()[0])
	return w, nil
}

// weightsByPair returns the w of each machine of a model with the linear kernel.
func (m *Model) weightsByPair() [][]float64 {
	return m.weights.get(func() [][]float64 {
		weights := make([][]float64, len(m.machines))
		for pair, machine := range m.machines {
			weights[pair] = make([]float64, m.info.Columns)
			for k, vector := range machine.vectors {
				m.vectors.AddScaledRow(weights[pair], machine.coefs[k], int(vector))
			}
		}
		return weights
	})
}

// MarginWidth returns 2/‖w‖, the distance between the planes where Score is −1
// and +1. It is an error where [Model.Weights] is.
func (m *Model) MarginWidth() (float64, error) {
	w, err := m.Weights()
	if err != nil {
		return 0, err
	}
	return 2 / floats.Norm(w, 2), nil
}

// Pairs returns the two classes of each column of [Model.Decision], as places
// in Info().Classes: (0,1), (0,2), …, (1,2), ….
func (m *Model) Pairs() [][2]int { return classPairs(len(m.info.Classes)) }

var errNotFitted = errors.New("the model has not been fitted")

func (m *Model) fitted() bool { return m != nil && len(m.machines) > 0 }

// needTwoClasses returns an error if the model has no single value of what.
func (m *Model) needTwoClasses(what string) error {
	if !m.fitted() {
		return errNotFitted
	}
	if n := len(m.info.Classes); n != 2 {
		return fmt.Errorf("a model of %d classes has one %s for each pair of them: "+
			"fit it on two classes, or use Coefficients and Intercepts", n, what)
	}
	return nil
}
