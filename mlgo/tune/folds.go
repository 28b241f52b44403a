package tune

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/gonbml/gonb-ml/mlgo"
)

// Folds says which rows are held out. The zero value gives the five folds of
// scikit-learn's StratifiedKFold: each has its share of every class, and
// takes a class's rows in their order.
type Folds struct {
	// K is the number of folds. The default is 5, or the number of rows if that is less.
	K int
	// Shuffle deals each class's rows at random, as Seed decides. A Seed other
	// than 0 turns it on too.
	Shuffle bool
	Seed    int
	// HeldOut, if set, replaces the folds: all the rows train, and these are scored.
	HeldOut *mlgo.Dataset
}

// A fold is the numbers of the rows that train and of those that are scored.
// Test is nil where Folds.HeldOut is scored instead.
type fold struct{ train, test []int }

func (f Folds) split(d *mlgo.Dataset) ([]fold, error) {
	if err := d.Validate(); err != nil {
		return nil, err
	}
	if d.Y == nil {
		return nil, errors.New("the data set has no labels to score against")
	}
	if f.HeldOut != nil {
		return []fold{{train: mlgo.Range(0, len(d.Y)-1)}}, nil
	}
	k := f.K
	if k == 0 {
		k = min(5, len(d.Y))
	}
	if k < 2 || k > len(d.Y) {
		return nil, fmt.Errorf("cannot make %d folds of %d rows: K must be from 2 to the number of rows", k, len(d.Y))
	}
	rng := rand.New(rand.NewPCG(uint64(f.Seed), 0))
	foldOf, dealt := make([]int, len(d.Y)), 0
	for _, rows := range byClass(d.Y, mlgo.Range(0, len(d.Y)-1)) {
		// Dealing round the table decides how many rows each fold gets.
		hands := make([]int, len(rows))
		for i := range hands {
			hands[i], dealt = dealt%k, dealt+1
		}
		slices.Sort(hands)
		if f.Shuffle || f.Seed != 0 {
			rng.Shuffle(len(hands), func(i, j int) { hands[i], hands[j] = hands[j], hands[i] })
		}
		for i, row := range rows {
			foldOf[row] = hands[i]
		}
	}
	folds := make([]fold, k)
	for row, held := range foldOf {
		for i := range folds {
			if i == held {
				folds[i].test = append(folds[i].test, row)
			} else {
				folds[i].train = append(folds[i].train, row)
			}
		}
	}
	return folds, nil
}

// byClass groups rows by their labels, in the order that the labels first appear.
func byClass(labels []mlgo.Label, rows []int) [][]int {
	var groups [][]int
	place := map[mlgo.Label]int{}
	for _, row := range rows {
		at, seen := place[labels[row]]
		if !seen {
			at, groups = len(groups), append(groups, nil)
			place[labels[row]] = at
		}
		groups[at] = append(groups[at], row)
	}
	return groups
}

// thinned returns the fold with n of its training rows: the first of each
// class, in about the classes' proportions.
func (f fold) thinned(labels []mlgo.Label, n int) fold {
	groups, turn := byClass(labels, f.train), map[int]float64{}
	for _, rows := range groups {
		for i, row := range rows {
			turn[row] = float64(i) / float64(len(rows))
		}
	}
	train := slices.SortedStableFunc(slices.Values(f.train), func(a, b int) int { return cmp.Compare(turn[a], turn[b]) })
	return fold{slices.Sorted(slices.Values(train[:n])), f.test}
}
