package main

import (
	"context"
	"fmt"
	"math"

	"github.com/gonbml/gonb-ml/mlgo"
)

type inspectCommand struct {
	File string    `arg:"" help:"A data file, or a built-in data set's name."`
	JSON bool      `name:"json" help:"Print one JSON object."`
	Load loadFlags `embed:"" group:"Reading files"`
}

func (c *inspectCommand) Run(ctx context.Context) error {
	d, err := c.Load.load(withBar(ctx), c.File, nil)
	if err != nil {
		return err
	}
	rows, cols := d.Dims()
	names, means, known := make([]string, cols), make([]float64, cols), make([]int, cols)
	for i := range rows {
		for j, v := range d.Row(i) {
			if !math.IsNaN(v) {
				means[j], known[j] = means[j]+v, known[j]+1
			}
		}
	}
	const shown = 30
	features := mlgo.NewTable("", "feature", "mean", "missing")
	for j := range cols {
		if names[j], means[j] = d.Feature(j), means[j]/float64(known[j]); j < shown {
			features.Add(names[j], means[j], rows-known[j])
		}
	}
	if cols > shown {
		features.Notes = []string{fmt.Sprintf("And %d more: --json has them all.", cols-shown)}
	}
	if !c.JSON {
		_, err := fmt.Printf("%v\n\n%v\n", d, features)
		return err
	}
	return printJSON(map[string]any{
		"rows": rows, "features": cols, "feature_names": names, "feature_means": jsonNumbers(means), "missing": d.Missing(),
		"classes": jsonLabels(d.Classes(), d.Classes()), "class_counts": d.ClassCounts(), "notes": append([]string{}, d.Notes...),
	})
}
