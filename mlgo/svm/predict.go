package svm

import (
	"fmt"

	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/internal/compute/gram"
	"github.com/gonbml/gonb-ml/internal/learn"
	"github.com/gonbml/gonb-ml/mlgo"
)

// Predict returns, for each row of x, the class that wins the most pairs. A
// pair whose decision is exactly 0 goes to its higher class, as in LIBSVM. Of
// classes with equal votes, the lowest wins. For a model from [ReadLIBSVM],
// "higher" and "lowest" go by the order of the classes in the file.
func (m *Model) Predict(x mat.Matrix) ([]mlgo.Label, error) {
	d, err := m.checkInput(x)
	if err != nil {
		return nil, err
	}
	if d == m.settled.x {
		return m.predictSettled()
	}
	rows, _ := d.Dims()
	labels := make([]mlgo.Label, rows)
	if err := m.decide(d, m.electEach(func(row int, winner mlgo.Label) { labels[row] = winner })); err != nil {
		return nil, err
	}
	return labels, nil
}

// electEach returns a function that holds the vote for each row of a block, and announces its winner.
func (m *Model) electEach(announce func(row int, winner mlgo.Label)) func(*block) error {
	order := m.classOrder()
	rank := make([]int, len(order))
	for place, class := range order {
		rank[class] = place
	}
	return func(b *block) error {
		votes := b.emptyVotes(len(order))
		err := b.eachPair(func(_, lower, higher int, decisions []float64) {
			if rank[lower] < rank[higher] {
				vote(decisions, 1, votes[lower], votes[higher])
			} else {
				vote(decisions, -1, votes[higher], votes[lower])
			}
		})
		for r := range b.rows {
			winner := order[0]
			for _, class := range order {
				if votes[class][r] > votes[winner][r] {
					winner = class
				}
			}
			announce(b.first+r, m.info.Classes[winner])
		}
		return err
	}
}

// vote gives each row's vote to the first class if sign·decision is above 0,
// and otherwise to the second.
func vote(decisions []float64, sign float64, first, second []int32) {
	for r, decision := range decisions {
		var forFirst int32
		if sign*decision > 0 {
			forFirst = 1
		}
		first[r] += forFirst
		second[r] += 1 - forFirst
	}
}

// classOrder lists the classes in the order in which they win ties.
func (m *Model) classOrder() []int {
	if m.tieOrder != nil {
		return m.tieOrder
	}
	return gram.Range(0, len(m.info.Classes))
}

// Decision returns a row for each row of x and a column for each pair of
// classes. A value is above 0 for the pair's lower class, and ±1 on the margins.
func (m *Model) Decision(x mat.Matrix) (*mat.Dense, error) {
	d, err := m.checkInput(x)
	if err != nil {
		return nil, err
	}
	rows, _ := d.Dims()
	out := mat.NewDense(rows, len(m.machines), nil)
	err = m.decide(d, func(b *block) error {
		return b.eachPair(func(pair, _, _ int, decisions []float64) {
			for r, decision := range decisions {
				out.Set(b.first+r, pair, decision)
			}
		})
	})
	if err != nil {
		return nil, err
	}
	return out, nil
}

// Score is minus [Model.Decision] for a model of two classes: above 0 for the second.
func (m *Model) Score(x mat.Matrix) ([]float64, error) {
	if !m.fitted() {
		return nil, errNotFitted
	}
	if err := learn.TwoClasses(m.info.Schema); err != nil {
		return nil, err
	}
	d, err := m.Decision(x)
	if err != nil {
		return nil, err
	}
	d.Scale(-1, d)
	return d.RawMatrix().Data, nil
}

// checkInput checks the shape and the values of rows to be predicted.
func (m *Model) checkInput(x mat.Matrix) (*mat.Dense, error) {
	if !m.fitted() {
		return nil, errNotFitted
	}
	d, err := learn.Dense(x)
	if err != nil {
		return nil, err
	}
	if rows, cols := d.Dims(); m.spec.Kind == gram.Precomputed && cols != m.info.Columns {
		return nil, m.gramShapeError(rows, cols)
	}
	if d, err = learn.Input(d, m.info.Schema); err != nil {
		return nil, err
	}
	if _, inTable := m.table.data(d); inTable { // The search has checked them.
		return d, nil
	}
	return d, learn.Finite(d, m.info.Features)
}

// gramShapeError explains a precomputed matrix that has not a column for each training row.
func (m *Model) gramShapeError(rows, cols int) error {
	trained, tested, hint := m.info.Columns, rows, ""
	if rows == trained {
		tested, hint = cols, ", if this is K(train, test)"
	}
	return fmt.Errorf("the Gram matrix is %d×%d, but the model was fitted on one of %d×%d: "+
		"compute K(test, train), which is %d×%d%s", rows, cols, trained, trained, tested, trained, hint)
}
