package mlgo

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/gonbml/gonb-ml/internal/compute/work"
)

// ValidateTraining reports whether a learner can take the data set: it needs
// labels of at least two classes, and features that are numbers. A Fit of your
// own can start with this and [Dataset.ValidateValues].
func (d *Dataset) ValidateTraining() error {
	if err := d.Validate(); err != nil {
		return err
	}
	if d.Y == nil {
		return errors.New("the training data has no labels")
	}
	if classes := d.Classes(); len(classes) < 2 {
		return fmt.Errorf("every training row has the label %q: learning needs at least two classes", classes[0])
	}
	for j := range d.Categories {
		if d.isCategory(j) {
			return fmt.Errorf("feature %q is a category, and a learner takes numbers: "+
				"encode it with mlgo.Prepared(learner, mlgo.OneHot{})", d.Feature(j))
		}
	}
	return nil
}

// isCategory reports whether column j holds a category, not a number.
func (d *Dataset) isCategory(j int) bool { return j < len(d.Categories) && d.Categories[j] != nil }

// ValidateValues reports the first number that is missing or infinite, as a
// [*ValueError]. A category may have gaps, which [OneHot] takes as a value.
func (d *Dataset) ValidateValues() error {
	rows, _ := d.Dims()
	return work.Chunks(context.Background(), rows, 1024, func(lo, hi int) error {
		for i := lo; i < hi; i++ {
			for j, v := range d.Row(i) {
				finite := math.Abs(v) <= math.MaxFloat64 // False for NaN too.
				if finite || d.isCategory(j) {
					continue
				}
				err := &ValueError{Row: i, Column: j, Value: v}
				if j < len(d.Features) {
					err.Feature = d.Features[j]
				}
				return err
			}
		}
		return nil
	})
}

// A ValueError is a value that no learner can take.
type ValueError struct {
	// Row and Column count from 0.
	Row, Column int
	// Feature is the column's name, if it has one.
	Feature string
	// Value is infinite, or NaN if it is missing.
	Value float64
}

// Error names the value's place, and says what to do about it in Go.
func (e *ValueError) Error() string {
	place := fmt.Sprintf("row %d, column %d", e.Row, e.Column)
	if e.Feature != "" {
		place += fmt.Sprintf(" (%q)", e.Feature)
	}
	if !math.IsNaN(e.Value) {
		return fmt.Sprintf("%s is %v, counting from 0: features must be finite", place, e.Value)
	}
	return place + " is missing (NaN), counting from 0: " +
		"drop such rows with Dataset.DropMissing, or impute them with mlgo.Imputed"
}
