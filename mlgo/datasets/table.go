package datasets

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/gonbml/gonb-ml/internal/files/formats"
	"github.com/gonbml/gonb-ml/mlgo"
)

// none stands for a column that a table lacks.
const none = -1

// roles says what each column of a table is for.
type roles struct {
	features     []int
	label, id    int   // Or none.
	labelGuessed bool  // Neither an option nor a name chose it.
	kept         []int // Named by Keep.
	categorical  []int // Named by Categorical.
}

// fromTable makes a data set of a table, or reports all that is wrong with it.
func (l *loader) fromTable(t *formats.Table) (*mlgo.Dataset, error) {
	problems := slices.Clone(t.BadRows)
	r, err := l.assignRoles(t)
	if err != nil {
		return nil, errors.Join(append(problems, err)...)
	}
	d := new(mlgo.Dataset)
	if r.label != none {
		d.LabelName = t.Heading(r.label)
		d.Y, err = l.tableLabels(t, r)
		problems = append(problems, err)
	}
	if r.id != none {
		d.IDName, d.IDs = nameOf(t, r.id), idsOf(t, r.id)
	}
	r.features, d.Categories, err = l.encodeFeatures(t, r)
	if err := errors.Join(append(problems, err)...); err != nil {
		return nil, err
	}
	if len(r.features) == 0 {
		return nil, noFeatures(t)
	}
	l.warnOfRowNames(t, r)
	if d.X, err = t.Matrix(r.features); err != nil {
		return nil, err
	}
	if endsInTotals(d) {
		l.warn(formats.Problemf("the last row is the sum of those above it. If it holds totals, take it out of the file"))
	}
	d.Features = featureNames(t, r.features)
	side := int(math.Sqrt(float64(len(r.features))))
	if side*side == len(r.features) && (side == 28 || arePixels(d.Features)) {
		d.ImageWidth = side
	}
	return d, nil
}

func noFeatures(t *formats.Table) error {
	if t.Columns > 1 {
		return errors.New("no column is left to be a feature")
	}
	return formats.Problemf("it has only one column").
		WithRemedy("If its columns are parted by something unusual", "Separator", "")
}

func arePixels(names []string) bool {
	isOther := func(name string) bool { return !strings.HasPrefix(strings.ToLower(name), "pixel") }
	return len(names) > 1 && !slices.ContainsFunc(names, isOther)
}

func (l *loader) assignRoles(t *formats.Table) (r roles, err error) {
	dropped, errDrop := findColumns(t, "Drop", l.Drop...)
	kept, errKeep := findColumns(t, "Keep", l.Keep...)
	categorical, errCategorical := findColumns(t, "Categorical", l.Categorical...)
	if err := errors.Join(errDrop, errKeep, errCategorical); err != nil {
		return r, err
	}
	r.kept, r.categorical = kept, categorical
	columns := without(mlgo.Range(0, t.Columns-1), dropped...)
	ids, err := l.findIDs(t, without(columns, slices.Concat(kept, categorical)...))
	if err != nil {
		return r, err
	}
	columns = without(columns, ids.certain...)
	if r.label, r.labelGuessed, err = l.findLabel(t, columns, ids.likely); err != nil {
		return r, err
	}
	r.id = l.chooseID(t, ids, r.label)
	r.features = without(columns, append(ids.likely, r.label)...)
	if l.matchesByName(t) {
		if extra := l.strangers(t, r.features); len(extra) > 0 && len(extra) < len(r.features) {
			l.note("Left out %s, which the training data did not have.", formats.List(featureNames(t, extra)))
			r.features = without(r.features, extra...)
		}
	}
	return r, nil
}

func (l *loader) matchesByName(t *formats.Table) bool {
	return l.Like != nil && l.Like.Features != nil && t.Names != nil
}

// trainedFeatures maps each of the training data's feature names, in lower case, to its place.
func (l *loader) trainedFeatures() map[string]int {
	places := map[string]int{}
	if l.Like != nil {
		for place, name := range l.Like.Features {
			places[strings.ToLower(name)] = place
		}
	}
	return places
}

// strangers returns the columns that are not features of the training data.
func (l *loader) strangers(t *formats.Table, columns []int) (extra []int) {
	trained := l.trainedFeatures()
	for _, j := range columns {
		if _, known := trained[strings.ToLower(nameOf(t, j))]; !known {
			extra = append(extra, j)
		}
	}
	return extra
}
