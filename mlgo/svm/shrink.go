package svm

import (
	"context"
	"slices"

	"github.com/gonbml/gonb-ml/internal/compute/vec"
)

// A view is the part of a pair that the solver is still looking at. Its
// slices are indexed alike, and padded with places that can neither rise nor fall.
type view struct {
	active []int // The pair's number for each place. Not padded.
	f      []float64
	diag   []float64
	state  []vec.State

	top             int     // The place with the highest residual that may rise,
	highest, lowest float64 // that residual, and the lowest that may fall.

	// While rows are set aside: the coefficients and all residuals from just
	// before, and kernel rows cut down to the active places.
	baseBeta, baseF []float64
	short           cache

	zeros []float32
}

func (s *solver) shrunk() bool { return len(s.active) < len(s.beta) }

// start views the whole pair with all coefficients at 0.
func (s *solver) start() {
	f := make([]float64, s.rows.width)
	for t := range s.beta {
		f[t] = float64(1 - 2*s.rows.side(t))
	}
	s.zeros = make([]float32, len(f))
	s.viewAll(f)
}

func (s *solver) viewAll(f []float64) {
	s.active, s.f, s.diag, s.state = s.active[:0], f, s.diag[:0], s.state[:0]
	for t := range s.beta {
		s.active = append(s.active, t)
		s.diag = append(s.diag, s.rows.src.diag[s.rows.global(t)])
		s.state = append(s.state, s.stateOf(t))
	}
	s.cut(len(s.beta))
}

// cut keeps the first n places, pads them, and finds the extremes.
func (s *solver) cut(n int) {
	s.active, s.f, s.diag, s.state = s.active[:n], s.f[:n], s.diag[:n], s.state[:n]
	for len(s.f)%vec.Lanes != 0 {
		s.f, s.diag, s.state = append(s.f, 0), append(s.diag, 0), append(s.state, vec.NoRise|vec.NoFall)
	}
	s.top, s.highest, s.lowest = vec.Step(s.f, s.state, s.zeros, s.zeros, 0)
}

// shrink sets aside the coefficients that are pressed against a bound so hard
// that no step could choose them now, if they are many.
func (s *solver) shrink() {
	stays := func(a int) bool {
		settled := s.state[a] == vec.NoRise && s.f[a] > s.highest || s.state[a] == vec.NoFall && s.f[a] < s.lowest
		return !settled
	}
	n := 0
	for a := range s.active {
		if stays(a) {
			n++
		}
	}
	if n > len(s.active)*2/3 {
		return
	}
	if !s.shrunk() {
		s.baseBeta, s.baseF = slices.Clone(s.beta), slices.Clone(s.f)
	}
	n = 0
	for a := range s.active {
		if stays(a) {
			s.active[n], s.f[n], s.diag[n], s.state[n] = s.active[a], s.f[a], s.diag[a], s.state[a]
			n++
		}
	}
	s.cut(n)
	s.short.reset(n, len(s.f), s.budget/4)
}

// restore views the whole pair again, after bringing all residuals up to date
// with the coefficients that have moved since the first rows were set aside.
func (s *solver) restore(ctx context.Context) error {
	var moved []int
	for t := range s.beta {
		if s.beta[t] != s.baseBeta[t] {
			moved = append(moved, t)
		}
	}
	ignored := make([]vec.State, len(s.baseF))
	for part := range slices.Chunk(moved, s.rows.batch()) {
		missing := slices.DeleteFunc(slices.Clone(part), func(t int) bool { return s.rows.get(t) != nil })
		if err := s.rows.fetch(ctx, missing); err != nil {
			return err
		}
		for _, t := range part {
			vec.Step(s.baseF, ignored, s.rows.peek(t), s.zeros, s.beta[t]-s.baseBeta[t])
		}
	}
	s.viewAll(s.baseF)
	return nil
}

// row returns the kernel between place a and all the active places. It stays
// valid through one more call.
func (s *solver) row(ctx context.Context, a int) ([]float32, error) {
	if s.shrunk() {
		if short := s.short.get(a); short != nil {
			return short, nil
		}
	}
	t := s.active[a]
	if s.rows.get(t) == nil {
		if err := s.rows.fetch(ctx, append(s.likely(a, s.rows.batch()-1), t)); err != nil {
			return nil, err
		}
	}
	whole := s.rows.peek(t)
	if !s.shrunk() {
		return whole, nil
	}
	short := s.short.put(a)
	for b, u := range s.active {
		short[b] = whole[u]
	}
	return short, nil
}

// likely guesses up to n rows, other than that of place skip and those in the
// caches, that will be needed soon: the ones furthest on the wrong side of the
// middle residual. The guess decides what is computed when, never which steps
// are taken.
func (s *solver) likely(skip, n int) []int {
	if n == 0 {
		return nil
	}
	rows, needs := make([]int, 0, n+1), make([]float64, 0, n+1)
	middle := (s.highest + s.lowest) / 2
	least := s.lowest - middle
	for a, t := range s.active {
		need := s.f[a] - middle
		if s.state[a] == vec.NoRise || s.state[a] == 0 && need < 0 {
			need = -need
		}
		if need <= least || a == skip || s.rows.slotOf[t] != 0 || s.shrunk() && s.short.slotOf[a] != 0 {
			continue
		}
		at := len(needs)
		for at > 0 && needs[at-1] < need {
			at--
		}
		rows, needs = slices.Insert(rows, at, t), slices.Insert(needs, at, need)
		if len(rows) >= n {
			rows, needs, least = rows[:n], needs[:n], needs[n-1]
		}
	}
	// Rows on the right side are worth only the rest of a tile.
	wanted := len(needs)
	for wanted > 0 && needs[wanted-1] < 0 {
		wanted--
	}
	return rows[:min(len(rows), vec.RoundUp(wanted+1, vec.TileRows)-1)]
}
