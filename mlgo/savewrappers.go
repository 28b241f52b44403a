package mlgo

import (
	"errors"
	"fmt"

	"github.com/gonbml/gonb-ml/internal/files/modelfile"
)

// This file stores the models that wrap another one: see docs/models.md.

func init() {
	modelfile.Register("pipeline", encodePipeline, decodePipeline)
	modelfile.Register("calibrated", encodeCalibrated, decodeCalibrated)
	modelfile.Register("thresholded", encodeThresholded, decodeThresholded)
}

type savedPipeline struct {
	Steps []savedStep `json:"steps"`
	Model header      `json:"model"`
}

type savedStep struct {
	Kind string `json:"kind"`
	savedColumns
	Fill    modelfile.Array `json:"fill,omitzero"`
	Shift   modelfile.Array `json:"shift,omitzero"`
	Divisor modelfile.Array `json:"divisor,omitzero"`
	Codes   [][]int         `json:"codes,omitempty"`
}

func encodePipeline(p *Pipeline, body *modelfile.Body) (s savedPipeline, err error) {
	for _, step := range p.Steps() {
		saved, err := encodeStep(step, body)
		if err == nil {
			_, err = saved.step(body) // A step may have been put together by hand.
		}
		if err != nil {
			return s, err
		}
		s.Steps = append(s.Steps, saved)
	}
	s.Model, err = headerOf(p.Model, body)
	return s, err
}

func decodePipeline(s savedPipeline, info Info, body *modelfile.Body) (*Pipeline, error) {
	var steps []Step
	for _, saved := range s.Steps {
		step, err := saved.step(body)
		if err != nil {
			return nil, err
		}
		steps = append(steps, step)
	}
	m, err := s.Model.model(body)
	if err != nil {
		return nil, err
	}
	return newPipeline(info.Schema, steps, m), nil
}

func encodeStep(step Step, body *modelfile.Body) (savedStep, error) {
	switch step := step.(type) {
	case *Imputer:
		columns := savedColumns{Columns: len(step.Fill), Features: step.Features}
		return savedStep{Kind: "impute", savedColumns: columns, Fill: body.Add(step.Fill)}, nil
	case *Scaler:
		s := savedStep{Kind: "scale", savedColumns: savedColumns{Columns: len(step.Shift), Features: step.Features}}
		s.Shift = body.Add(step.Shift)
		s.Divisor = body.Add(step.Divisor)
		return s, nil
	case *encoder:
		return savedStep{Kind: "one-hot", savedColumns: columnsOf(step.input), Codes: step.codes}, nil
	}
	return savedStep{}, fmt.Errorf("only the library's own steps can be saved, not %T", step)
}

func (s savedStep) step(body *modelfile.Body) (Step, error) {
	if err := s.validate(); err != nil {
		return nil, err
	}
	switch s.Kind {
	case "impute":
		imputer := &Imputer{Fill: body.Get(s.Fill, s.Columns), Features: s.Features}
		return imputer, body.Err()
	case "scale":
		scaler := &Scaler{Features: s.Features}
		scaler.Shift = body.Get(s.Shift, s.Columns)
		scaler.Divisor = body.Get(s.Divisor, s.Columns)
		return scaler, body.Err()
	case "one-hot":
		e := &encoder{input: s.schema(), codes: s.Codes}
		return e, e.validate()
	}
	return nil, fmt.Errorf("it has a step of the unknown kind %q", s.Kind)
}

type savedCalibration struct {
	Slopes     modelfile.Array `json:"slopes"`
	Intercepts modelfile.Array `json:"intercepts"`
	Model      header          `json:"model"`
}

func encodeCalibrated(c *CalibratedModel, body *modelfile.Body) (s savedCalibration, err error) {
	var slopes, intercepts []float64
	for _, curve := range c.sigmoids {
		slopes = append(slopes, curve.slope)
		intercepts = append(intercepts, curve.intercept)
	}
	s.Slopes = body.Add(slopes)
	s.Intercepts = body.Add(intercepts)
	s.Model, err = headerOf(c.model, body)
	return s, err
}

func decodeCalibrated(s savedCalibration, _ Info, body *modelfile.Body) (*CalibratedModel, error) {
	m, err := s.Model.model(body)
	if err != nil {
		return nil, err
	}
	c := &CalibratedModel{model: m, contests: contestsOf(m)}
	slopes := body.Get(s.Slopes, len(c.contests))
	intercepts := body.Get(s.Intercepts, len(c.contests))
	if err := body.Err(); err != nil {
		return nil, err
	}
	for i := range slopes {
		c.sigmoids = append(c.sigmoids, sigmoid{slope: slopes[i], intercept: intercepts[i]})
	}
	return c, nil
}

type savedThreshold struct {
	Threshold *float64 `json:"threshold"`
	Model     header   `json:"model"`
}

func encodeThresholded(t *ThresholdedModel, body *modelfile.Body) (savedThreshold, error) {
	inner, err := headerOf(t.model, body)
	return savedThreshold{Threshold: &t.threshold, Model: inner}, err
}

func decodeThresholded(s savedThreshold, _ Info, body *modelfile.Body) (*ThresholdedModel, error) {
	if s.Threshold == nil {
		return nil, errors.New("its threshold is missing")
	}
	m, err := s.Model.model(body)
	if err != nil {
		return nil, err
	}
	return WithThreshold(m, *s.Threshold)
}
