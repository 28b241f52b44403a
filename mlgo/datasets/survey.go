package datasets

import (
	"math"
	"slices"
	"strings"

	"github.com/gonbml/gonb-ml/internal/files/formats"
	"github.com/gonbml/gonb-ml/mlgo"
)

// A columnSurvey sums up the values of a column that are not missing.
type columnSurvey struct {
	counts         map[mlgo.Label]int
	distinct, gaps int
	text           bool // Most of it.
	fractions      bool // Any of it.
	classes        bool // It would pass as labels, and has more than one.
	onlyInFirstRow bool // The first row's value, and no other, occurs once.
}

func surveyColumn(t *formats.Table, j int) columnSurvey {
	s := columnSurvey{counts: map[mlgo.Label]int{}}
	texts := 0
	for i := range t.Rows() {
		number, text := t.Cell(i, j)
		s.counts[labelOf(number, text)]++
		if strings.Trim(text, "0123456789") != "" {
			texts++
		}
		if number > math.Floor(number) {
			s.fractions = true
		}
	}
	s.gaps = s.counts[""]
	delete(s.counts, "")
	singles := 0
	for _, n := range s.counts {
		if n == 1 {
			singles++
		}
	}
	s.distinct = len(s.counts)
	s.text = 2*texts > t.Rows()
	repeats := singles < t.Rows() || t.Rows() < 4
	s.classes = s.distinct > 1 && (s.text || !s.fractions) && !tooManyClasses(s.distinct, t.Rows()) && repeats
	s.onlyInFirstRow = singles == 1 && s.counts[labelOf(t.Cell(0, j))] == 1
	return s
}

// within reports whether all the column's values are among the classes.
func (s columnSurvey) within(classes []mlgo.Label) bool {
	for value := range s.counts {
		if !slices.Contains(classes, value) {
			return false
		}
	}
	return true
}
