package nb

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"

	"github.com/gonbml/gonb-ml/internal/notebook/live"
	"github.com/gonbml/gonb-ml/mlgo"
)

// A Control is something for the reader of a live cell to set. See [Interact].
type Control struct {
	control live.Control
	start   any
	played  *live.Stretch // Set by Played alone.
}

// Range is a slider from low to high, which starts in the middle.
func Range(name string, low, high float64) Control {
	return slider(live.Range, name, low, high, (low+high)/2)
}

// LogRange is a slider on which equal moves multiply by equal factors, as suits σ, C and eta.
func LogRange(name string, low, high float64) Control {
	middle, _ := strconv.ParseFloat(fmt.Sprintf("%.2g", math.Sqrt(low*high)), 64) // Sprintf's numbers always parse.
	return slider(live.LogRange, name, low, high, min(high, max(low, middle)))
}

// Count is a slider of the whole numbers from first to last.
func Count(name string, first, last int) Control {
	return slider(live.Count, name, float64(first), float64(last), float64((first+last)/2))
}

func slider(kind live.Kind, name string, low, high, start float64) Control {
	return Control{control: live.Control{Kind: kind, Name: name, Low: low, High: high}, start: start}
}

// Choice is a list to choose from, which starts at the first. Read it with Setting.Text.
func Choice(name string, first string, others ...string) Control {
	choices := append([]string{first}, others...)
	return Control{control: live.Control{Kind: live.Choice, Name: name, Choices: choices}, start: first}
}

// At returns the control with another value to start at.
func (c Control) At(value any) Control {
	c.start = value
	return c
}

// Played makes a cell that uses [Play] start after so many steps, taken with the
// controls at these values. Several follow each other. "Copy as Go" writes these.
func Played(steps int, values ...any) Control {
	return Control{played: &live.Stretch{Steps: steps, Values: values}}
}

// startOfCell checks the controls, and returns them with the state that they start in.
func startOfCell(given []Control) (controls []live.Control, state live.State, err error) {
	controls, state.Played = []live.Control{}, []live.Stretch{}
	for _, c := range given {
		if c.played != nil {
			state.Played = append(state.Played, *c.played)
			continue
		}
		if slices.ContainsFunc(controls, func(other live.Control) bool { return other.Name == c.control.Name }) {
			return nil, state, fmt.Errorf("two controls are named %q", c.control.Name)
		}
		controls = append(controls, c.control)
		state.Values = append(state.Values, c.start)
	}
	if state.Values, err = checkValues(controls, state.Values); err != nil {
		return nil, state, err
	}
	for i, s := range state.Played {
		if s.Steps < 1 || len(s.Values) != len(controls) {
			return nil, state, fmt.Errorf("nb.Played takes at least 1 step, and a value for each of %d controls",
				len(controls))
		}
		if state.Played[i].Values, err = checkValues(controls, s.Values); err != nil {
			return nil, state, err
		}
	}
	return controls, state, nil
}

// checkValues returns the values as JSON has them: each a float64 or a string.
func checkValues(controls []live.Control, values []any) ([]any, error) {
	checked := []any{}
	for i, c := range controls {
		if c.Kind == live.Choice {
			text, _ := values[i].(string)
			if !slices.Contains(c.Choices, text) {
				return nil, fmt.Errorf("%s cannot start at %v: its choices are %q", c.Name, values[i], c.Choices)
			}
			checked = append(checked, text)
			continue
		}
		if !(c.Low < c.High) || math.IsInf(c.High-c.Low, 0) || c.Kind == live.LogRange && c.Low <= 0 {
			return nil, fmt.Errorf("the slider %q runs from %v to %v: it must rise, and for LogRange from above 0",
				c.Name, c.Low, c.High)
		}
		number := math.NaN()
		if v := reflect.ValueOf(values[i]); v.CanFloat() || v.CanInt() {
			number = v.Convert(reflect.TypeFor[float64]()).Float()
		}
		if !(c.Low <= number && number <= c.High) {
			return nil, fmt.Errorf("%s cannot start at %v: it runs from %v to %v", c.Name, values[i], c.Low, c.High)
		}
		checked = append(checked, number)
	}
	return checked, nil
}

func settingOf(controls []live.Control, values []any) mlgo.Setting {
	s := mlgo.Setting{Values: slices.Clone(values)}
	for _, c := range controls {
		s.Names = append(s.Names, c.Name)
	}
	return s
}
