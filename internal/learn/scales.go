package learn

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/gonbml/gonb-ml/mlgo"
)

// ScaleHint says how to scale features, in code and on the command line.
const ScaleHint = "Scale the features with mlgo.Scaled (--scale)"

// A Spread describes the values of one feature.
type Spread struct {
	Column              int
	Mean, StdDev, Range float64
}

// Spreads describes each feature that is not constant. Of a large table it
// reads evenly spaced rows.
func Spreads(d *mlgo.Dataset) []Spread {
	const valuesToRead, leastRows = 200_000, 50
	rows, cols := d.Dims()
	sample := make([]float64, min(rows, max(leastRows, valuesToRead/cols)))
	var spreads []Spread
	for j := range cols {
		for k := range sample {
			sample[k] = d.Row(k * rows / len(sample))[j]
		}
		spread := Spread{Column: j, Range: floats.Max(sample) - floats.Min(sample)}
		if spread.Range > 0 {
			spread.Mean, spread.StdDev = stat.PopMeanStdDev(sample, nil)
			spreads = append(spreads, spread)
		}
	}
	return spreads
}

// UnevenScales is [ScaleAdvice] for a learner that goes by distances or dot products between rows.
func UnevenScales(d *mlgo.Dataset) []mlgo.Advice {
	return ScaleAdvice(d, "the wide ones decide almost alone")
}

// ScaleAdvice advises when the widest feature is over 20 times as wide as a
// quarter of the others. The effect says what that does to the learner.
//
// Both the standard deviation and the range must show it. Neither will do
// alone: rare words have a small deviation, and after scaling they have a large
// range. Pictures are exempt, as their pixels share a unit.
func ScaleAdvice(d *mlgo.Dataset, effect string) []mlgo.Advice {
	const ratio = 20
	if d.ImageWidth > 0 {
		return nil
	}
	spreads := Spreads(d)
	if len(spreads) < 2 {
		return nil
	}
	last := len(spreads) - 1
	quartile := last / 4
	slices.SortStableFunc(spreads, func(a, b Spread) int { return cmp.Compare(a.Range, b.Range) })
	if spreads[last].Range <= ratio*spreads[quartile].Range {
		return nil
	}
	slices.SortStableFunc(spreads, func(a, b Spread) int { return cmp.Compare(a.StdDev, b.StdDev) })
	if spreads[last].StdDev <= ratio*spreads[quartile].StdDev {
		return nil
	}
	wide, narrow := spreads[last], spreads[0]
	text := fmt.Sprintf(
		"The features are on very different scales: %q has a standard deviation of %.3g and %q of %.3g, so %s. %s.",
		d.Feature(wide.Column), wide.StdDev, d.Feature(narrow.Column), narrow.StdDev, effect, ScaleHint)
	return []mlgo.Advice{{Topic: mlgo.UnevenScales, Text: text}}
}
