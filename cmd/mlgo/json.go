package main

import (
	"encoding/json"
	"math"
	"os"

	"github.com/gonbml/gonb-ml/mlgo"
)

func printJSON(object map[string]any) error { return json.NewEncoder(os.Stdout).Encode(object) }

// jsonLabels gives numbers if all the classes are whole numbers, and else strings.
func jsonLabels(labels, classes []mlgo.Label) []any {
	numbers := true
	for _, c := range classes {
		v, ok := c.Int()
		numbers = numbers && ok && max(v, -v) <= 1<<53
	}
	out := make([]any, len(labels))
	for i, l := range labels {
		if out[i] = l; numbers {
			out[i] = json.Number(l)
		}
	}
	return out
}

// jsonNumbers gives null for what JSON has no number for.
func jsonNumbers(values []float64) []any {
	out := make([]any, len(values))
	for i, v := range values {
		if math.Abs(v) <= math.MaxFloat64 {
			out[i] = v
		}
	}
	return out
}

// advise prints advice on standard error, and returns its texts.
func advise(advice []mlgo.Advice) []string {
	texts := []string{}
	for _, a := range advice {
		say("%v", mlgo.Table{Advice: []mlgo.Advice{a}})
		texts = append(texts, a.Text)
	}
	return texts
}
