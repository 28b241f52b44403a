package learn

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/mlgo"
)

// ErrNotFitted is the error of a model that is nil or a zero value.
var ErrNotFitted = errors.New("the model has not been fitted")

// Classes checks that train can be learned from, apart from its values, and
// returns its schema and each row's class.
func Classes(train *mlgo.Dataset) (mlgo.Schema, []int, error) {
	if err := train.ValidateTraining(); err != nil {
		return mlgo.Schema{}, nil, err
	}
	return train.Schema(), train.ClassIndex(), nil
}

// Finite reports the first value of x that is missing or infinite. Features
// names the columns, or is nil.
func Finite(x *mat.Dense, features []string) error {
	return (&mlgo.Dataset{X: x, Features: features}).ValidateValues()
}

// FiniteRow is [Finite] for row i alone.
func FiniteRow(row []float64, i int, features []string) error {
	for j, v := range row {
		if math.Abs(v) <= math.MaxFloat64 {
			continue
		}
		err := &mlgo.ValueError{Row: i, Column: j, Value: v}
		if j < len(features) {
			err.Feature = features[j]
		}
		return err
	}
	return nil
}

// Dense returns x as a dense matrix with at least one row, copying it only if
// it is of another type.
func Dense(x mat.Matrix) (*mat.Dense, error) {
	d, isDense := x.(*mat.Dense)
	if x == nil || isDense && d == nil {
		return nil, errors.New("the matrix is nil")
	}
	if rows, cols := x.Dims(); rows == 0 || cols == 0 {
		return nil, errors.New("the matrix has no rows")
	}
	if isDense {
		return d, nil
	}
	return mat.DenseCopyOf(x), nil
}

// Input checks the shape of rows to be predicted by a model trained on schema.
func Input(x mat.Matrix, schema mlgo.Schema) (*mat.Dense, error) {
	if schema.Columns == 0 {
		return nil, ErrNotFitted
	}
	d, err := Dense(x)
	if err != nil {
		return nil, err
	}
	if rows, cols := d.Dims(); cols != schema.Columns {
		return nil, fmt.Errorf("the data is %d×%d, but the training data had %d features", rows, cols, schema.Columns)
	}
	return d, nil
}

// TwoClasses reports that a model has no single score.
func TwoClasses(schema mlgo.Schema) error {
	if n := len(schema.Classes); n != 2 {
		return fmt.Errorf("a single score needs two classes, and the model has %d: use Decision", n)
	}
	return nil
}

// Positive returns a setting's value, or its default for 0.
func Positive[T int | float64](name string, value, fallback T) (T, error) {
	if value == 0 {
		return fallback, nil
	}
	if value < 0 || math.IsNaN(float64(value)) || math.IsInf(float64(value), 0) {
		return 0, fmt.Errorf("%s is %v: it must be a number above 0", name, value)
	}
	return value, nil
}

// Clone returns a copy of info that shares no memory with it.
func Clone(info mlgo.Info) mlgo.Info {
	info.Features = slices.Clone(info.Features)
	info.Classes = slices.Clone(info.Classes)
	info.Advice = slices.Clone(info.Advice)
	return info
}
