package mlgo

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/internal/prepared"
)

// A Pipeline is a model together with the preparation that its input needs.
// It takes rows in their original units.
type Pipeline struct {
	// Imputer, then Scaler, prepare the rows. Either may be nil.
	Imputer *Imputer
	Scaler  *Scaler
	// Model was trained on prepared rows.
	Model Model
}

// Scaled returns a learner that standardises its training rows ([ByStdDev])
// before l sees them. In cross-validation each fold gets a scaler of its own.
// A perceptron's HeldOut rows are scaled alike.
func Scaled[M Model](l Learner[M]) Learner[*Pipeline] { return preparing[M]{Learner: l} }

// Imputed returns a learner that fills missing values with the medians of its
// training rows before l sees them. For both, write Imputed(Scaled(l)).
func Imputed[M Model](l Learner[M]) Learner[*Pipeline] {
	return preparing[M]{Learner: l, Impute: true}
}

// preparing imputes or else scales, and then fits Learner.
type preparing[M Model] struct {
	Learner Learner[M]
	Impute  bool
}

func (l preparing[M]) Fit(ctx context.Context, train *Dataset) (*Pipeline, error) {
	return fitPipeline(ctx, train, l.Impute, func(ctx context.Context, train *Dataset) (Model, error) {
		return l.Learner.Fit(ctx, train)
	})
}

func fitPipeline(ctx context.Context, train *Dataset, impute bool, fit func(context.Context, *Dataset) (Model, error)) (*Pipeline, error) {
	p := new(Pipeline)
	var err error
	if impute {
		p.Imputer, err = FitImputer(train)
	} else {
		p.Scaler, err = FitScaler(train, ByStdDev)
	}
	if err != nil {
		return nil, err
	}
	if train, err = p.prepare(train); err != nil {
		return nil, err
	}
	m, err := fit(prepared.With(ctx, p.prepare), train)
	if err != nil && isNil(m) {
		return nil, err
	}
	p.Model = m
	if inner, ok := p.Model.(*Pipeline); ok && impute && inner.Imputer == nil {
		p.Scaler, p.Model = inner.Scaler, inner.Model
	}
	return p, err
}

func (p *Pipeline) prepare(d *Dataset) (_ *Dataset, err error) {
	if p.Imputer != nil {
		if d, err = p.Imputer.Apply(d); err != nil {
			return nil, err
		}
	}
	if p.Scaler != nil {
		return p.Scaler.Apply(d)
	}
	return d, nil
}

// throughPipeline prepares x a block at a time, so that working memory does
// not grow with the number of rows, and joins what f makes of the blocks.
func throughPipeline[T any](p *Pipeline, x mat.Matrix, f func(mat.Matrix) ([]T, error)) ([]T, error) {
	if isNil(x) {
		return nil, errNoRows
	}
	rows, cols := x.Dims()
	if rows == 0 {
		return nil, errNoRows
	}
	if want := p.Model.Info().Columns; cols != want {
		return nil, &widthError{rows: rows, got: cols, want: want}
	}
	dense, ok := x.(*mat.Dense)
	if !ok {
		dense = mat.DenseCopyOf(x)
	}
	const blockRows = 8192
	out := make([]T, 0, rows)
	for lo := 0; lo < rows; lo += blockRows {
		block, err := p.prepare(&Dataset{X: dense.Slice(lo, min(rows, lo+blockRows), 0, cols).(*mat.Dense)})
		if err != nil {
			return nil, err
		}
		part, err := f(block.X)
		if err != nil && lo > 0 {
			err = fmt.Errorf("counting from row %d: %w", lo, err)
		}
		if err != nil {
			return nil, err
		}
		out = append(out, part...)
	}
	return out, nil
}

// Predict prepares x and returns the model's label for each row.
func (p *Pipeline) Predict(x mat.Matrix) ([]Label, error) {
	return throughPipeline(p, x, p.Model.Predict)
}

// Score prepares x and returns the model's scores: see [Scorer].
func (p *Pipeline) Score(x mat.Matrix) ([]float64, error) {
	s, ok := p.Model.(Scorer)
	if !ok {
		return nil, errors.New("the pipeline's model gives no scores")
	}
	return throughPipeline(p, x, s.Score)
}

// Info describes the model and its preparation.
func (p *Pipeline) Info() Info {
	info := p.Model.Info()
	if p.Imputer != nil {
		info.Name += ", imputed"
	}
	if p.Scaler != nil {
		info.Name += ", scaled"
	}
	return info
}

// Table describes the model and its preparation.
func (p *Pipeline) Table() Table {
	var t Table
	if m, ok := p.Model.(interface{ Table() Table }); ok {
		t = m.Table()
	}
	info := p.Info()
	t.Title, t.Advice = info.Name, info.Advice
	return t
}

// String returns [Pipeline.Table] as text.
func (p *Pipeline) String() string { return p.Table().String() }

// isNil reports whether v is nil or holds a nil pointer.
func isNil(v any) bool {
	r := reflect.ValueOf(v)
	return v == nil || r.Kind() == reflect.Pointer && r.IsNil()
}

// Unwrap returns the model that takes the prepared rows.
func (p *Pipeline) Unwrap() Model { return p.Model }

func (p *Pipeline) forwardsTo() any { return p.Model }
