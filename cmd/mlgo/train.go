package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gonbml/gonb-ml/internal/learn"
	"github.com/gonbml/gonb-ml/mlgo"
	"github.com/gonbml/gonb-ml/plotting"
)

// trainFlags are what svm and perceptron share.
type trainFlags struct {
	File    string    `arg:"" help:"A data file, or a built-in data set's name such as iris, digits or mnist."`
	Split   *string   `enum:"per-class,alternate" xor:"split" placeholder:"per-class|alternate" help:"Train on the first 80% of each class (the default), or on every other row."`
	Test    string    `xor:"split" placeholder:"FILE" help:"Train on all the rows, and test on this file."`
	Scale   bool      `help:"Standardise the features, as measured on the training rows."`
	Missing string    `enum:"refuse,drop,impute" default:"refuse" help:"What to do about missing values: ${enum}."`
	Plot    string    `placeholder:"FILE" help:"Save a figure as .png, .svg or .pdf."`
	Save    string    `placeholder:"MODEL" help:"Save the model, for mlgo predict."`
	JSON    bool      `name:"json" help:"Print one JSON object."`
	Load    loadFlags `embed:"" group:"Reading files"`
}

// A lesson is what differs between the learners.
type lesson[M mlgo.Model] struct {
	learner mlgo.Learner[M]
	keys    func(M) map[string]any
	// figure, if set, replaces the confusion matrix for data that is not a plane.
	figure func(M) *plotting.Figure
}

func (l lesson[M]) run(ctx context.Context, f trainFlags) error {
	if err := f.checkOutputs(); err != nil {
		return err
	}
	ctx = withBar(ctx)
	train, test, err := f.rows(ctx)
	if err != nil {
		return err
	}
	start := time.Now()
	model, err := l.fit(ctx, f, train)
	if err != nil {
		return err
	}
	fitted := time.Now()
	report, err := mlgo.Evaluate(model, test)
	if err != nil {
		return fmt.Errorf("the test rows: %w", err)
	}
	inner, isBare := model.(M)
	if !isBare {
		inner = model.(*mlgo.Pipeline).Model.(M)
	}
	result := map[string]any{
		"fit_seconds": fitted.Sub(start).Seconds(), "predict_seconds": time.Since(fitted).Seconds(),
		"train_rows": len(train.Y), "test_rows": len(test.Y), "accuracy": report.Accuracy, "baseline": report.Baseline,
		"classes": jsonLabels(report.Classes, report.Classes), "predictions": jsonLabels(report.Predicted, report.Classes),
		"confusion": report.Confusion, "stop": model.Info().Stop,
	}
	maps.Copy(result, l.keys(inner))
	if !f.JSON {
		summary, scores := model.(interface{ Table() mlgo.Table }).Table(), report.Table()
		summary.Advice, scores.Advice, scores.Notes = nil, nil, nil
		fmt.Printf("%v\nFitted %d rows in %.2f s.\n\n%v\n", summary, len(train.Y), result["fit_seconds"], scores)
	}
	result["advice"] = advise(report.Advice)
	if f.Save != "" {
		err = mlgo.Save(f.Save, model)
	}
	if _, features := train.Dims(); f.Plot != "" {
		figure := plotting.Confusion(report)
		if features == 2 {
			figure = plotting.Regions(model, train)
		} else if l.figure != nil {
			figure = l.figure(inner)
		}
		err = errors.Join(err, figure.Save(f.Plot))
	}
	if f.JSON {
		err = errors.Join(err, printJSON(result))
	}
	return err
}

func (l lesson[M]) fit(ctx context.Context, f trainFlags, train *mlgo.Dataset) (mlgo.Model, error) {
	switch impute := f.Missing == "impute"; {
	case impute && f.Scale:
		return mlgo.Imputed(mlgo.Scaled(l.learner)).Fit(ctx, train)
	case impute:
		return mlgo.Imputed(l.learner).Fit(ctx, train)
	case f.Scale:
		return mlgo.Scaled(l.learner).Fit(ctx, train)
	}
	return l.learner.Fit(ctx, train)
}

// checkOutputs finds before training what would fail after it.
func (f trainFlags) checkOutputs() error {
	if f.Plot != "" && !slices.Contains([]string{".png", ".svg", ".pdf"}, strings.ToLower(filepath.Ext(f.Plot))) {
		return usageError{fmt.Errorf("--plot %s: the name must end in .png, .svg or .pdf", f.Plot)}
	}
	if f.Plot != "" && filepath.Clean(f.Plot) == filepath.Clean(f.Save) {
		return usageError{errors.New("--plot and --save name the same file")}
	}
	for _, output := range []string{f.Plot, f.Save} {
		if _, err := os.Stat(filepath.Dir(output)); err != nil {
			return fmt.Errorf("cannot write %s: %w", output, err)
		}
		if err := notOnto(output, f.File, f.Test, f.Load.LabelFile); err != nil {
			return err
		}
	}
	return nil
}

func (f trainFlags) rows(ctx context.Context) (train, test *mlgo.Dataset, err error) {
	train, err = f.whole(f.Load.loadNoting(ctx, f.File, nil))
	switch {
	case err != nil:
		return nil, nil, err
	case f.Test != "":
		f.Load.LabelFile = "" // It belongs to the training file.
		test, err = f.whole(f.Load.loadNoting(ctx, f.Test, new(train.Schema())))
		return train, test, err
	case f.Split != nil && *f.Split == "alternate":
		train, test, err = train.SplitAlternate()
	case train.Y == nil:
		return nil, nil, fmt.Errorf("%s has no labels to learn from: name them with --label or --label-file", f.File)
	default:
		train, test, err = train.SplitPerClass(0.8)
	}
	if err != nil {
		err = fmt.Errorf("%w. To train on all the rows and score them too, add --test %s", err, f.File)
	}
	return train, test, err
}

// whole deals with missing values while rows are still numbered as in the file.
func (f trainFlags) whole(d *mlgo.Dataset, err error) (*mlgo.Dataset, error) {
	if err != nil || f.Missing == "impute" {
		return d, err
	}
	if before, _ := d.Dims(); f.Missing == "drop" {
		if d, err = d.DropMissing(); err != nil {
			return nil, err
		}
		after, _ := d.Dims()
		say("Left out %d of %d rows for their missing values.", before-after, before)
	}
	if err := learn.Finite(d.X, d.Features); err != nil {
		return nil, fmt.Errorf("%s: %w", d.Name, err)
	}
	return d, nil
}
