package datasets

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/gonbml/gonb-ml/internal/files/formats"
	"github.com/gonbml/gonb-ml/mlgo"
)

// fromSparse reads LIBSVM text. Indices count from 1 unless a 0 occurs. Then
// the features are named by their indices, so that a test file that happens to
// have no 0 is still read alike.
func (l *loader) fromSparse(s *formats.Sparse) (d *mlgo.Dataset, err error) {
	if l.Label != "" || l.Drop != nil {
		return nil, errors.New("it is LIBSVM text, whose label comes first, so Label (--label) and Drop (--drop) do not apply")
	}
	first := min(s.Lowest, 1)
	columns := s.Highest - first + 1
	if l.Like != nil {
		if first, columns = 1, l.Like.Columns; l.Like.Features != nil && l.Like.Features[0] == "0" {
			first = 0
		}
		if s.Lowest < first || s.Highest >= first+columns {
			return nil, fmt.Errorf("its indices run from %d to %d, but the training data's features are %d to %d", s.Lowest, s.Highest, first, first+columns-1)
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
