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

// UnevenScales advises when the widest feature is over 20 times as wide as a
// quarter of the others, both in standard deviation and in range. Neither
// measure will do alone: rare words have a small deviation, and after scaling
// they have a large range. Pictures are exempt, as their pixels share a unit.
func UnevenScales(d *mlgo.Dataset) []mlgo.Advice {
	const ratio, sampleValues = 20, 200_000
	rows, cols := d.Dims()
	if d.ImageWidth > 0 {
		return nil
	}
	type spread struct {
		column    int
		sd, width float64
	}
	var spreads []spread
	sample := make([]float64, min(rows, max(50, sampleValues/cols)))
	for j := range cols {
		for k := range sample {
			sample[k] = d.Row(k * rows / len(sample))[j]
		}
		if width := floats.Max(sample) - floats.Min(sample); width > 0 {
			spreads = append(spreads, spread{j, stat.PopStdDev(sample, nil), width})
		}
	}
	if len(spreads) < 2 {
		return nil
	}
	quartile := (len(spreads) - 1) / 4
	slices.SortStableFunc(spreads, func(a, b spread) int { return cmp.Compare(a.width, b.width) })
	if spreads[len(spreads)-1].width <= ratio*spreads[quartile].width {
		return nil
	}
	slices.SortStableFunc(spreads, func(a, b spread) int { return cmp.Compare(a.sd, b.sd) })
	wide, narrow := spreads[len(spreads)-1], spreads[0]
	if wide.sd <= ratio*spreads[quartile].sd {
		return nil
	}
	return []mlgo.Advice{{Topic: mlgo.UnevenScales, Text: fmt.Sprintf(
		"The features are on very different scales: %q has a standard deviation of %.3g and %q of %.3g, so the wide ones decide almost alone. %s.",
		d.Feature(wide.column), wide.sd, d.Feature(narrow.column), narrow.sd, ScaleHint)}}
}
