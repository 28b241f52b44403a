package gram

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/internal/compute/vec"
	"github.com/gonbml/gonb-ml/internal/compute/work"
)

// DefaultGamma returns 1/(features·variance), with the variance taken over all
// the values together, or 1 if they are all the same.
func DefaultGamma(rows [][]float64) float64 {
	n := float64(len(rows) * len(rows[0]))
	mean := sumOfPowers(rows, rows[0][0], false)/n + rows[0][0]
	variance := sumOfPowers(rows, mean, true) / n
	if variance == 0 {
		return 1
	}
	return 1 / (float64(len(rows[0])) * variance)
}

// sumOfPowers adds up v − centre, or its square, in an order that does not
// depend on the cores or the CPU.
func sumOfPowers(rows [][]float64, centre float64, squared bool) float64 {
	const chunk = 256
	sums := make([]float64, (len(rows)+chunk-1)/chunk)
	work.Each(len(rows), chunk, func(lo, hi int) {
		var even, odd float64
		for _, row := range rows[lo:hi] {
			for _, v := range row {
				if v -= centre; squared {
					v = float64(v * v)
				}
				even, odd = odd, even+v
			}
		}
		sums[lo/chunk] = even + odd
	})
	total := 0.0
	for _, s := range sums {
		total += s
	}
	return total
}

// MedianRows is the most rows that the default sigma is measured on.
const MedianRows = 3000

// MedianDistance returns the median distance between those rows of x that
// differ, or 1 if none do. The distance is L1 for the L1 kernel and otherwise
// Euclidean. Beyond limit rows, it uses limit evenly spaced ones.
func (s Spec) MedianDistance(ctx context.Context, x *mat.Dense, limit int) (float64, error) {
	base := Spec{Kind: Squared, Table: s.Table}
	if s.Kind == LaplaceL1 {
		base.Kind = Absolute
	}
	rows, _ := x.Dims()
	e := New(base, base.Set(x, Spaced(rows, limit)))
	n := e.Len()
	distances := vec.Make[float64](n * (n + 1) / 2)
	err := e.Triangle(ctx, func(i, j int, v []float64) {
		copy(distances[i*n-i*(i-1)/2+j-i:], v)
	})
	if err != nil {
		return 0, err
	}
	zeros := floats.Count(func(v float64) bool { return v == 0 }, distances)
	count := len(distances) - zeros
	if count == 0 {
		return 1, nil
	}
	upper := zeros + count/2
	a := nth(distances, upper)
	b := a
	if count%2 == 0 {
		b = floats.Max(distances[:upper])
	}
	if base.Kind == Squared {
		a, b = math.Sqrt(a), math.Sqrt(b)
	}
	return (a + b) / 2, nil
}

// Range returns the numbers in [lo, hi).
func Range(lo, hi int) []int {
	numbers := make([]int, hi-lo)
	for i := range numbers {
		numbers[i] = lo + i
	}
	return numbers
}

// Spaced returns up to limit evenly spaced numbers in [0, n).
func Spaced(n, limit int) []int {
	picks := make([]int, min(n, limit))
	for i := range picks {
		picks[i] = i * n / len(picks)
	}
	return picks
}

// nth returns the value that sorting would put at v[k], and leaves the values
// before it in v[:k]. This is Hoare's selection.
func nth(v []float64, k int) float64 {
	for lo, hi := 0, len(v)-1; lo < hi; {
		pivot, i, j := v[k], lo, hi
		for i <= j {
			for v[i] < pivot {
				i++
			}
			for v[j] > pivot {
				j--
			}
			if i <= j {
				v[i], v[j] = v[j], v[i]
				i, j = i+1, j-1
			}
		}
		if j < k {
			lo = i
		}
		if k < i {
			hi = j
		}
	}
	return v[k]
}
