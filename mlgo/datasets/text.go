package datasets

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gonbml/gonb-ml/internal/files/formats"
)

// This file tells what a column of text is. A category must not hide dirt, so a
// column that is meant as numbers counts as numbers, and its texts are reported.

// maxCategoryValues is the most values of a category that no option has declared.
const maxCategoryValues = 100

// A tally counts cells, and the distinct values among them.
type tally struct{ cells, distinct int }

func (t *tally) add(cells int) {
	t.cells += cells
	t.distinct++
}

func kindOf(t *formats.Table, j int) columnKind {
	var all, plain, decorated, withUnits, words tally
	for value, cells := range surveyColumn(t, j).counts {
		text := string(value)
		all.add(cells)
		switch _, isNumber := t.Number(text); {
		case isNumber || isInfinite(text):
			plain.add(cells)
		case isDate(text) || isAmount(text):
			decorated.add(cells)
		case isAmount(strings.TrimRightFunc(text, isUnitLetter)):
			withUnits.add(cells)
		default:
			words.add(cells)
		}
	}
	switch {
	case words.distinct >= 8 && 10*words.distinct > all.cells && !fewValues(all):
		return freeText // Too many words to be strays, as among ticket codes.
	case 2*(plain.cells+decorated.cells) >= all.cells:
		return numbers
	case plain.distinct+decorated.distinct > max(3, words.distinct+withUnits.distinct):
		return numbers // One word, such as "none", fills most cells.
	case fewValues(all):
		return category
	case withUnits.cells > words.cells:
		return numbers
	}
	return freeText
}

// fewValues reports whether values repeat as those of a category do.
func fewValues(t tally) bool {
	switch {
	case t.distinct <= 3:
		return true
	case t.distinct <= 10:
		return t.distinct < t.cells
	}
	return t.distinct <= maxCategoryValues && 2*t.distinct <= t.cells
}

func isUnitLetter(r rune) bool { return unicode.IsLetter(r) || strings.ContainsRune("°/² ", r) }

func isInfinite(text string) bool {
	v, err := strconv.ParseFloat(text, 64)
	return math.IsInf(v, 0) && (err == nil || errors.Is(err, strconv.ErrRange))
}

func hasOnlyDigitsAndMarks(text string) bool {
	text = strings.TrimLeft(text, "+-−")
	return strings.ContainsAny(text, "0123456789") && strings.Trim(text, "0123456789.,' \u00a0\u202f") == ""
}

// isAmount is true of 1.234,5, $12.50, (3 €) and 40%.
func isAmount(text string) bool {
	isDecoration := func(r rune) bool { return unicode.Is(unicode.Sc, r) || strings.ContainsRune("%()- \u00a0元", r) }
	return hasOnlyDigitsAndMarks(strings.TrimFunc(text, isDecoration))
}

// dateShapes are how dates and times begin, with 9 for a run of digits and a for one of letters.
var dateShapes = []string{"9-9-9", "9/9/9", "9.9.9", "9:9", "9-a-9", "9 a 9", "a 9, 9", "9a9a9a"}

func isDate(text string) bool {
	const longest = 35
	var shape []rune
	for _, r := range text {
		switch {
		case unicode.IsDigit(r):
			r = '9'
		case unicode.IsLetter(r):
			r = 'a'
		}
		shape = append(shape, r)
	}
	compact := string(slices.Compact(shape))
	return len(text) <= longest && slices.ContainsFunc(dateShapes, func(date string) bool {
		hasTime := strings.HasPrefix(compact, date) && strings.Contains(compact, "9:9")
		return compact == date || hasTime
	})
}
