package datasets

import (
	"errors"
	"slices"
	"strings"

	"github.com/gonbml/gonb-ml/internal/files/formats"
)

// This file chooses the features and the labels among a file's variables.

// A reading is one way to make a data set of a file's variables.
type reading struct {
	x    formats.Array
	axis int            // Of x, along which the samples lie.
	y    *formats.Array // Nil for none.
}

func isVector(a formats.Array) bool {
	return a.Unusable == "" && len(a.Shape) > 0 && a.Len() > 0 && a.Len() == float64(slices.Max(a.Shape))
}

func isNumeric(a formats.Array) bool {
	return a.Unusable == "" && a.Strings == nil && len(a.Shape) > 0 && a.Len() > 0
}

func hasLabelName(a formats.Array) bool {
	return strings.EqualFold(a.Name, "y") || slices.Contains(formats.LabelNames, strings.ToLower(a.Name))
}

// arePartners is true of X and y, Xval and yval, and train_x and train_y.
func arePartners(x, y formats.Array) bool {
	name := strings.ToLower(x.Name)
	after, starts := strings.CutPrefix(name, "x")
	before, ends := strings.CutSuffix(name, "x")
	named := starts && strings.EqualFold(y.Name, "y"+after) || ends && strings.EqualFold(y.Name, before+"y")
	return named && isNumeric(x) && isVector(y)
}

func filter(arrays []formats.Array, keep func(formats.Array) bool) []formats.Array {
	return slices.DeleteFunc(slices.Clone(arrays), func(a formats.Array) bool { return !keep(a) })
}

// preferring returns those of the arrays that are preferred or, if none is, all.
func preferring(arrays []formats.Array, preferred func(formats.Array) bool) []formats.Array {
	if some := filter(arrays, preferred); len(some) > 0 {
		return some
	}
	return arrays
}

// namedBy returns the array that an option names.
func namedBy(option, name string, arrays []formats.Array) ([]formats.Array, error) {
	found := filter(arrays, func(a formats.Array) bool { return strings.EqualFold(a.Name, name) })
	if len(found) == 0 {
		return nil, formats.Problemf("%q is not a variable that could serve", name).WithRemedy("To name another", option, "")
	}
	return preferring(found, func(a formats.Array) bool { return a.Name == name }), nil
}

func (l *loader) featureCandidates(arrays []formats.Array) ([]formats.Array, error) {
	if l.Features != "" {
		return namedBy("Features", l.Features, filter(arrays, isNumeric))
	}
	isX := func(a formats.Array) bool { return strings.EqualFold(a.Name, "x") }
	xs := filter(arrays, func(a formats.Array) bool {
		isAlone := len(arrays) == 1 && len(a.Shape) > 1
		return isNumeric(a) && (!isVector(a) || isAlone || isX(a))
	})
	if len(xs) == 0 {
		return nil, errors.New("it has no matrix of real numbers to take as the features")
	}
	labels, _ := namedBy("Label", l.Label, arrays) // If there are none, labelCandidates says so.
	xs = preferring(xs, func(x formats.Array) bool { return len(labels) == 1 && arePartners(x, labels[0]) })
	xs = preferring(xs, isX)
	return preferring(xs, func(x formats.Array) bool { return strings.Contains(strings.ToLower(x.Name), "train") }), nil
}

func (l *loader) labelCandidates(arrays, xs []formats.Array) ([]formats.Array, error) {
	if l.NoLabel || l.LabelFile != "" {
		return nil, nil
	}
	ys := filter(arrays, func(a formats.Array) bool {
		namesFeatures := strings.Contains(strings.ToLower(a.Name), "feature")
		return isVector(a) && a.Name != xs[0].Name && (a.Len() > 1 || hasLabelName(a)) && !namesFeatures
	})
	if l.Label != "" {
		return namedBy("Label", l.Label, ys)
	}
	if at := slices.IndexFunc(arrays, hasLabelName); at >= 0 && !slices.ContainsFunc(ys, hasLabelName) {
		p := formats.Problemf("%v is not a vector of labels", arrays[at])
		return nil, p.WithRemedy("For another label", "Label", "").WithRemedy("If there is none", "NoLabel", "")
	}
	goesWith := func(among []formats.Array) func(y formats.Array) bool {
		return func(y formats.Array) bool {
			return slices.ContainsFunc(among, func(x formats.Array) bool { return arePartners(x, y) })
		}
	}
	if own := filter(ys, goesWith(xs)); len(own) > 0 {
		return own, nil
	}
	return preferring(slices.DeleteFunc(ys, goesWith(arrays)), hasLabelName), nil
}

