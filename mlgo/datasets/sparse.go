package datasets

import (
	"errors"
	"strconv"

	"github.com/gonbml/gonb-ml/internal/files/formats"
	"github.com/gonbml/gonb-ml/mlgo"
)

// fromSparse reads LIBSVM text. Indices count from 1 unless a 0 occurs. Then
// the features are named by their indices, so that a test file that happens to
// have no 0 is still read alike.
func (l *loader) fromSparse(s *formats.Sparse) (d *mlgo.Dataset, err error) {
	if l.Label != "" {
		return nil, errors.New("it is LIBSVM text, whose label comes first and cannot be chosen")
	}
	if err := l.refuseColumnOptions("it is LIBSVM text"); err != nil {
		return nil, err
	}
	first := min(s.Lowest, 1)
	columns := s.Highest - first + 1
	if l.Like != nil {
		first, columns = 1, l.Like.Columns
		if l.Like.Features != nil && l.Like.Features[0] == "0" {
			first = 0
		}
		if s.Lowest < first {
			return nil, errors.New("it has an index 0, but the training data's indices count from 1")
		}
		if l.AllowWider {
			columns = max(columns, s.Highest-first+1)
		}
		if last := first + columns - 1; s.Highest > last {
			l.note("Left out the indices from %d to %d, which the training data did not have.", last+1, s.Highest)
		}
	}
	if columns < 1 {
		return nil, errors.New("it has no features")
	}
	l.note("Indices count from %d.", first)
	d = new(mlgo.Dataset)
	if s.Labels != nil && !l.NoLabel {
		if d.Y, err = l.labels(s.Labels, 0, "the first field"); err != nil {
			return nil, err
		}
	}
	if d.X, err = s.Matrix(first, columns); err != nil {
		return nil, err
	}
	for j := 0; first == 0 && j < columns; j++ {
		d.Features = append(d.Features, strconv.Itoa(j))
	}
	return d, nil
}
