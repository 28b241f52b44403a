package datasets

import (
	"math"

	"github.com/gonbml/gonb-ml/mlgo"
)

// endsInTotals reports whether the last row adds up those above it, as a
// spreadsheet's often does. Its gaps and zeros, and categories, have no say.
func endsInTotals(d *mlgo.Dataset) bool {
	const leastTerms, tolerance = 3, 1e-4
	rows, _ := d.Dims()
	found := false
	for j, last := range d.Row(rows - 1) {
		if last == 0 || math.IsNaN(last) || d.Categories != nil && d.Categories[j] != nil {
			continue
		}
		sum, terms := 0.0, 0
		for i := range rows - 1 {
			if v := d.X.At(i, j); v != 0 && !math.IsNaN(v) {
				sum += v
				terms++
			}
		}
		if math.Abs(sum-last) > tolerance*math.Abs(last) {
			return false
		}
		found = found || terms >= leastTerms
	}
	return found
}
