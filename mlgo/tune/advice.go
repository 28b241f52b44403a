package tune

import (
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/internal/learn"
	"github.com/gonbml/gonb-ml/mlgo"
)

// merge adds the advice whose topic is new.
func merge(have, more []mlgo.Advice) []mlgo.Advice {
	for _, a := range more {
		if !slices.ContainsFunc(have, func(b mlgo.Advice) bool { return a.Topic == b.Topic }) {
			have = append(have, a)
		}
	}
	return have
}

func (s *search) advise(r *Result, outcomes [][]outcome) (advice []mlgo.Advice) {
	if slices.ContainsFunc(s.candidates, func(c candidate) bool { return c.table != nil }) {
		advice = learn.UnevenScales(s.data) // Those fits saw no features.
	}
	best := r.Best()
	if best.Mean <= r.Baseline && best.Mean < 1 {
		advice = append(advice, mlgo.Advice{Topic: mlgo.AtBaseline, Text: fmt.Sprintf(
			"The best accuracy, %.3f, is no better than always answering the largest class.", best.Mean)})
	}
	stride := len(outcomes)
	for _, p := range s.params {
		stride /= len(p.Values)
		if triesDefault(p) {
			advice = append(advice, mlgo.Advice{Topic: mlgo.ZeroIsDefault, Text: fmt.Sprintf(
				"A setting of 0 means the default, so the row for %s = 0 shows the default's score. Start from a value above 0.", p.Name)})
		}
		if text := idle(p, stride, outcomes); text != "" && s.candidates[0].rows == 0 {
			advice = append(advice, mlgo.Advice{Topic: mlgo.NoEffect, Text: text})
		}
	}
	return advice
}

// triesDefault goes by the name, as for settings such as coef0 and the seed 0 is a true value.
func triesDefault(p mlgo.Param) bool {
	return slices.Contains(strings.Fields("eta η epoch epochs c sigma σ gamma γ degree"), strings.ToLower(p.Name)) &&
		slices.ContainsFunc(p.Values, func(v any) bool { return v == 0 || v == 0.0 })
}

// idle explains a parameter that changed no prediction, or returns "". The
// candidates that differ by one step of it are stride apart.
func idle(p mlgo.Param, stride int, outcomes [][]outcome) string {
	if len(p.Values) < 2 {
		return ""
	}
	onlyScales := true
	for i := range outcomes {
		if i/stride%len(p.Values) == 0 {
			continue
		}
		a, b := outcomes[i-stride], outcomes[i]
		if !slices.EqualFunc(a, b, func(a, b outcome) bool { return a.predictions == b.predictions }) {
			return ""
		}
		onlyScales = onlyScales && rescaled(a[0].weights, b[0].weights)
	}
	if onlyScales {
		return fmt.Sprintf("Changing %s changed no prediction, and cannot: the weights start at zero, so it multiplies them all alike, "+
			"and the same class keeps the highest score. It matters where the weights start at random, as in perceptron.Batch.", p.Name)
	}
	return fmt.Sprintf("Changing %s changed no prediction: try a wider range, and check that the learner uses it.", p.Name)
}

// rescaled reports whether b is a times a positive number other than 1.
func rescaled(a, b *mat.Dense) bool {
	if a == nil || b == nil {
		return false
	}
	sizeA, sizeB := mat.Norm(a, 2), mat.Norm(b, 2)
	var scaled mat.Dense
	scaled.Scale(sizeB/sizeA, a)
	return sizeA != sizeB && mat.EqualApprox(&scaled, b, 1e-9*sizeB)
}

func weightsOf(m mlgo.Model) *mat.Dense {
	switch m := m.(type) {
	case *mlgo.Pipeline:
		return weightsOf(m.Model)
	case interface{ Weights() *mat.Dense }:
		return m.Weights()
	}
	return nil
}
