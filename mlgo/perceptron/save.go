package perceptron

import (
	"errors"

	"github.com/gonbml/gonb-ml/internal/files/modelfile"
	"github.com/gonbml/gonb-ml/mlgo"
)

// saved is a model in a file: see docs/models.md.
type saved struct {
	Neurons         int               `json:"neurons"`
	Scale           float64           `json:"scale"`
	Weights         modelfile.Array   `json:"weights"`
	Snapshots       []modelfile.Array `json:"snapshots"`
	Epochs          int               `json:"epochs"`
	Rows            int               `json:"rows"`
	Mistakes        []int             `json:"mistakes"`
	HeldOutRows     int               `json:"held_out_rows"`
	HeldOutMistakes []int             `json:"held_out_mistakes"`
}

func init() { modelfile.Register("perceptron", encode, decode) }

func encode(m *Model, body *modelfile.Body) (saved, error) {
	add := func(w weights) modelfile.Array {
		var values []float64
		for c := range w.outputs {
			for j := range m.info.Columns + 1 {
				values = append(values, *w.at(c, j))
			}
		}
		return body.Add(values)
	}
	h := m.history
	s := saved{
		Neurons: m.w.outputs, Scale: m.scale, Weights: add(m.w),
		Epochs: h.Epochs, Rows: h.Rows, Mistakes: h.Mistakes, HeldOutRows: h.HeldOutRows, HeldOutMistakes: h.HeldOutMistakes,
	}
	for _, w := range m.snapshots {
		s.Snapshots = append(s.Snapshots, add(w))
	}
	return s, nil
}

func decode(s saved, info mlgo.Info, body *modelfile.Body) (*Model, error) {
	if k := len(info.Classes); s.Neurons != k && (s.Neurons != 1 || k != 2) || !(s.Scale > 0) || len(s.Snapshots) > len(s.Mistakes) {
		return nil, errors.New("the perceptron's parts do not fit each other")
	}
	m := &Model{info: info, scale: s.Scale, history: mlgo.History{
		Mistakes: s.Mistakes, Rows: s.Rows, HeldOutMistakes: s.HeldOutMistakes, HeldOutRows: s.HeldOutRows, Epochs: s.Epochs, Stop: info.Stop,
	}}
	inputs := info.Columns + 1
	for k, at := range append([]modelfile.Array{s.Weights}, s.Snapshots...) {
		values := body.Get(at, s.Neurons*inputs)
		if err := body.Err(); err != nil {
			return nil, err
		}
		w := newWeights(s.Neurons, info.Columns)
		for i, v := range values {
			*w.at(i/inputs, i%inputs) = v
		}
		if k == 0 {
			m.w = w
		} else {
			m.snapshots = append(m.snapshots, w)
		}
	}
	return m, nil
}
