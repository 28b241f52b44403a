package mlgo

import (
	"fmt"
	"math"
	"slices"
)

// A Scaling says what a [Scaler] subtracts from a feature and divides it by.
type Scaling int

// The ways to scale. Variances are those of the population: divided by n.
const (
	ByStdDev   Scaling = iota // (x − mean) / standard deviation
	ByVariance                // (x − mean) / variance, as the perceptron article does
	ByRange                   // (x − min) / (max − min)
)

// A Scaler maps each value x of column j to (x − Shift[j]) / Divisor[j].
type Scaler struct {
	Shift, Divisor []float64
	// Features names the columns, or is nil where they had no names.
	Features []string
}

// FitScaler measures the features of d, passing over missing values. A
// constant feature will become zeros. Fit it on training rows alone, or let
// [Scaled] do so.
func FitScaler(d *Dataset, by Scaling) (*Scaler, error) {
	if err := d.Validate(); err != nil {
		return nil, err
	}
	if by < ByStdDev || by > ByRange {
		return nil, fmt.Errorf("unknown scaling %d: use ByStdDev, ByVariance or ByRange", by)
	}
	stats, err := measure(d)
	if err != nil {
		return nil, err
	}
	s := &Scaler{Shift: make([]float64, len(stats)), Divisor: make([]float64, len(stats)), Features: slices.Clone(d.Features)}
	for j, c := range stats {
		shift, divisor := c.sum/c.n, c.squares/c.n
		switch {
		case c.n == 0:
			shift, divisor = 0, 1
		case c.lo == c.hi: // Not the variance: rounding leaves it a little above 0.
			shift, divisor = c.lo, 1
		case by == ByStdDev:
			divisor = math.Sqrt(divisor)
		case by == ByRange:
			shift, divisor = c.lo, c.hi-c.lo
		}
		if !(divisor > 0) || math.IsInf(divisor, 0) {
			return nil, fmt.Errorf("feature %q runs from %g to %g, which is beyond what float64 can scale", d.Feature(j), c.lo, c.hi)
		}
		s.Shift[j], s.Divisor[j] = shift, divisor
	}
	return s, nil
}

// columnStats sums the known values of a column, and their squared distances
// from the mean.
type columnStats struct{ n, sum, squares, lo, hi float64 }

func measure(d *Dataset) ([]columnStats, error) {
	rows, cols := d.Dims()
	stats := make([]columnStats, cols)
	for j := range stats {
		stats[j].lo, stats[j].hi = math.Inf(1), math.Inf(-1)
	}
	for i := range rows {
		for j, v := range d.Row(i) {
			if math.IsInf(v, 0) {
				return nil, fmt.Errorf("row %d, column %d (%s) is %v", i, j, d.Feature(j), v)
			}
			if c := &stats[j]; !math.IsNaN(v) {
				c.n, c.sum, c.lo, c.hi = c.n+1, c.sum+v, min(c.lo, v), max(c.hi, v)
			}
		}
	}
	for i := range rows {
		for j, v := range d.Row(i) {
			if c := &stats[j]; !math.IsNaN(v) {
				off := v - c.sum/c.n
				c.squares += float64(off * off) // Unfused, so that every CPU rounds alike.
			}
		}
	}
	return stats, nil
}

// Apply returns the data set scaled, with its columns matched as by
// [Dataset.Align]. Missing values stay missing.
func (s *Scaler) Apply(d *Dataset) (*Dataset, error) {
	if len(s.Shift) != len(s.Divisor) {
		return nil, fmt.Errorf("the scaler has %d shifts but %d divisors", len(s.Shift), len(s.Divisor))
	}
	d, err := d.Align(Schema{Columns: len(s.Shift), Features: s.Features})
	if err != nil {
		return nil, err
	}
	return d.mapRows(func(row []float64) {
		for j, v := range row {
			row[j] = (v - s.Shift[j]) / s.Divisor[j]
		}
	}), nil
}
