package datasets

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gonbml/gonb-ml/internal/files/formats"
	"github.com/gonbml/gonb-ml/mlgo"
)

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

func (l *loader) fromArrays(c *formats.Contents) (*mlgo.Dataset, error) {
	if c.Format == "IDX" && l.LabelFile == "" && !l.NoLabel {
		l.LabelFile = siblingLabels(l.path)
	}
	if len(c.Arrays) == 1 && c.Format != "IDX" && l.isBareTable(c.Arrays[0]) {
		x, err := c.Arrays[0].Matrix(l.axes(c.Arrays[0])[0], l.formats)
		if err != nil {
			return nil, err
		}
		return l.fromTable(formats.TableOf(x))
	}
	r, err := l.chooseReading(c.Arrays)
	if err != nil {
		var listed []string
		for _, a := range c.Arrays[:min(len(c.Arrays), 20)] {
			listed = append(listed, a.String())
		}
		return nil, fmt.Errorf("%w. It holds %d: %s", err, len(c.Arrays), strings.Join(listed, ", "))
	}
	return l.read(r)
}

// isBareTable reports whether a file's only array should have its label among its columns.
func (l *loader) isBareTable(a formats.Array) bool {
	name := strings.ToLower(a.Name)
	if name == "" {
		name = strings.ToLower(fileName(l.path))
	}
	featuresOnly := name == "x" || name == "fea" || strings.HasPrefix(name, "x_") || strings.HasPrefix(name, "x.")
	return isNumeric(a) && len(a.Shape) == 2 && (l.Label != "" || l.Drop != nil || !featuresOnly) && (l.Features == "" || l.Features == a.Name)
}

func fileName(path string) string { return filepath.Base(path) }

// siblingLabels returns the label file that goes with an IDX file of images, or "".
func siblingLabels(path string) string {
	name := strings.NewReplacer("images", "labels", "idx3", "idx1").Replace(strings.TrimSuffix(fileName(path), ".gz"))
	for _, suffix := range []string{"", ".gz"} {
		sibling := filepath.Join(filepath.Dir(path), name+suffix)
		if _, err := os.Stat(sibling); err == nil && strings.Contains(fileName(path), "images") {
			return sibling
		}
	}
	return ""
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
	xs, ys, err := l.candidates(arrays)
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
	switch {
	case len(fits) == 0:
		return reading{}, errors.New("no vector of labels has as many values as the features have samples: name the Features (--features) and the Label (--label), or set NoLabel (--no-label)")
	case len(fits) == 1, len(xs) == 1 && len(ys) == 1 && strings.EqualFold(xs[0].Name+ys[0].Name, "xy") && len(xs[0].Shape) == 2:
		return fits[0], nil
	case len(xs) == 1 && len(ys) == 1:
		return reading{}, errors.New("its samples could lie in rows or in columns: set Samples (--samples)")
	}
	return reading{}, errors.New("its variables can be paired in more than one way: name the Features (--features) and the Label (--label)")
}

// candidates returns the variables that could be the features, and the labels.
// An option narrows them down, and failing that a customary name does.
func (l *loader) candidates(arrays []formats.Array) (xs, ys []formats.Array, err error) {
	pick := func(option, given string, usable func(formats.Array) bool, customary ...string) (found []formats.Array, err error) {
		for _, keep := range []func(name string) bool{
			func(name string) bool { return given != "" && name == given },
			func(name string) bool { return given != "" && strings.EqualFold(name, given) },
			func(name string) bool { return given == "" && slices.Contains(customary, strings.ToLower(name)) },
			func(string) bool { return given == "" },
		} {
			if found = slices.DeleteFunc(slices.Clone(arrays), func(a formats.Array) bool { return !keep(a.Name) || !usable(a) }); len(found) > 0 {
				return found, nil
			}
		}
		if given != "" {
			return nil, fmt.Errorf("%s names %q, which is not a variable that could serve", option, given)
		}
		return nil, nil
	}
	xs, err = pick("Features (--features)", l.Features, func(a formats.Array) bool {
		return isNumeric(a) && (!isVector(a) || len(arrays) == 1 && len(a.Shape) > 1 || l.Features != "" || strings.EqualFold(a.Name, "x"))
	}, "x")
	if err == nil && len(xs) == 0 {
		err = errors.New("it has no matrix of real numbers to take as the features")
	}
	if err != nil || l.NoLabel || l.LabelFile != "" {
		return xs, nil, err
	}
	isLabelName := func(a formats.Array) bool {
		return strings.EqualFold(a.Name, "y") || slices.Contains(formats.LabelNames, strings.ToLower(a.Name))
	}
	ys, err = pick("Label (--label)", l.Label, func(a formats.Array) bool {
		return isVector(a) && a.Name != xs[0].Name && (a.Len() > 1 || isLabelName(a)) && !strings.Contains(strings.ToLower(a.Name), "feature")
	}, append([]string{"y"}, formats.LabelNames...)...)
	if at := slices.IndexFunc(arrays, isLabelName); l.Label == "" && at >= 0 && !slices.ContainsFunc(ys, isLabelName) {
		err = fmt.Errorf("%v is not a vector of labels: name another Label (--label), or set NoLabel (--no-label)", arrays[at])
	}
	return xs, ys, err
}

