package plotting

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
)

// roundTicks puts ticks at 1, 2 or 5 times a power of ten.
type roundTicks struct{ whole bool }

func (r roundTicks) Ticks(lo, hi float64) []plot.Tick {
	step := roundStep((hi - lo) / 7)
	if r.whole {
		step = max(step, 1)
	}
	decimals := max(0, int(-math.Floor(math.Log10(step)+1e-9)))
	var ticks []plot.Tick
	for i := range 20 {
		v := (math.Ceil(lo/step-1e-9) + float64(i)) * step
		if !(v <= hi+step*1e-9) {
			break
		}
		label := strconv.FormatFloat(v, 'f', decimals, 64)
		if len(label) > 10 {
			label = strconv.FormatFloat(v, 'g', 12, 64)
		}
		ticks = append(ticks, plot.Tick{Value: v, Label: strings.Replace(label, "-", "−", 1)})
	}
	return ticks
}

// roundStep returns the least of 1, 2, 5, 10, 20, … that is not below v.
func roundStep(v float64) float64 {
	unit := math.Pow(10, math.Floor(math.Log10(v)))
	for _, m := range []float64{1, 2, 5} {
		if m*unit >= v*(1-1e-9) {
			return m * unit
		}
	}
	return 10 * unit
}

// logTicks labels the powers of ten and, over a short range, 2 and 5 times them.
type logTicks struct{}

func (logTicks) Ticks(lo, hi float64) []plot.Tick {
	var ticks []plot.Tick
	first, last := int(math.Floor(math.Log10(lo))), int(math.Ceil(math.Log10(hi)))
	for e := first; e <= last; e++ {
		for _, m := range []float64{1, 2, 5} {
			t := plot.Tick{Value: m * math.Pow10(e)}
			if m == 1 && e%(1+(last-first)/8) == 0 || hi/lo < 300 {
				t.Label = number(t.Value)
			}
			ticks = append(ticks, t)
		}
	}
	return ticks
}

// namedTicks puts names at 0, 1, 2, …, leaving some out if there are over most.
func namedTicks(names []string, most int) plot.ConstantTicks {
	var ticks plot.ConstantTicks
	for i := 0; i < len(names); i += (len(names) + most - 1) / most {
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: shortened(names[i], 16)})
	}
	return ticks
}

func number(v float64) string { return strconv.FormatFloat(v, 'g', 4, 64) }

func finite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }

// extremes returns the least and the greatest finite value, or 0 and 0.
func extremes(lists ...[]float64) (lo, hi float64) {
	lo, hi = math.Inf(1), math.Inf(-1)
	for _, values := range lists {
		for _, v := range values {
			if finite(v) {
				lo, hi = min(lo, v), max(hi, v)
			}
		}
	}
	if lo > hi {
		return 0, 0
	}
	return lo, hi
}

// span makes an axis cover the values, with a share of their range to spare at each end.
func span(a *plot.Axis, spare float64, lists ...[]float64) {
	lo, hi := extremes(lists...)
	pad := spare*hi - spare*lo
	if lo == hi {
		pad = max(0.5, math.Abs(lo)/10)
	}
	a.Min, a.Max = lo-pad, hi+pad
}

func allWhole(values []float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool { return finite(v) && v != math.Trunc(v) })
}
