package mlgo

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gonbml/gonb-ml/internal/files/plain"
)

// Prepared returns a learner that fits the steps to its training rows, one after
// the other, and gives l the prepared rows. For a table with gaps and categories:
//
//	mlgo.Prepared(svm.Config{}, mlgo.Medians{}, mlgo.ByStdDev, mlgo.OneHot{})
//
// In cross-validation each fold gets steps of its own. The HeldOut rows in l's
// settings are prepared alike: see [Monitor]. If l is a [Resumer], so is the result.
func Prepared[M Model](l Learner[M], steps ...Preparer) Learner[*Pipeline] {
	p := prepared[M]{learner: l, steps: slices.Clone(steps)}
	if _, ok := l.(Resumer[M]); ok {
		return resumable[M]{p}
	}
	return p
}

// Scaled returns a learner that standardises its training rows before l sees
// them. It is short for Prepared(l, ByStdDev).
func Scaled[M Model](l Learner[M]) Learner[*Pipeline] { return Prepared(l, ByStdDev) }

// Imputed returns a learner that fills missing values with the medians of its
// training rows before l sees them. It is short for Prepared(l, Medians{}).
func Imputed[M Model](l Learner[M]) Learner[*Pipeline] { return Prepared(l, Medians{}) }

type prepared[M Model] struct {
	learner Learner[M]
	steps   []Preparer
}

func (l prepared[M]) Fit(ctx context.Context, train *Dataset) (*Pipeline, error) {
	return l.fit(ctx, train, func(inner Learner[M], rows *Dataset, _ []Step) (M, error) {
		return inner.Fit(ctx, rows)
	})
}

// fit fits the steps, and has learn make a model from the prepared rows.
func (l prepared[M]) fit(
	ctx context.Context, train *Dataset, learn func(inner Learner[M], rows *Dataset, steps []Step) (M, error),
) (*Pipeline, error) {
	if ctx == nil {
		return nil, errNilContext
	}
	if isNil(l.learner) {
		return nil, errNilLearner
	}
	if err := train.Validate(); err != nil {
		return nil, err
	}
	input := train.Schema()
	var steps []Step
	for _, preparer := range l.steps {
		if isNil(preparer) {
			return nil, errors.New("a step of the pipeline is nil")
		}
		step, err := preparer.FitStep(train)
		if err != nil {
			return nil, err
		}
		if train, err = apply(train, step); err != nil {
			return nil, err
		}
		steps = append(steps, step)
	}
	if err := l.PrepareHeldOut(func(d *Dataset) (*Dataset, error) { return apply(d, steps...) }); err != nil {
		return nil, err
	}
	model, err := learn(l.learner, train, steps)
	if isNil(model) {
		return nil, errOrNilModel(err)
	}
	return newPipeline(input, steps, model), err
}

// resumable is a prepared learner whose inner learner is a [Resumer].
type resumable[M Model] struct{ prepared[M] }

// Resume fits the steps anew, and trains the model inside from further.
func (l resumable[M]) Resume(ctx context.Context, from *Pipeline, train *Dataset) (*Pipeline, error) {
	if from == nil || isNil(from.Model) {
		return nil, errNilModel
	}
	return l.fit(ctx, train, func(inner Learner[M], rows *Dataset, steps []Step) (M, error) {
		earlier := from.Model
		if all := from.Steps(); len(all) > len(steps) { // An inner pipeline has joined this one.
			earlier = newPipeline(rows.Schema(), all[len(steps):], from.Model)
		}
		model, ok := earlier.(M)
		if !ok {
			return model, fmt.Errorf("%q is not a model of this learner", from.Info().Name)
		}
		return inner.(Resumer[M]).Resume(ctx, model, rows)
	})
}

// PrepareHeldOut passes on to the learner inside.
func (l *prepared[M]) PrepareHeldOut(prepare func(*Dataset) (*Dataset, error)) error {
	monitor, ok := plain.CopyAs[Monitor](l.learner)
	if !ok {
		return nil
	}
	return monitor.PrepareHeldOut(func(d *Dataset) (*Dataset, error) {
		l.learner = monitor.(Learner[M]) // A learner with no held-out rows is not replaced by its copy.
		d, err := prepare(d)
		if err != nil {
			return nil, fmt.Errorf("the held-out rows: %w", err)
		}
		return d, nil
	})
}

// Share passes on the number of fits alone, as each fold's rows are prepared anew.
func (l *prepared[M]) Share(fold Fold) {
	if sharer, ok := plain.CopyOfSettings[Sharer, Learner[M]](l.learner); ok {
		sharer.Share(Fold{Fits: fold.Fits, Store: fold.Store})
		l.learner = sharer.(Learner[M])
	}
}

// Defaults passes on to the learner inside.
func (l prepared[M]) Defaults() []string {
	if d, ok := l.learner.(Defaulter); ok {
		return d.Defaults()
	}
	return nil
}

// String names the learner and then its steps.
func (l prepared[M]) String() string {
	name := plain.Name(l.learner)
	for _, preparer := range l.steps {
		name += suffixOf(preparer)
	}
	return name
}

// suffixOf is what a step adds to the name of a learner or a model.
func suffixOf(step any) string {
	switch step := step.(type) {
	case Medians, *Imputer:
		return ", imputed"
	case Scaling, *Scaler:
		return ", scaled"
	case fmt.Stringer:
		return ", " + step.String()
	}
	return ""
}

// apply takes d through the steps in turn.
func apply(d *Dataset, steps ...Step) (*Dataset, error) {
	rows, _ := d.Dims()
	for _, step := range steps {
		var err error
		if d, err = step.Apply(d); err != nil {
			return nil, err
		}
		if got, _ := d.Dims(); got != rows {
			return nil, fmt.Errorf("the step %T made %d rows of %d: a step must keep every row", step, got, rows)
		}
	}
	return d, nil
}
