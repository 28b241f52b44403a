package mlgo

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/internal/compute/vec"
	"github.com/gonbml/gonb-ml/internal/compute/work"
)

// Bin replaces a feature by the number of its band: 1 up to and including the
// first edge, 2 up to the second, and len(edges)+1 above the last. The edges
// must increase. Missing values stay missing.
func (d *Dataset) Bin(feature string, edges ...float64) (*Dataset, error) {
	if len(edges) == 0 {
		return nil, fmt.Errorf("cannot bin %q without an edge", feature)
	}
	for i, e := range edges {
		if math.IsNaN(e) || i > 0 && e <= edges[i-1] {
			return nil, fmt.Errorf("cannot bin %q: the edges %v must increase", feature, edges)
		}
	}
	return d.recode(feature, func(v float64) float64 {
		band, _ := slices.BinarySearch(edges, v)
		return float64(band + 1)
	})
}

// Cap lowers the values of a feature that are above limit to limit.
func (d *Dataset) Cap(feature string, limit float64) (*Dataset, error) {
	if math.IsNaN(limit) {
		return nil, fmt.Errorf("cannot cap %q at NaN", feature)
	}
	return d.recode(feature, func(v float64) float64 { return min(v, limit) })
}

// Divide divides every number by a constant, such as 255 for pixels.
// Categories stay as they are.
func (d *Dataset) Divide(by float64) (*Dataset, error) {
	if err := d.Validate(); err != nil {
		return nil, err
	}
	if by == 0 || math.IsNaN(by) || math.IsInf(by, 0) {
		return nil, fmt.Errorf("cannot divide the data by %v", by)
	}
	return d.mapRows(func(row []float64) {
		for j := range row {
			if !d.isCategory(j) {
				row[j] /= by
			}
		}
	}), nil
}

// recode applies f to the values of a numeric feature that are not missing.
func (d *Dataset) recode(feature string, f func(float64) float64) (*Dataset, error) {
	cols, err := d.columns([]string{feature})
	if err != nil {
		return nil, err
	}
	j := cols[0]
	if d.isCategory(j) {
		return nil, fmt.Errorf("feature %q is a category, so its values have no order or size", d.Feature(j))
	}
	return d.mapRows(func(row []float64) {
		if !math.IsNaN(row[j]) {
			row[j] = f(row[j])
		}
	}), nil
}

// mapRows copies the data set, and lets edit change each row of the copy.
func (d *Dataset) mapRows(edit func(row []float64)) *Dataset {
	rows, cols := d.Dims()
	out := *d
	out.X = mat.NewDense(rows, cols, vec.Make[float64](rows*cols))
	work.Each(rows, 1024, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			copy(out.Row(i), d.Row(i))
			edit(out.Row(i))
		}
	})
	return &out
}
