package plotting

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/plot"

	"github.com/gonbml/gonb-ml/mlgo"
	"github.com/gonbml/gonb-ml/mlgo/tune"
)

// SweepCurve draws a search's accuracy against its first parameter, shaded one
// standard deviation either way, with the baseline. Further parameters get a
// curve for each setting. A learning curve gets its training accuracy too.
//
// The axis is logarithmic for values above 0 that grow by factors.
func SweepCurve(r *tune.Result) *Figure {
	if r == nil || len(r.Params) == 0 || len(r.Trials) == 0 {
		return failed(errors.New("a sweep curve needs a search over at least one parameter"))
	}
	xs, axis := positions(r.Params[0])
	order := mlgo.Range(0, len(xs)-1)
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(xs[a], xs[b]) })
	series, train := make([]Series, len(r.Trials)/len(xs)), Series{Name: "training"}
	for k := range series {
		s := &series[k]
		for _, i := range order {
			t := r.Trials[i*len(series)+k]
			s.Name = cmp.Or(mlgo.Setting{Names: t.Setting.Names[1:], Values: t.Setting.Values[1:]}.String(), "held out")
			s.X, s.Y, s.Spread = append(s.X, xs[i]), append(s.Y, t.Mean), append(s.Spread, t.StdDev)
			if t.TrainScores != nil {
				mean, spread := stat.PopMeanStdDev(t.TrainScores, nil)
				train.X, train.Y, train.Spread = s.X, append(train.Y, mean), append(train.Spread, spread)
			}
		}
	}
	if train.Y != nil {
		series = append(series, train)
	}
	f := Curves(series...).Titled(r.Name).Labelled(r.Params[0].Name, "accuracy")
	axis(&f.Plot.X)
	y := &f.Plot.Y
	y.Tick.Marker, y.Max = roundTicks{}, min(y.Max, 1.02)
	if reach := max(0.1, y.Max-y.Min); r.Baseline > y.Min-reach { // Further off, it would flatten the curve.
		y.Min, y.Max = min(y.Min, r.Baseline-0.05*reach), max(y.Max, r.Baseline+0.05*reach)
		f.guide("largest class", f.Plot.X.Min, r.Baseline, f.Plot.X.Max, r.Baseline)
	}
	f.alt = fmt.Sprintf("Accuracy against %s. %s", r.Params[0].Name, bestOf(r))
	return f
}

func bestOf(r *tune.Result) string {
	return fmt.Sprintf("The best is %.3f, at %v.", r.Best().Mean, r.Best().Setting)
}

// positions returns where a parameter's values go on an axis, and how to set that axis up.
func positions(p mlgo.Param) (xs []float64, setUp func(*plot.Axis)) {
	for _, value := range p.Values {
		if v := reflect.ValueOf(value); v.CanFloat() || v.CanInt() || v.CanUint() {
			xs = append(xs, mlgo.Setting{Names: []string{""}, Values: []any{value}}.Float(""))
		}
	}
	if lo, hi := extremes(xs); len(xs) == len(p.Values) && !slices.ContainsFunc(xs, func(v float64) bool { return !finite(v) }) {
		middle := slices.Sorted(slices.Values(xs))[len(xs)/2]
		switch byFactors := middle-lo < (hi-lo)/3; {
		case !byFactors:
			return xs, func(*plot.Axis) {}
		case lo > 0:
			return xs, func(a *plot.Axis) {
				spare := math.Pow(hi/lo, 0.03)
				a.Min, a.Max, a.Scale, a.Tick.Marker = lo/spare, hi*spare, plot.LogScale{}, logTicks{}
			}
		}
	}
	xs = nil
	for i := range p.Values {
		xs = append(xs, float64(i))
	}
	return xs, func(a *plot.Axis) { a.Tick.Marker = namedTicks(p.Texts(), 10) }
}

// SweepMap draws the accuracy of a search over two parameters as a heat map,
// with a row for each value of the first.
func SweepMap(r *tune.Result) *Figure {
	if r == nil || len(r.Params) != 2 || len(r.Trials) == 0 {
		return failed(errors.New("a sweep map needs a search over two parameters"))
	}
	var means []float64
	for _, t := range r.Trials {
		means = append(means, t.Mean)
	}
	f := table(means, r.Params[0].Texts(), r.Params[1].Texts(), "%.3f").Sized(560, 350)
	f.shade("accuracy", Viridis, means)
	f.alt = fmt.Sprintf("Accuracy by %s and %s. %s", r.Params[0].Name, r.Params[1].Name, bestOf(r))
	return f.Titled(r.Name).Labelled(r.Params[1].Name, r.Params[0].Name)
}
