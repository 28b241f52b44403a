package main

import (
	"bytes"
	"context"
	"encoding/csv"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/gonbml/gonb-ml/internal/files/disk"
	"github.com/gonbml/gonb-ml/mlgo"
)

type predictCommand struct {
	Model      string    `arg:"" help:"A file that --save wrote."`
	File       string    `arg:"" help:"A data file, with or without labels, or a built-in data set's name."`
	Submission string    `placeholder:"FILE" help:"Write the predictions as CSV for Kaggle's Digit Recognizer: ImageId, Label."`
	JSON       bool      `name:"json" help:"Print one JSON object."`
	Load       loadFlags `embed:"" group:"Reading files"`
}

func (c *predictCommand) Run(ctx context.Context) error {
	if err := notOnto(c.Submission, c.Model, c.File, c.Load.LabelFile); err != nil {
		return err
	}
	model, err := mlgo.Load(c.Model)
	if err != nil {
		return err
	}
	schema := model.Info().Schema
	d, err := c.Load.loadNoting(withBar(ctx), c.File, &schema)
	if err != nil {
		return err
	}
	if p, _ := model.(*mlgo.Pipeline); d.Missing() > 0 && (p == nil || p.Imputer == nil) {
		return fmt.Errorf("%s has missing values (%d), and the model cannot fill them in: train it with --missing impute", c.File, d.Missing())
	}
	var predicted []mlgo.Label
	result := map[string]any{}
	if d.Y == nil {
		if predicted, err = mlgo.Predict(model, d); err != nil {
			return err
		}
	} else {
		report, err := mlgo.Evaluate(model, d)
		if err != nil {
			return err
		}
		say("%v", mlgo.Table{Title: report.Table().Title})
		predicted, result["accuracy"], result["advice"] = report.Predicted, report.Accuracy, advise(report.Advice)
	}
	if c.Submission != "" {
		if err := writeSubmission(c.Submission, predicted); err != nil {
			return fmt.Errorf("cannot write %s: %w", c.Submission, err)
		}
		say("Wrote %d predictions to %s.", len(predicted), c.Submission)
	}
	if result["predictions"] = jsonLabels(predicted, schema.Classes); c.JSON {
		return printJSON(result)
	}
	if c.Submission != "" {
		return nil
	}
	var lines mlgo.Table // It keeps control characters from the terminal.
	for _, label := range predicted {
		lines.Notes = append(lines.Notes, string(label))
	}
	_, err = fmt.Println(lines)
	return err
}

func writeSubmission(path string, labels []mlgo.Label) error {
	records := [][]string{{"ImageId", "Label"}}
	for i, label := range labels {
		records = append(records, []string{strconv.Itoa(i + 1), inert(string(label))})
	}
	var file bytes.Buffer
	if err := csv.NewWriter(&file).WriteAll(records); err != nil {
		return err
	}
	return disk.WriteFile(path, file.Bytes())
}

// inert puts an apostrophe before text that a spreadsheet would run as a formula.
func inert(field string) string {
	v, err := strconv.ParseFloat(field, 64)
	if isNumber := err == nil && !math.IsInf(v, 0); !isNumber && strings.IndexAny(strings.TrimLeft(field, " "), "=+-@\t\r\n") == 0 {
		return "'" + field
	}
	return field
}
