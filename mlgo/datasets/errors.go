package datasets

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/gonbml/gonb-ml/internal/files/formats"
)

// An Error says why a file could not be loaded. It lists all the problems that
// were found, so that one round of fixes is enough.
type Error struct {
	// File is the path, or is empty for a stream.
	File     string
	Problems []*Problem
	// Decided is what the loader had decided by then, which is often the real cause.
	Decided []string

	word func(Remedy) string
}

// A Problem is one thing that is wrong with a file. Its fields are
//
//	Line, Row, Column int // From 1, or 0 where they do not apply. Arrays have rows, not lines.
//	Heading  string       // The column's name, if it has one.
//	Cause    string       // What is wrong there.
//	Remedies []Remedy     // The likeliest first.
type Problem = formats.Problem

// A Remedy is an option that mends a problem. Its fields are
//
//	Purpose string // Starts a sentence, such as "To leave it out".
//	Option  string // A field of Options.
//	Value   string // Empty for a switch, and where only the user can know.
type Remedy = formats.Remedy

func (e *Error) Error() string {
	const maxListed = 12
	var text strings.Builder
	if e.File != "" {
		fmt.Fprintf(&text, "cannot load %s: ", e.File)
	}
	if len(e.Problems) == 1 {
		text.WriteString(describe(e.Problems[0], e.word))
	} else {
		fmt.Fprintf(&text, "there are %d problems.", len(e.Problems))
		for _, p := range e.Problems[:min(len(e.Problems), maxListed)] {
			text.WriteString("\n- " + describe(p, e.word))
		}
		if more := len(e.Problems) - maxListed; more > 0 {
			fmt.Fprintf(&text, "\n- and %d more", more)
		}
	}
	if e.Decided != nil {
		text.WriteString("\nWhat was decided: " + strings.Join(e.Decided, " "))
	}
	return text.String()
}

// Unwrap returns the problems, for errors.Is and errors.As.
func (e *Error) Unwrap() []error {
	errs := make([]error, len(e.Problems))
	for i, p := range e.Problems {
		errs[i] = p
	}
	return errs
}

// describe writes a problem and its remedies, which are worded as Go if word is nil.
func describe(p *Problem, word func(Remedy) string) string {
	if word == nil {
		word = asGo
	}
	text := p.Error()
	for i, r := range p.Remedies {
		if i > 0 && r.Purpose == p.Remedies[i-1].Purpose {
			text += " or " + word(r)
		} else {
			text += ". " + r.Purpose + ", set " + word(r)
		}
	}
	return text
}

// asGo words a remedy as a field in a literal of Options.
func asGo(r Remedy) string {
	field, _ := reflect.TypeFor[Options]().FieldByName(r.Option)
	switch kind := field.Type.Kind(); {
	case kind == reflect.Bool:
		return r.Option + ": true"
	case r.Value == "":
		return r.Option
	case kind == reflect.Slice:
		return fmt.Sprintf("%s: []string{%q}", r.Option, r.Value)
	case kind == reflect.String:
		return r.Option + ": " + strconv.Quote(r.Value)
	}
	return r.Option + ": " + r.Value
}

// problemsOf lists the problems in err, which may have been joined from several errors.
func problemsOf(err error) []*Problem {
	joined, ok := err.(interface{ Unwrap() []error })
	if _, isAnotherFile := err.(*Error); !ok || isAnotherFile {
		return []*Problem{formats.AsProblem(err)}
	}
	var problems []*Problem
	for _, one := range joined.Unwrap() {
		problems = append(problems, problemsOf(one)...)
	}
	return problems
}
