package mlgo

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Missing returns the number of missing values.
func (d *Dataset) Missing() int {
	rows, _ := d.Dims()
	n := 0
	for i := range rows {
		for _, v := range d.Row(i) {
			if math.IsNaN(v) {
				n++
			}
		}
	}
	return n
}

// MarkMissing treats value as missing in the named features: a blood pressure
// of 0, for example.
func (d *Dataset) MarkMissing(value float64, features ...string) (*Dataset, error) {
	if len(features) == 0 {
		return nil, fmt.Errorf("name the features in which %v means missing", value)
	}
	return d.recode(features, func(v float64) float64 {
		if v == value {
			return math.NaN()
		}
		return v
	})
}

// DropMissing returns the rows that have no missing value.
func (d *Dataset) DropMissing() (*Dataset, error) {
	if err := d.Validate(); err != nil {
		return nil, err
	}
	rows, _ := d.Dims()
	var whole []int
	for i := range rows {
		if !slices.ContainsFunc(d.Row(i), math.IsNaN) {
			whole = append(whole, i)
		}
	}
	if len(whole) == 0 {
		return nil, errors.New("every row has a missing value: impute them, or leave out the emptiest features")
	}
	return d.Subset(whole...)
}
