package mlgo

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// An Imputer fills in missing values.
type Imputer struct {
	// Fill is the value to use in each column.
	Fill []float64
	// Features names the columns, or is nil where they had no names.
	Features []string
}

// FitImputer finds the median of each feature's known values. Fit it on
// training rows alone, or let [Imputed] do so. A category keeps its gaps, which
// [OneHot] takes as a value.
func FitImputer(d *Dataset) (*Imputer, error) {
	if err := d.Validate(); err != nil {
		return nil, err
	}
	_, cols := d.Dims()
	im := &Imputer{Fill: make([]float64, cols), Features: slices.Clone(d.Features)}
	for j := range cols {
		if d.isCategory(j) {
			continue
		}
		known := slices.DeleteFunc(mat.Col(nil, j, d.X), math.IsNaN)
		if len(known) == 0 {
			return nil, fmt.Errorf("feature %q has no known value to impute from: leave it out", d.Feature(j))
		}
		slices.Sort(known)
		lowMiddle, highMiddle := known[(len(known)-1)/2], known[len(known)/2]
		im.Fill[j] = lowMiddle/2 + highMiddle/2 // Their sum could overflow.
	}
	return im, nil
}

// Apply returns the data set with its missing values filled in, and its
// columns matched as by [Dataset.Align].
func (im *Imputer) Apply(d *Dataset) (*Dataset, error) {
	d, err := d.matchColumns(im.Features, len(im.Fill))
	if err != nil {
		return nil, err
	}
	return d.mapRows(func(row []float64) {
		for j, v := range row {
			if math.IsNaN(v) && !d.isCategory(j) {
				row[j] = im.Fill[j]
			}
		}
	}), nil
}
