package tune

import (
	"fmt"
	"hash/fnv"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/gonbml/gonb-ml/mlgo"
)

// An outcome is what is kept of a fit.
type outcome struct {
	score, trainScore float64
	advice            []mlgo.Advice
	predictions       uint64     // A hash of the test rows' predicted labels.
	weights           *mat.Dense // On the first fold, if the model has any.
}

func (s *search) grade(f fit) (outcome, error) {
	report, err := mlgo.Evaluate(f.model, f.test)
	if err != nil {
		return outcome{}, s.inFold(f.fold, err)
	}
	o := outcome{score: report.Accuracy, advice: f.model.Info().Advice, predictions: hashOf(report.Predicted)}
	if s.metric != mlgo.Accuracy {
		if o.score, err = s.metric.Of(f.model, f.test); err != nil {
			return o, s.inFold(f.fold, err)
		}
	}
	if linear, ok := mlgo.Unwrap[interface{ Weights() *mat.Dense }](f.model); ok && f.fold == 0 {
		o.weights = linear.Weights()
	}
	o.trainScore, err = s.metric.Of(f.model, f.train)
	return o, s.inFold(f.fold, err)
}

func hashOf(labels []mlgo.Label) uint64 {
	hash := fnv.New64a()
	_, _ = fmt.Fprintf(hash, "%q", labels) // A hash takes anything.
	return hash.Sum64()
}

// result sums up the outcomes, which are by candidate and then by fold.
func (s *search) result(outcomes [][]outcome) (*Result, error) {
	baseline, err := s.baseline()
	if err != nil {
		return nil, err
	}
	r := &Result{Name: s.data.Name, Params: s.params, Metric: s.metric, Baseline: baseline, search: s}
	for i, c := range s.candidates {
		t := Trial{Setting: c.setting}
		for _, o := range outcomes[i] {
			t.Scores = append(t.Scores, o.score)
			t.TrainScores = append(t.TrainScores, o.trainScore)
			t.Advice = withNewTopics(t.Advice, o.advice)
		}
		t.Mean, t.StdDev = meanAndStdDev(t.Scores)
		r.Trials = append(r.Trials, t)
	}
	r.Advice = slices.Concat(r.Best().Advice, s.advise(r, outcomes))
	return r, nil
}

// meanAndStdDev does not depend on the order of the scores, so that equal sets
// of them tie exactly.
func meanAndStdDev(scores []float64) (mean, stdDev float64) {
	sorted := slices.Sorted(slices.Values(scores))
	if sorted[0] == sorted[len(sorted)-1] {
		return sorted[0], 0
	}
	sum := 0.0
	for _, v := range sorted {
		sum += v
	}
	return sum / float64(len(sorted)), stat.PopStdDev(sorted, nil)
}

// baseline is the best mean score that one answer for all rows of all folds gets.
func (s *search) baseline() (float64, error) {
	scored := s.scoredRows()
	guess := guesser{classes: scored.Classes()}
	for _, count := range scored.ClassCounts() {
		guess.shares = append(guess.shares, float64(count)/float64(len(scored.Y)))
	}
	answers := []int{floats.MaxIdx(guess.shares)}
	if s.metric == mlgo.F1 && len(guess.classes) == 2 {
		answers = append(answers, 1) // Answering the first class finds nothing.
	}
	best := 0.0
	for _, guess.answer = range answers {
		var scores []float64
		for _, f := range s.folds {
			score, err := s.metric.Of(guess, labelsAlone(scored.Y, f.test))
			if err != nil {
				return 0, err
			}
			scores = append(scores, score)
		}
		mean, _ := meanAndStdDev(scores)
		best = max(best, mean)
	}
	return best, nil
}

// scoredRows returns the data set that the folds' test rows come from.
func (s *search) scoredRows() *mlgo.Dataset {
	if s.heldOut != nil {
		return s.heldOut
	}
	return s.data
}

// labelsAlone returns the given rows, or all for nil, with one feature that is 0.
func labelsAlone(labels []mlgo.Label, rows []int) *mlgo.Dataset {
	chosen := labels
	if rows != nil {
		chosen = nil
		for _, row := range rows {
			chosen = append(chosen, labels[row])
		}
	}
	return &mlgo.Dataset{X: mat.NewDense(len(chosen), 1, nil), Y: chosen}
}

// A guesser is a model that does not look at the features. It always gives one
// answer, and the classes' shares as their probabilities.
type guesser struct {
	classes []mlgo.Label
	shares  []float64
	answer  int
}

func (g guesser) Info() mlgo.Info {
	return mlgo.Info{Name: "guessing", Schema: mlgo.Schema{Columns: 1, Classes: g.classes}}
}

func (g guesser) Predict(x mat.Matrix) ([]mlgo.Label, error) {
	rows, _ := x.Dims()
	return slices.Repeat([]mlgo.Label{g.classes[g.answer]}, rows), nil
}

func (g guesser) Probabilities(x mat.Matrix) (*mat.Dense, error) {
	rows, _ := x.Dims()
	return mat.NewDense(rows, len(g.shares), slices.Repeat(g.shares, rows)), nil
}
