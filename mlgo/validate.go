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

// ValidateValues reports the first value that is missing or infinite.
func (d *Dataset) ValidateValues() error {
	rows, _ := d.Dims()
	return work.Chunks(context.Background(), rows, 1024, func(lo, hi int) error {
		for i := lo; i < hi; i++ {
			for j, v := range d.Row(i) {
				if !(math.Abs(v) <= math.MaxFloat64) {
					return d.notFinite(i, j)
				}
			}
		}
		return nil
	})
}

func (d *Dataset) notFinite(i, j int) error {
	place := fmt.Sprintf("row %d, column %d", i, j)
	if j < len(d.Features) {
		place += fmt.Sprintf(" (%q)", d.Features[j])
	}
	if v := d.X.At(i, j); !math.IsNaN(v) {
		return fmt.Errorf("%s is %v, counting from 0: features must be finite", place, v)
	}
	return fmt.Errorf("%s is missing (NaN), counting from 0: drop such rows with Dataset.DropMissing (--missing drop), "+
		"or impute them with mlgo.Imputed (--missing impute)", place)
}
