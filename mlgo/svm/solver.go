package svm

import (
	"context"
	"errors"
	"math"

	"github.com/gonbml/gonb-ml/internal/compute/vec"
)

var errOverflow = errors.New("training keeps kernel values in float32, which ends at 3.4e38: scale the features, or lower the degree")

// A solver works through one pair at a time.
//
// Its variables are β = y·α, so that each lies in [0, C] or in [−C, 0] and
// they sum to 0. The residual of row t is f[t] = y[t] − Σ β[s]·k(s, t). At the
// optimum, no β that may rise has a higher residual than one that may fall.
// Each step raises the β with the highest residual, and lowers another as much.
type solver struct {
	tolerance     float64
	maxIterations int
	budget        int // Bytes for its two caches.
	meter         *meter
	share         float64 // Of the whole fit, for one pair.

	rows pairRows
	beta []float64
	view
}

func (s *solver) bounds(t int) (lo, hi float64) {
	if s.rows.side(t) == 0 {
		return 0, s.rows.limit[0]
	}
	return -s.rows.limit[1], 0
}

func (s *solver) stateOf(t int) (state vec.State) {
	lo, hi := s.bounds(t)
	if s.beta[t] >= hi {
		state |= vec.NoRise
	}
	if s.beta[t] <= lo {
		state |= vec.NoFall
	}
	return state
}

// solve returns the machine so far, even with an error.
func (s *solver) solve(ctx context.Context, p pair) (m machine, err error) {
	s.rows.reset(p, s.budget-s.budget/4)
	s.beta = make([]float64, p.len())
	s.start()
	m.iterations, m.capped, err = s.optimise(ctx)
	for t, b := range s.beta {
		if b != 0 {
			m.rows, m.coefs = append(m.rows, p.global(t)), append(m.coefs, b)
		}
	}
	m.intercept = s.intercept()
	for _, f := range s.f[:len(s.active)] {
		if err == nil && !(math.Abs(f) <= math.MaxFloat64) {
			err = errOverflow
		}
	}
	return m, err
}

func (s *solver) optimise(ctx context.Context) (iterations int, capped bool, err error) {
	n := len(s.beta)
	shrinkEvery, restoreEvery := min(n, 1000), 100*n
	shrinkAt, restoreAt := shrinkEvery, restoreEvery
	nearlyDone := false
	reported := 0.0
	defer func() { s.meter.add(s.share * (1 - reported)) }()
	for {
		gap := s.highest - s.lowest
		done := !(gap >= s.tolerance) || math.IsInf(gap, 0)
		capped = !done && iterations >= s.maxIterations
		if iterations%64 == 0 {
			if err := ctx.Err(); err != nil {
				return iterations, false, err
			}
			// The gap starts at 2, and its logarithm falls roughly evenly.
			if now := min(1, math.Log(gap/2)/math.Log(s.tolerance/2)); now > reported {
				s.meter.add(s.share * (now - reported))
				reported = now
			}
		}
		// Rows set aside may have been so wrongly. Look at them again before
		// finishing, once when close, and now and then in a long run.
		near := !nearlyDone && gap <= 10*s.tolerance
		nearlyDone = nearlyDone || near
		if s.shrunk() && (done || capped || near || iterations >= restoreAt) {
			if err := s.restore(ctx); err != nil {
				return iterations, false, err
			}
			shrinkAt, restoreAt = iterations+1, iterations+restoreEvery
			continue
		}
		if done || capped {
			return iterations, capped, nil
		}
		if iterations >= shrinkAt {
			s.shrink()
			shrinkAt = iterations + shrinkEvery
		}
		if err := s.step(ctx); err != nil {
			return iterations, false, err
		}
		iterations++
	}
}

// step moves the best two coefficients to their joint optimum.
func (s *solver) step(ctx context.Context) error {
	i := s.top
	ki, err := s.row(ctx, i)
	if err != nil {
		return err
	}
	j := vec.Pick(s.f, s.state, s.diag, ki, s.highest, s.diag[i])
	if j < 0 {
		return errOverflow
	}
	kj, err := s.row(ctx, j)
	if err != nil {
		return err
	}
	ti, tj := s.active[i], s.active[j]
	_, ceiling := s.bounds(ti)
	floor, _ := s.bounds(tj)
	up, down := ceiling-s.beta[ti], s.beta[tj]-floor
	delta := min((s.f[i]-s.f[j])/vec.Curvature(s.diag[i], s.diag[j], ki[j]), up, down)
	if s.beta[ti] += delta; delta == up {
		s.beta[ti] = ceiling // Exactly, whatever the rounding.
	}
	if s.beta[tj] -= delta; delta == down {
		s.beta[tj] = floor
	}
	s.state[i], s.state[j] = s.stateOf(ti), s.stateOf(tj)
	s.top, s.highest, s.lowest = vec.Step(s.f, s.state, ki, kj, delta)
	return nil
}

// intercept is the residual that the coefficients inside their bounds share.
// If there are none, it is the middle of the range that the others allow.
func (s *solver) intercept() float64 {
	sum, free := 0.0, 0
	for a := range s.active {
		if s.state[a] == 0 {
			sum += s.f[a]
			free++
		}
	}
	if free > 0 {
		return sum / float64(free)
	}
	if middle := (s.highest + s.lowest) / 2; math.Abs(middle) <= math.MaxFloat64 {
		return middle
	}
	return 0
}
