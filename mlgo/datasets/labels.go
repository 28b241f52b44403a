package datasets

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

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

// tableLabels reads a table's labels. Where their column was a guess, it names the other candidates.
func (l *loader) tableLabels(t *formats.Table, r roles) ([]mlgo.Label, error) {
	labels, err := l.labels(t, r.label, t.Column(r.label))
	if !r.labelGuessed || l.Like != nil {
		return labels, err
	}
	others := otherLabels(t, r.features)
	if others == nil {
		return labels, err
	}
	if err == nil {
		l.warn(&Problem{Cause: "the label is a guess", Remedies: others})
		return labels, nil
	}
	p := formats.AsProblem(err)
	p.Remedies = append(others, slices.DeleteFunc(p.Remedies, func(r Remedy) bool { return r.Option == "Label" })...)
	return nil, p
}

// labels reads column j as labels. Messages call it name.
func (l *loader) labels(t *formats.Table, j int, name string) ([]mlgo.Label, error) {
	if fault := t.Fault(j); fault != nil {
		return nil, fault
	}
	labels := make([]mlgo.Label, t.Rows())
	firstFraction := none
	for i := range labels {
		number, text := t.Cell(i, j)
		if math.Abs(number) >= 1<<53 {
			return nil, t.CellProblem(i, j, "the label %g is too large to be exact: save it as text", number)
		}
		labels[i] = labelOf(number, text)
		if firstFraction == none && number > math.Floor(number) {
			firstFraction = i
		}
	}
	if firstFraction != none && l.MaxClasses == 0 && !surveyColumn(t, j).text {
		const cause = "the label looks continuous, not like classes: it is %s"
		return nil, notClasses(t.CellProblem(firstFraction, j, cause, labels[firstFraction]))
	}
	return l.checkLabels(labels, name, func(i int) *Problem { return t.CellProblem(i, j, "there is no label") })
}

func notClasses(p *Problem) *Problem {
	p = p.WithRemedy("For another label", "Label", "")
	p = p.WithRemedy("If there is none", "NoLabel", "")
	return p.WithRemedy("If these are classes after all", "MaxClasses", "")
}

// checkLabels refuses missing labels and too many classes. For rows that are
// to be predicted, it returns nil if all the labels are missing.
func (l *loader) checkLabels(labels []mlgo.Label, name string, gapAt func(i int) *Problem) ([]mlgo.Label, error) {
	distinct := map[mlgo.Label]bool{}
	for _, label := range labels {
		distinct[label] = true
	}
	hasGap := distinct[""]
	delete(distinct, "")
	n := len(distinct)
	asInTraining := l.Like != nil && n <= 2*len(l.Like.Classes)
	switch {
	case n == 0 && l.Like != nil:
		return nil, nil
	case n == 0:
		return nil, formats.Problemf("%s, the label, has no values", name).WithRemedy("For another label", "Label", "")
	case hasGap && !l.SkipUnlabelled:
		return nil, gapAt(slices.Index(labels, "")).WithRemedy("To leave such rows out", "SkipUnlabelled", "")
	case l.MaxClasses > 0 && n > l.MaxClasses:
		p := formats.Problemf("%s has %d distinct values, which is over the limit of %d", name, n, l.MaxClasses)
		return nil, p.WithRemedy("To accept them", "MaxClasses", strconv.Itoa(n))
	case l.MaxClasses == 0 && tooManyClasses(n, len(labels)) && !asInTraining:
		return nil, notClasses(formats.Problemf(
			"%s looks continuous, or like names, and not like classes: it has %d distinct values in %d rows",
			name, n, len(labels)))
	}
	return labels, nil
}

// withoutUnlabelled leaves out the rows without a label, which checkLabels has allowed.
func (l *loader) withoutUnlabelled(d *mlgo.Dataset) (*mlgo.Dataset, error) {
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

// spellLike rewrites truth values as the two training classes have them. One
// program saves TRUE, another True and a third 1.
func spellLike(labels, classes []mlgo.Label) {
	truth := func(label mlgo.Label) string {
		meanings := map[string]string{"true": "1", "1": "1", "false": "0", "0": "0"}
		return meanings[strings.ToLower(string(label))]
	}
	if len(classes) != 2 || truth(classes[0]) == "" || truth(classes[1]) == "" || truth(classes[0]) == truth(classes[1]) {
		return
	}
	for i, label := range labels {
		for _, class := range classes {
			if label != class && truth(label) == truth(class) {
				labels[i] = class
			}
		}
	}
}

// addLabelFile gives d the labels in LabelFile.
func (l *loader) addLabelFile(d *mlgo.Dataset) error {
	o := Options{
		Label: l.Label, MaxValues: l.MaxValues, MaxClasses: l.MaxClasses, SkipUnlabelled: l.SkipUnlabelled,
		Encoding: l.Encoding, Like: l.Like, Wording: l.Wording,
	}
	rows, _ := d.Dims()
	l.note("The labels are from %s.", formats.Quote(fileName(l.LabelFile)))
	return o.withFile(l.LabelFile, func(l *loader, c *formats.Contents) (err error) {
		vectors := filter(c.Arrays, func(a formats.Array) bool {
			return isVector(a) && (l.Label == "" || a.Name == l.Label)
		})
		switch {
		case len(vectors) == 1:
			d.Y, err = l.labelArray(vectors[0])
		case c.Table != nil && c.Table.Columns == 1 && c.Table.BadRows == nil:
			d.Y, err = l.labels(c.Table, 0, "its column")
		default:
			err = formats.Problemf("a file of labels must hold one column of them")
		}
		if err == nil && len(d.Y) != rows {
			err = fmt.Errorf("it has %d labels for %d samples", len(d.Y), rows)
		}
		return err
	})
}
