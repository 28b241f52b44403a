package tune

import (
	"fmt"
	"reflect"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/mlgo"
)

// withNewTopics adds the advice whose topic is new.
func withNewTopics(have, more []mlgo.Advice) []mlgo.Advice {
	for _, a := range more {
		if !slices.ContainsFunc(have, func(b mlgo.Advice) bool { return a.Topic == b.Topic }) {
			have = append(have, a)
		}
	}
	return have
}

// advise says what the search as a whole shows.
func (s *search) advise(r *Result, outcomes [][]outcome) (advice []mlgo.Advice) {
	add := func(topic mlgo.Topic, text string) {
		if text != "" {
			advice = append(advice, mlgo.Advice{Topic: topic, Text: text})
		}
	}
	add(mlgo.AtBaseline, atBaseline(r))
	add(mlgo.RareClass, s.rareClass())
	if s.candidates[0].rows > 0 {
		return advice // A learning curve varies no setting.
	}
	stride := len(s.candidates)
	for _, p := range s.params {
		stride /= len(p.Values)
		a := axis{Param: p, stride: stride}
		add(mlgo.ZeroIsDefault, a.zeroIsDefault(s.candidates))
		add(mlgo.NoEffect, a.noEffect(outcomes))
		add(mlgo.AtEdge, a.bestAtEdge(r))
	}
	return advice
}

func atBaseline(r *Result) string {
	best := r.Best().Mean
	perfect := 1.0
	if r.Metric.LowerIsBetter() {
		perfect = 0
	}
	if best == perfect || r.compare(best, r.Baseline) < 0 {
		return ""
	}
	return fmt.Sprintf("The best %v, %.3f, is no better than %s.", r.Metric, best, baselineOf(r.Metric))
}

func (s *search) rareClass() string {
	const timesAsLarge = 5
	scored := s.scoredRows()
	counts := scored.ClassCounts()
	fewest := slices.Min(counts)
	if s.metric != mlgo.Accuracy || slices.Max(counts) < timesAsLarge*fewest {
		return ""
	}
	return fmt.Sprintf("Only %d of %d rows are of class %q, so a model can miss them all and still have the best accuracy. "+
		"If they matter, judge by balanced accuracy: tune.Folds{Metric: mlgo.BalancedAccuracy}.",
		fewest, len(scored.Y), scored.Classes()[slices.Index(counts, fewest)])
}

// An axis is one parameter of the grid. Candidates that differ by one step of
// it, and in nothing else, are stride apart.
type axis struct {
	mlgo.Param
	stride int
}

// place returns which of the parameter's values a candidate has.
func (a axis) place(candidate int) int { return candidate / a.stride % len(a.Values) }

// numbers returns the parameter's values, or nil if they are not all numbers.
func (a axis) numbers() []float64 {
	var numbers []float64
	for _, v := range a.Values {
		value := reflect.ValueOf(v)
		if _, named := v.(fmt.Stringer); named || !value.CanFloat() && !value.CanInt() && !value.CanUint() {
			return nil
		}
		numbers = append(numbers, value.Convert(reflect.TypeFor[float64]()).Float())
	}
	return numbers
}

// zeroIsDefault goes by the learners, not by the parameter's name: it looks for
// a setting that is left to its default at 0, and not at another value.
func (a axis) zeroIsDefault(candidates []candidate) string {
	zero := slices.Index(a.numbers(), 0)
	if zero < 0 {
		return ""
	}
	for _, name := range candidates[zero*a.stride].learner.defaults() {
		for other := range a.Values {
			if !slices.Contains(candidates[other*a.stride].learner.defaults(), name) {
				return fmt.Sprintf("Setting %s to 0 means its default, so the row for %s = 0 shows the default's score. "+
					"Start from a value above 0.", name, a.Name)
			}
		}
	}
	return ""
}

func (a axis) noEffect(outcomes [][]outcome) string {
	if len(a.Values) < 2 {
		return ""
	}
	same := func(x, y outcome) bool { return x.predictions == y.predictions && x.score == y.score }
	onlyScales := true
	for i, these := range outcomes {
		if a.place(i) == 0 {
			continue
		}
		before := outcomes[i-a.stride]
		if !slices.EqualFunc(before, these, same) {
			return ""
		}
		onlyScales = onlyScales && isRescaled(before[0].weights, these[0].weights)
	}
	if onlyScales {
		return fmt.Sprintf("Changing %s changed no prediction, and cannot: the weights start at zero, so it multiplies "+
			"them all alike, and the same class keeps the highest score. It matters where the weights start at random, "+
			"as in perceptron.Batch.", a.Name)
	}
	return fmt.Sprintf("Changing %s changed no prediction: try a wider range, and check that the learner uses it.", a.Name)
}

// isRescaled reports whether b is a times a positive number other than 1.
func isRescaled(a, b *mat.Dense) bool {
	if a == nil || b == nil {
		return false
	}
	sizeA, sizeB := mat.Norm(a, 2), mat.Norm(b, 2)
	var scaled mat.Dense
	scaled.Scale(sizeB/sizeA, a)
	return sizeA != sizeB && mat.EqualApprox(&scaled, b, 1e-9*sizeB)
}

// bestAtEdge speaks if only the parameter's smallest or largest value reaches
// the best score. Of two values one is always at an edge, and 0 may be a true limit.
func (a axis) bestAtEdge(r *Result) string {
	numbers := a.numbers()
	if len(numbers) < 3 {
		return ""
	}
	best := r.BestIndex()
	value := numbers[a.place(best)]
	for i, t := range r.Trials {
		if t.Mean == r.Trials[best].Mean && numbers[a.place(i)] != value {
			return ""
		}
	}
	const text = "The best %s, %s, is the %s that was tried. A better one may lie beyond it: try %s values too."
	switch {
	case value == slices.Max(numbers):
		return fmt.Sprintf(text, a.Name, a.Texts()[a.place(best)], "largest", "larger")
	case value == slices.Min(numbers) && value != 0:
		return fmt.Sprintf(text, a.Name, a.Texts()[a.place(best)], "smallest", "smaller")
	}
	return ""
}
