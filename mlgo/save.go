package mlgo

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"unicode/utf8"

	"github.com/gonbml/gonb-ml/internal/files/disk"
	"github.com/gonbml/gonb-ml/internal/files/modelfile"
)

// savedModel is the header of a model file: see docs/models.md.
type savedModel struct {
	Kind      string          `json:"kind"`
	Name      string          `json:"name"`
	Columns   int             `json:"columns"`
	Features  []string        `json:"features"`
	LabelName string          `json:"target"`
	Classes   []Label         `json:"classes"`
	Stop      Stop            `json:"stop"`
	Advice    []savedAdvice   `json:"advice"`
	Steps     []savedStep     `json:"steps"`
	State     json.RawMessage `json:"state"`
}

type savedAdvice struct {
	Topic Topic  `json:"topic"`
	Text  string `json:"text"`
}

// savedStep is one Pipeline, without its model.
type savedStep struct {
	Fill    *modelfile.Array `json:"fill,omitempty"`
	Shift   *modelfile.Array `json:"shift,omitempty"`
	Divisor *modelfile.Array `json:"divisor,omitempty"`
}

// Save writes a model to a file, with its labels and, for a [Pipeline], its
// imputer and scaler. Except on Windows the write is atomic: if it fails, an
// older file of that name is left whole.
//
// A kernel that is a Go function cannot be saved.
func Save(path string, m Model) error {
	file, err := marshal(m)
	if err == nil {
		err = disk.WriteFile(path, file)
	}
	if err != nil {
		return fmt.Errorf("cannot save the model to %s: %w", path, err)
	}
	return nil
}

// Load reads a model that [Save] wrote, in this release or an earlier one. It
// predicts exactly as the saved one did. It is a *svm.Model, a
// *perceptron.Model or a [*Pipeline].
//
// As with image formats, the program must link the model's package: svm or
// perceptron. A notebook that uses nb has both.
func Load(path string) (Model, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot load the model: %w", err)
	}
	m, err := unmarshal(file)
	if err != nil {
		return nil, fmt.Errorf("cannot load the model from %s: %w", path, err)
	}
	return m, nil
}

func init() {
	modelfile.Marshal = func(m any) ([]byte, error) { return marshal(m.(Model)) }
	modelfile.Unmarshal = func(file []byte) (any, error) { return unmarshal(file) }
}

func marshal(m Model) (_ []byte, err error) {
	var s savedModel
	arrays := new(modelfile.Arrays)
	add := func(values []float64) *modelfile.Array { return new(arrays.Add(values)) }
	for p, ok := m.(*Pipeline); ok && p != nil; p, ok = m.(*Pipeline) {
		var step savedStep
		if p.Imputer != nil {
			step.Fill = add(p.Imputer.Fill)
		}
		if p.Scaler != nil {
			step.Shift, step.Divisor = add(p.Scaler.Shift), add(p.Scaler.Divisor)
		}
		s.Steps, m = append(s.Steps, step), p.Model
	}
	if isNil(m) {
		return nil, errors.New("the model is nil")
	}
	info := m.Info()
	s.Name, s.Stop = info.Name, info.Stop
	s.Columns, s.Features, s.LabelName, s.Classes = info.Columns, info.Features, info.LabelName, info.Classes
	for _, name := range slices.Concat(Labels(info.Features...), info.Classes) {
		if !utf8.ValidString(string(name)) { // JSON would change it.
			return nil, fmt.Errorf("the name %q is not UTF-8", name)
		}
	}
	for _, a := range info.Advice {
		s.Advice = append(s.Advice, savedAdvice(a))
	}
	if s.Kind, s.State, err = modelfile.Encode(m, arrays); err != nil {
		return nil, err
	}
	if _, err := s.model(arrays); err != nil { // Write nothing that would not load.
		return nil, err
	}
	return modelfile.Pack(s, arrays)
}

func unmarshal(file []byte) (Model, error) {
	var s savedModel
	arrays, err := modelfile.Unpack(file, &s)
	if err != nil {
		return nil, err
	}
	return s.model(arrays)
}

func (s savedModel) model(arrays *modelfile.Arrays) (Model, error) {
	if s.Columns < 1 || s.Columns > 1<<31-1 || len(s.Classes) < 2 || s.Features != nil && len(s.Features) != s.Columns {
		return nil, fmt.Errorf("no fitted model has %d features, %d feature names and %d classes", s.Columns, len(s.Features), len(s.Classes))
	}
	info := Info{Name: s.Name, Stop: s.Stop, Schema: Schema{Columns: s.Columns, Features: s.Features, LabelName: s.LabelName, Classes: s.Classes}}
	for _, a := range s.Advice {
		info.Advice = append(info.Advice, Advice(a))
	}
	decoded, err := modelfile.Decode(s.Kind, s.State, info, arrays)
	if err != nil {
		return nil, err
	}
	m := decoded.(Model)
	for _, step := range slices.Backward(s.Steps) {
		p := &Pipeline{Model: m}
		if step.Fill != nil {
			p.Imputer = &Imputer{Fill: arrays.Get(*step.Fill, s.Columns), Features: s.Features}
		}
		if step.Shift != nil && step.Divisor != nil {
			p.Scaler = &Scaler{Shift: arrays.Get(*step.Shift, s.Columns), Divisor: arrays.Get(*step.Divisor, s.Columns), Features: s.Features}
		}
		m = p
	}
	return m, arrays.Err()
}