func (l *loader) unlabelledReading(xs []formats.Array) (reading, error) {
	if len(xs) > 1 {
		return reading{}, errors.New("it has no labels and several matrices: name the Features (--features)")
	}
	x := xs[0]
	axes := l.axes(x)
	if last := axes[len(axes)-1]; len(axes) == 2 {
		fitsLike := func(axis int) bool { return l.Like != nil && x.Len() == float64(x.Shape[axis])*float64(l.Like.Columns) }
		squareFirst := len(x.Shape) == 3 && x.Shape[0] == x.Shape[1] && x.Shape[1] != x.Shape[2] && x.Name != ""
		if !fitsLike(0) && (fitsLike(last) || squareFirst) {
			return reading{x: x, axis: last}, nil
		}
	}
	return reading{x: x, axis: axes[0]}, nil
}

func (l *loader) read(r reading) (d *mlgo.Dataset, err error) {
	if l.Drop != nil {
		return nil, errors.New("it holds arrays, and Drop (--drop) is for tables")
	}
	d = new(mlgo.Dataset)
	if d.X, err = r.x.Matrix(r.axis, l.formats); err != nil {
		return nil, err
	}
	rows, columns := d.Dims()
	if at := slices.IndexFunc(d.X.RawMatrix().Data, func(v float64) bool { return math.IsInf(v, 0) }); at >= 0 {
		return nil, fmt.Errorf("%v: feature %d of sample %d is infinite, and features must be finite", r.x, at%columns+1, at/columns+1)
	}
	sample := slices.DeleteFunc(slices.Delete(slices.Clone(r.x.Shape), r.axis, r.axis+1), func(size int) bool { return size == 1 })
	if len(sample) == 2 {
		d.ImageWidth = sample[1]
	}
	l.note("The features are %v, with %d samples along its %s axis.", r.x, rows, map[bool]string{true: "first", false: "last"}[r.axis == 0])
	if r.y == nil {
		if l.LabelFile == "" {
			l.note("There are no labels: a LabelFile (--label-file) can give them.")
		}
		return d, nil
	}
	l.note("The labels are %v.", r.y)
	d.LabelName = r.y.Name
	d.Y, err = l.labelArray(*r.y)
	return d, err
}

func (l *loader) labelArray(a formats.Array) ([]mlgo.Label, error) {
	if a.Strings != nil {
		texts, err := a.Strings()
		if err != nil {
			return nil, err
		}
		if float64(len(texts)) != a.Len() {
			return nil, fmt.Errorf("%v holds no text", a)
		}
		for i, text := range texts {
			texts[i] = strings.ToValidUTF8(strings.TrimSpace(text), "\ufffd")
		}
		return l.checkLabels(mlgo.Labels(texts...), a.String(), func(i int) string { return fmt.Sprintf("sample %d", i+1) })
	}
	if err := l.formats.Fits(a.Len(), 4); err != nil { // A label takes more memory than a value.
		return nil, fmt.Errorf("%v: %w", a, err)
	}
	column, err := a.Matrix(slices.Index(a.Shape, slices.Max(a.Shape)), l.formats)
	if err != nil {
		return nil, err
	}
	return l.labels(formats.TableOf(column), 0, a.String())
}
