package datasets

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/gonbml/gonb-ml/internal/files/formats"
	"github.com/gonbml/gonb-ml/mlgo"
)

// labelOf returns "" for a missing value.
func labelOf(number float64, text string) mlgo.Label {
	if text != "" || math.IsNaN(number) {
		return mlgo.Label(text)
	}
	return mlgo.Label(strconv.FormatFloat(number+0, 'f', -1, 64)) // Adding 0 turns −0 into 0.
}

func tooManyClasses(classes, rows int) bool {
	return classes > 1000 || classes > 20 && 3*classes > rows
}

// within reports whether all the column's values are among the classes.
func (s columnSurvey) within(classes []mlgo.Label) bool {
	for value := range s.counts {
		if !slices.Contains(classes, mlgo.Label(value)) {
			return false
		}
	}
	return true
}

// labels reads column j as labels. Messages call it name.
func (l *loader) labels(t *formats.Table, j int, name string) ([]mlgo.Label, error) {
	labels, fraction := make([]mlgo.Label, t.Rows()), -1
	for i := range labels {
		number, text := t.Cell(i, j)
		if math.Abs(number) >= 1<<53 {
			return nil, fmt.Errorf("%s: the label %g is too large to be exact: save it as text", t.Place(i), number)
		}
		if labels[i] = labelOf(number, text); fraction < 0 && number > math.Floor(number) {
			fraction = i
		}
	}
	if fraction >= 0 && l.MaxClasses == 0 && !surveyColumn(t, j).text {
		return nil, fmt.Errorf("%s looks continuous, not like classes: %s has %s. %s", name, t.Place(fraction), labels[fraction], otherLabel)
	}
	return l.checkLabels(labels, name, t.Place)
}

const otherLabel = "Choose another Label (--label), set NoLabel (--no-label) if there is none, or set MaxClasses (--max-classes) if these are classes after all"

// checkLabels refuses missing labels and too many classes. For rows that are
// to be predicted, it returns nil if all the labels are missing.
func (l *loader) checkLabels(labels []mlgo.Label, name string, place func(i int) string) ([]mlgo.Label, error) {
	distinct := map[mlgo.Label]bool{}
	for _, label := range labels {
		distinct[label] = true
	}
	missing := distinct[""]
	delete(distinct, "")
	switch n := len(distinct); {
	case n == 0 && l.Like != nil:
		return nil, nil
	case n == 0:
		return nil, fmt.Errorf("%s, the label, has no values: choose another Label (--label), or Drop (--drop) it and set NoLabel (--no-label)", name)
	case missing && !l.SkipUnlabelled:
		return nil, fmt.Errorf("%s has no label in %s: fill it in, or leave such rows out with SkipUnlabelled (--skip-unlabelled)", place(slices.Index(labels, "")), name)
	case l.MaxClasses > 0 && n > l.MaxClasses:
		return nil, fmt.Errorf("%s has %d distinct values, and MaxClasses (--max-classes) is %d", name, n, l.MaxClasses)
	case l.MaxClasses == 0 && tooManyClasses(n, len(labels)) && (l.Like == nil || n > 2*len(l.Like.Classes)):
		return nil, fmt.Errorf("%s looks continuous, or like names, and not like classes: it has %d distinct values in %d rows. %s", name, n, len(labels), otherLabel)
	}
	return labels, nil
}

// finishLabels leaves out the rows without a label, which checkLabels has allowed.
func (l *loader) finishLabels(d *mlgo.Dataset) (*mlgo.Dataset, error) {
	if !slices.Contains(d.Y, "") {
		return d, nil
	}
	var labelled []int
	for i, label := range d.Y {
		if label != "" {
			labelled = append(labelled, i)
		}
	}
	l.note("Skipped %d rows that have no label.", len(d.Y)-len(labelled))
	return d.Subset(labelled...)
}

// addLabelFile gives d the labels in LabelFile.
func (l *loader) addLabelFile(d *mlgo.Dataset) error {
	o := Options{Label: l.Label, MaxValues: l.MaxValues, MaxClasses: l.MaxClasses, SkipUnlabelled: l.SkipUnlabelled, Encoding: l.Encoding, Like: l.Like}
	rows, _ := d.Dims()
	l.note("The labels are from %s.", formats.Quote(fileName(l.LabelFile)))
	return o.withFile(l.LabelFile, func(l *loader, c *formats.Contents) (err error) {
		vectors := slices.DeleteFunc(c.Arrays, func(a formats.Array) bool { return !isVector(a) || l.Label != "" && a.Name != l.Label })
		switch {
		case len(vectors) == 1:
			d.Y, err = l.labelArray(vectors[0])
		case c.Table != nil && c.Table.Columns == 1:
			d.Y, err = l.labels(c.Table, 0, "its column")
		default:
			err = errors.New("a LabelFile (--label-file) must hold one column of labels")
		}
		if err == nil && len(d.Y) != rows {
			err = fmt.Errorf("it has %d labels for %d samples", len(d.Y), rows)
		}
		return err
	})
}
