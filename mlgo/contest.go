package mlgo

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"
)

// A contest is a two-class question that a model answers with one score: "this
// class rather than its rival?". A two-class model holds one contest. A model of
// more classes holds one for each pair of them, or one for each against the rest.
type contest struct {
	class, rival int // Places in Info().Classes.
}

// theRest is the rival that stands for all other classes.
const theRest = -1

// contestsOf lists the contests of m, in the order of the columns of contestScores.
func contestsOf(m Model) []contest {
	classes := len(m.Info().Classes)
	if classes == 2 {
		return []contest{{class: 1, rival: 0}}
	}
	var contests []contest
	_, decides := As[Decider](m)
	if pairwise, ok := Unwrap[interface{ Pairs() [][2]int }](m); ok && decides {
		for _, pair := range pairwise.Pairs() {
			contests = append(contests, contest{class: pair[0], rival: pair[1]})
		}
		return contests
	}
	for class := range classes {
		contests = append(contests, contest{class: class, rival: theRest})
	}
	return contests
}

// contestScores returns a column of scores for each contest of m.
func contestScores(m Model, x mat.Matrix) (*mat.Dense, error) {
	scores, err := anyScores(m, x)
	if err != nil {
		return nil, err
	}
	rows, cols := scores.Dims()
	if want := len(contestsOf(m)); cols != want {
		return nil, fmt.Errorf("the model gave %d scores a row, where its classes need %d", cols, want)
	}
	for i := range rows {
		for _, score := range scores.RawRowView(i) {
			if math.IsNaN(score) || math.IsInf(score, 0) {
				return nil, fmt.Errorf("the model gave %v as a score of row %d", score, i)
			}
		}
	}
	return scores, nil
}

// anyScores asks m for its scores, or else for its probabilities.
func anyScores(m Model, x mat.Matrix) (*mat.Dense, error) {
	twoClasses := len(m.Info().Classes) == 2
	if _, ok := As[Scorer](m); ok && twoClasses {
		scores, err := scoresOf(m, x)
		if err != nil {
			return nil, err
		}
		return mat.NewDense(len(scores), 1, scores), nil
	}
	if _, ok := As[Decider](m); ok && !twoClasses {
		return decisionsOf(m, x)
	}
	if _, ok := As[Prober](m); !ok {
		return nil, errNoScores(m)
	}
	probabilities, err := probabilitiesOf(m, x)
	if err != nil || !twoClasses {
		return probabilities, err
	}
	return mat.DenseCopyOf(probabilities.ColView(1)), nil
}

// An entry is one row's part in a contest.
type entry struct {
	score    float64
	positive bool // The row is of the contest's class, not of its rival.
}

// entriesOf scores the labelled rows of d. For each contest of m it returns the
// entries of the rows that are of either side.
func entriesOf(m Model, d *Dataset) ([][]entry, error) {
	x, actual, err := labelledRows(m, d)
	if err != nil {
		return nil, err
	}
	scores, err := contestScores(m, x)
	if err != nil {
		return nil, err
	}
	contests := contestsOf(m)
	entries := make([][]entry, len(contests))
	for i, class := range actual {
		for j, c := range contests {
			if class == c.class || class == c.rival || c.rival == theRest {
				entries[j] = append(entries[j], entry{score: scores.At(i, j), positive: class == c.class})
			}
		}
	}
	return entries, nil
}

// labelledRows returns the rows of d as m expects them, and the place of each
// one's label among the classes of m.
func labelledRows(m Model, d *Dataset) (x *mat.Dense, actual []int, err error) {
	if err := d.validateLabelled(); err != nil {
		return nil, nil, err
	}
	if x, err = features(m, d); err != nil {
		return nil, nil, err
	}
	classes := m.Info().Classes
	places := map[Label]int{}
	for place, class := range classes {
		places[class] = place
	}
	for i, label := range d.Y {
		place, known := places[label]
		if !known {
			return nil, nil, fmt.Errorf("row %d has the label %q, but the model's classes are %s",
				i, label, lacking(classes, nil))
		}
		actual = append(actual, place)
	}
	return x, actual, nil
}

// twoClassesOf returns the classes of m, if it has two, as what needs.
func twoClassesOf(m Model, what string) ([]Label, error) {
	if isNil(m) {
		return nil, errNilModel
	}
	classes := m.Info().Classes
	if len(classes) != 2 {
		return nil, fmt.Errorf("%s needs a model of two classes, and this one has %d: %s",
			what, len(classes), lacking(classes, nil))
	}
	return classes, nil
}
