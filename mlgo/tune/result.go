package tune

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gonbml/gonb-ml/mlgo"
)

// A Result holds the scores of every setting that was tried.
type Result struct {
	// Name is the name of the data set, if it has one.
	Name string
	// Params are what was varied: nothing for [CrossValidate], and
	// "training rows" for [LearningCurve].
	Params []mlgo.Param
	// Trials are in the order of mlgo.Settings.
	Trials []Trial
	// Baseline is the mean accuracy of always answering the largest class.
	Baseline float64
	// Advice holds the best trial's advice, then what the search as a whole shows.
	Advice []mlgo.Advice
}

// A Trial is the outcome of one setting.
type Trial struct {
	Setting mlgo.Setting
	// Scores has the accuracy on the held-out rows of each fold. Mean and
	// StdDev (of the population) sum them up.
	Scores       []float64
	Mean, StdDev float64
	// TrainScores has the accuracy on the training rows of each fold. Only
	// [LearningCurve] measures it.
	TrainScores []float64
	// Advice is what the fits advised, once for each topic.
	Advice []mlgo.Advice
}

// Best returns the trial with the highest mean, and the earliest of equals.
func (r *Result) Best() Trial {
	if len(r.Trials) == 0 {
		return Trial{}
	}
	return slices.MinFunc(r.Trials, bestFirst)
}

func bestFirst(a, b Trial) int { return cmp.Compare(b.Mean, a.Mean) }

// Table lists the trials, best first, up to 20 of them.
func (r *Result) Table() mlgo.Table {
	const maxRows = 20
	t := mlgo.Table{Title: "Accuracy on held-out rows", Advice: r.Advice}
	if folds := len(r.Best().Scores); folds > 1 {
		t.Title = fmt.Sprintf("Accuracy by %d-fold cross-validation", folds)
	}
	if r.Name != "" {
		t.Title += ": " + r.Name
	}
	for _, p := range r.Params {
		t.Header = append(t.Header, p.Name)
	}
	t.Header = append(t.Header, "mean", "± sd")
	trials := slices.SortedStableFunc(slices.Values(r.Trials), bestFirst)
	shown := trials[:min(len(trials), maxRows)]
	if slices.ContainsFunc(shown, func(t Trial) bool { return t.Advice != nil }) {
		t.Header = append(t.Header, "remark")
	}
	for _, trial := range shown {
		row := append(slices.Clone(trial.Setting.Values), fmt.Sprintf("%.3f", trial.Mean), fmt.Sprintf("%.3f", trial.StdDev))
		if trial.Advice != nil {
			row = append(row, trial.Advice[0].Topic)
		}
		t.Add(row...)
	}
	if len(trials) > maxRows {
		t.Notes = append(t.Notes, fmt.Sprintf("The other %d settings scored no higher.", len(trials)-maxRows))
	}
	t.Notes = append(t.Notes, fmt.Sprintf("Always answering the largest class scores %.3f.", r.Baseline))
	return t
}

// String returns [Result.Table] as text.
func (r *Result) String() string { return r.Table().String() }
