package mlgo

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// A Pipeline is a model together with the steps that its input needs. It takes
// rows as they were before the steps. [Prepared] makes one.
//
// Its methods for scores and probabilities work if the model's do: see [As].
type Pipeline struct {
	// Imputer and Scaler are the last two steps, in that order, if the steps end
	// so. Either may be nil. [Pipeline.Steps] lists them all.
	Imputer *Imputer
	Scaler  *Scaler
	// Model was trained on prepared rows.
	Model Model

	front *front // Nil in a pipeline that was put together by hand.
}

// front is what comes before a pipeline's imputer.
type front struct {
	input Schema
	steps []Step
}

func newPipeline(input Schema, steps []Step, model Model) *Pipeline {
	if inner, ok := model.(*Pipeline); ok && inner.front != nil && joins(steps, inner) {
		steps, model = slices.Concat(steps, inner.Steps()), inner.Model
	}
	p := &Pipeline{Model: model}
	p.Scaler, steps = cutLast[*Scaler](steps)
	p.Imputer, steps = cutLast[*Imputer](steps)
	p.front = &front{input: input, steps: steps}
	return p
}

// joins reports whether a pipeline inside the steps becomes one with them. So
// Imputed(Scaled(l)) gives one pipeline, with both an Imputer and a Scaler.
func joins(steps []Step, inner *Pipeline) bool {
	imputer, _ := cutLast[*Imputer](steps)
	return imputer != nil && inner.Imputer == nil
}

// cutLast takes the last step off, if it is a T.
func cutLast[T Step](steps []Step) (last T, rest []Step) {
	if len(steps) > 0 {
		if last, ok := steps[len(steps)-1].(T); ok {
			return last, steps[:len(steps)-1]
		}
	}
	return last, steps
}

// Steps returns what is done to a row before the model sees it, in order.
func (p *Pipeline) Steps() []Step {
	var steps []Step
	if p.front != nil {
		steps = slices.Clone(p.front.steps)
	}
	if p.Imputer != nil {
		steps = append(steps, p.Imputer)
	}
	if p.Scaler != nil {
		steps = append(steps, p.Scaler)
	}
	return steps
}

// Prepare returns the rows of d as the model inside sees them.
func (p *Pipeline) Prepare(d *Dataset) (*Dataset, error) {
	if p == nil || isNil(p.Model) {
		return nil, errNilModel
	}
	d, err := d.Align(p.input())
	if err != nil {
		return nil, err
	}
	return apply(d, p.Steps()...)
}

// Predict prepares x and returns the model's label for each row.
func (p *Pipeline) Predict(x mat.Matrix) ([]Label, error) {
	return throughPipeline(p, x, Model.Predict)
}

// Score prepares x and returns the model's scores: see [Scorer].
func (p *Pipeline) Score(x mat.Matrix) ([]float64, error) {
	return throughPipeline(p, x, scoresOf)
}

// Decision prepares x and returns the model's scores for all classes: see [Decider].
func (p *Pipeline) Decision(x mat.Matrix) (*mat.Dense, error) {
	return matrixThroughPipeline(p, x, decisionsOf)
}

// Probabilities prepares x and returns the model's probabilities: see [Prober].
func (p *Pipeline) Probabilities(x mat.Matrix) (*mat.Dense, error) {
	return matrixThroughPipeline(p, x, probabilitiesOf)
}

// throughPipeline prepares x a block at a time, so that working memory does
// not grow with the number of rows, and joins what ask makes of the blocks.
func throughPipeline[T any](p *Pipeline, x mat.Matrix, ask func(Model, mat.Matrix) ([]T, error)) ([]T, error) {
	if p == nil || isNil(p.Model) {
		return nil, errNilModel
	}
	input := p.input()
	dense, err := denseOfWidth(x, input.Columns)
	if err != nil {
		return nil, err
	}
	const blockRows = 8192
	rows, cols := dense.Dims()
	answers := make([]T, 0, rows)
	for first := 0; first < rows; first += blockRows {
		block := &Dataset{
			X:          dense.Slice(first, min(rows, first+blockRows), 0, cols).(*mat.Dense),
			Features:   input.Features,
			Categories: input.Categories,
		}
		var part []T
		if block, err = apply(block, p.Steps()...); err == nil {
			part, err = ask(p.Model, block.X)
		}
		if err != nil && first > 0 {
			err = fmt.Errorf("counting from row %d: %w", first, err)
		}
		if err != nil {
			return nil, err
		}
		answers = append(answers, part...)
	}
	return answers, nil
}

// matrixThroughPipeline is throughPipeline for answers of several numbers a row.
func matrixThroughPipeline(
	p *Pipeline, x mat.Matrix, ask func(Model, mat.Matrix) (*mat.Dense, error),
) (*mat.Dense, error) {
	values, err := throughPipeline(p, x, func(m Model, block mat.Matrix) ([]float64, error) {
		answers, err := ask(m, block)
		if err != nil {
			return nil, err
		}
		return mat.DenseCopyOf(answers).RawMatrix().Data, nil
	})
	if err != nil {
		return nil, err
	}
	rows, _ := x.Dims()
	return mat.NewDense(rows, len(values)/rows, values), nil
}

// input describes the rows that the pipeline takes.
func (p *Pipeline) input() Schema {
	if p.front != nil {
		return p.front.input
	}
	return p.Model.Info().Schema
}

// Info describes the model, and the rows as they are before the steps.
func (p *Pipeline) Info() Info {
	if p == nil || isNil(p.Model) {
		return Info{Name: "a pipeline with no model"}
	}
	info := p.Model.Info()
	classes := info.Classes
	info.Schema = p.input()
	info.Classes = classes
	for _, step := range p.Steps() {
		info.Name += suffixOf(step)
	}
	return info
}

// Table describes the model and its preparation.
func (p *Pipeline) Table() Table { return wrapperTable(p) }

// String returns [Pipeline.Table] as text.
func (p *Pipeline) String() string { return p.Table().String() }

// Unwrap returns the model that takes the prepared rows.
func (p *Pipeline) Unwrap() Model { return p.Model }

func (p *Pipeline) forwardsTo() any { return p.Model }
