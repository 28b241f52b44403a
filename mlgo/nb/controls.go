package nb

import (
	"fmt"
	"math"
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

func settingOf(controls []live.Control, values []any) mlgo.Setting {
	s := mlgo.Setting{Values: slices.Clone(values)}
	for _, c := range controls {
		s.Names = append(s.Names, c.Name)
	}
	return s
}