// axes lists where the samples of x may lie, the usual place first.
func (l *loader) axes(x formats.Array) []int {
	switch last := len(x.Shape) - 1; {
	case l.Samples == "columns":
		return []int{last}
	case l.Samples == "rows" || last == 0:
		return []int{0}
	default:
		return []int{0, last}
	}
}

func (l *loader) chooseReading(arrays []formats.Array) (reading, error) {
	xs, err := l.featureCandidates(arrays)
	if err != nil {
		return reading{}, err
	}
	ys, err := l.labelCandidates(arrays, xs)
	if err != nil {
		return reading{}, err
	}
	if len(ys) == 0 {
		return l.unlabelledReading(xs)
	}
	var fits []reading
	for _, x := range xs {
		for _, y := range ys {
			for _, axis := range l.axes(x) {
				if x.Name != y.Name && float64(x.Shape[axis]) == y.Len() && len(fits) < 2 {
					fits = append(fits, reading{x, axis, &y})
				}
			}
		}
	}
	onePair := len(xs) == 1 && len(ys) == 1
	switch {
	case len(fits) == 0:
		p := formats.Problemf("no vector of labels has as many values as the features have samples")
		return reading{}, nameBoth(p).WithRemedy("If there are no labels", "NoLabel", "")
	case len(fits) == 1, onePair && arePartners(xs[0], ys[0]) && len(xs[0].Shape) == 2:
		return fits[0], nil
	case onePair:
		p := formats.Problemf("its samples could lie in rows or in columns")
		return reading{}, p.WithRemedy("To choose", "Samples", "rows").WithRemedy("To choose", "Samples", "columns")
	}
	return reading{}, nameBoth(formats.Problemf("its variables can be paired in more than one way"))
}

func nameBoth(p *Problem) *Problem {
	return p.WithRemedy("To name the features", "Features", "").WithRemedy("To name the labels", "Label", "")
}

func (l *loader) unlabelledReading(xs []formats.Array) (reading, error) {
	if len(xs) > 1 {
		p := formats.Problemf("it has no labels and several matrices")
		return reading{}, p.WithRemedy("To name the features", "Features", "")
	}
	x := xs[0]
	axes := l.axes(x)
	if last := axes[len(axes)-1]; len(axes) == 2 {
		fitsLike := func(axis int) bool {
			return l.Like != nil && x.Len() == float64(x.Shape[axis])*float64(l.Like.Columns)
		}
		// MATLAB stacks square pictures along the last axis.
		squareFirst := len(x.Shape) == 3 && x.Shape[0] == x.Shape[1] && x.Shape[1] != x.Shape[2] && x.Name != ""
		if !fitsLike(0) && (fitsLike(last) || squareFirst) {
			return reading{x: x, axis: last}, nil
		}
	}
	return reading{x: x, axis: axes[0]}, nil
}

// noteOtherPair mentions a second pair of features and labels, which is often meant for testing.
func (l *loader) noteOtherPair(arrays []formats.Array, chosen reading) {
	for _, x := range arrays {
		at := slices.IndexFunc(arrays, func(y formats.Array) bool { return arePartners(x, y) })
		if at >= 0 && x.Name != chosen.x.Name && l.Like == nil {
			p := formats.Problemf("It also holds %v with the labels %v, which can be test rows", x, arrays[at])
			l.note("%s.", describe(p.WithRemedy("To read those", "Features", x.Name), l.Wording))
			return
		}
	}
}
