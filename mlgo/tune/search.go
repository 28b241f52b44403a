package tune

import (
	"context"
	"fmt"
	"hash/maphash"
	"slices"
	"sync/atomic"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/gonbml/gonb-ml/internal/compute/work"
	"github.com/gonbml/gonb-ml/mlgo"
)

// A search fits every candidate on every fold.
type search struct {
	data, test *mlgo.Dataset
	folds      []fold
	params     []mlgo.Param
	candidates []candidate
	seed       maphash.Seed
}

type candidate struct {
	setting mlgo.Setting
	learner any
	fit     fitFunc
	rows    int        // For a learning curve, how many train.
	table   *mat.Dense // The distances that it shares with others, if any.
}

// An outcome is one candidate on one fold.
type outcome struct {
	score, trainScore, baseline float64
	advice                      []mlgo.Advice
	predictions                 uint64     // A hash.
	weights                     *mat.Dense // On the first fold, if the model has any.
}

func newSearch(data *mlgo.Dataset, folds Folds) (*search, error) {
	parts, err := folds.split(data)
	return &search{data: data, test: folds.HeldOut, folds: parts, seed: maphash.MakeSeed()}, err
}

func (s *search) run(ctx context.Context) (*Result, error) {
	k := len(s.folds)
	outcomes := make([]outcome, len(s.candidates)*k)
	var done atomic.Int64
	fraction := func() float64 { return float64(done.Load()) / float64(len(outcomes)) }
	err := work.Watch(ctx, "Cross-validating", fraction, func(ctx context.Context) error {
		workers := min(work.Cores(), len(outcomes))
		if err := s.share(ctx); err != nil {
			return err
		}
		return work.For(ctx, workers, len(outcomes), func(_, i int) (err error) {
			c := s.candidates[i/k]
			if outcomes[i], err = s.try(ctx, c, i%k, workers); err != nil && c.setting.Names != nil {
				err = fmt.Errorf("at %v: %w", c.setting, err)
			}
			done.Add(1)
			return err
		})
	})
	if ctx.Err() != nil {
		return nil, fmt.Errorf("the search was stopped: %w", ctx.Err())
	}
	if err != nil {
		return nil, err
	}
	return s.result(slices.Collect(slices.Chunk(outcomes, k))), nil
}

func (s *search) try(ctx context.Context, c candidate, number, workers int) (o outcome, err error) {
	f := s.folds[number]
	if c.rows > 0 {
		f = f.thinned(s.data.Y, c.rows)
	}
	fit, train, test, err := s.prepare(c, f, workers)
	if err != nil {
		return o, err
	}
	m, err := fit(ctx, train)
	var report *mlgo.Report
	if err == nil {
		report, err = mlgo.Evaluate(m, test)
	}
	if err != nil {
		if s.test == nil {
			err = fmt.Errorf("among the rows of fold %d: %w", number, err)
		}
		return o, err
	}
	o = outcome{score: report.Accuracy, baseline: report.Baseline, advice: m.Info().Advice}
	o.predictions = maphash.String(s.seed, fmt.Sprintf("%q", report.Predicted))
	if number == 0 {
		o.weights = weightsOf(m)
	}
	if c.rows > 0 {
		if report, err = mlgo.Evaluate(m, train); err != nil {
			return o, err
		}
		o.trainScore = report.Accuracy
	}
	return o, nil
}

func (s *search) result(byCandidate [][]outcome) *Result {
	r := &Result{Name: s.data.Name, Params: s.params}
	for i, outcomes := range byCandidate {
		c := s.candidates[i]
		t := Trial{Setting: c.setting}
		for _, o := range outcomes {
			t.Scores, t.Advice = append(t.Scores, o.score), merge(t.Advice, o.advice)
			if c.rows > 0 {
				t.TrainScores = append(t.TrainScores, o.trainScore)
			}
		}
		t.Mean, t.StdDev = meanAndSpread(t.Scores)
		r.Trials = append(r.Trials, t)
	}
	var baselines []float64
	for _, o := range byCandidate[0] {
		baselines = append(baselines, o.baseline)
	}
	r.Baseline, _ = meanAndSpread(baselines)
	r.Advice = slices.Concat(r.Best().Advice, s.advise(r, byCandidate))
	return r
}

// meanAndSpread does not depend on the order of the scores, so that equal
// sets of them tie exactly.
func meanAndSpread(scores []float64) (mean, stdDev float64) {
	sum := 0.0
	for _, v := range slices.Sorted(slices.Values(scores)) {
		sum += v
	}
	if slices.Min(scores) == slices.Max(scores) {
		return scores[0], 0
	}
	return sum / float64(len(scores)), stat.PopStdDev(scores, nil)
}
