package mlgo

import (
	"fmt"
	"math"
	"math/rand/v2"
)

// SplitPerClass trains on the first round(fraction·n) rows of each class of n
// rows and tests on the rest, as the SVM article does. Halves round to even,
// as in Python. Both parts keep the order of the rows.
func (d *Dataset) SplitPerClass(fraction float64) (train, test *Dataset, err error) {
	return d.splitClasses(fraction, func([]int) {})
}

// SplitStratified is [Dataset.SplitPerClass] with each class's training rows
// drawn at random. A seed always gives the same split.
func (d *Dataset) SplitStratified(fraction float64, seed int) (train, test *Dataset, err error) {
	rng := rand.New(rand.NewPCG(uint64(seed), 0))
	return d.splitClasses(fraction, func(rows []int) {
		rng.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	})
}

// SplitAlternate trains on rows 0, 2, 4, … and tests on rows 1, 3, 5, …, as
// the perceptron article does.
func (d *Dataset) SplitAlternate() (train, test *Dataset, err error) {
	if err := d.Validate(); err != nil {
		return nil, nil, err
	}
	return d.split(func(i int) bool { return i%2 == 0 })
}

func (d *Dataset) splitClasses(fraction float64, order func(rows []int)) (train, test *Dataset, err error) {
	if err := d.validateLabelled(); err != nil {
		return nil, nil, err
	}
	if !(fraction > 0 && fraction < 1) {
		return nil, nil, fmt.Errorf("the training fraction is %v: it must lie between 0 and 1, such as 0.8", fraction)
	}
	classes, index := encode(d.Y)
	members := make([][]int, len(classes))
	for i, c := range index {
		members[c] = append(members[c], i)
	}
	trains := make([]bool, len(index))
	for _, rows := range members {
		order(rows)
		for _, i := range rows[:int(math.RoundToEven(fraction*float64(len(rows))))] {
			trains[i] = true
		}
	}
	return d.split(func(i int) bool { return trains[i] })
}

func (d *Dataset) split(trains func(row int) bool) (train, test *Dataset, err error) {
	rows, _ := d.Dims()
	var in, out []int
	for i := range rows {
		if trains(i) {
			in = append(in, i)
		} else {
			out = append(out, i)
		}
	}
	if len(in) == 0 || len(out) == 0 {
		return nil, nil, fmt.Errorf("too few rows to split: %d would train and %d would test", len(in), len(out))
	}
	if train, err = d.Subset(in...); err != nil {
		return nil, nil, err
	}
	test, err = d.Subset(out...)
	return train, test, err
}
