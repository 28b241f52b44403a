package svm

import (
	"slices"

	"github.com/gonbml/gonb-ml/internal/compute/vec"
)

// A cache keeps the kernel rows that were used last. Its memory is taken as
// needed, and serves again after a reset.
type cache struct {
	width    int
	capacity int
	slotOf   []int32 // By row: its slot plus one, or 0.
	slots    []slot
	clock    int

	chunks [][]float32
	chunk  int // The first chunk not yet carved into slots.
	spare  []float32
}

type slot struct {
	values   []float32
	row      int
	lastUsed int
}

// reset empties the cache, for rows numbered below n that hold width values.
// However small the budget in bytes, the two rows of a step fit.
func (c *cache) reset(n, width, budget int) {
	c.width, c.capacity = width, max(2, min(n, budget/(4*width)))
	c.slotOf = slices.Grow(c.slotOf[:0], n)[:n]
	clear(c.slotOf)
	c.slots, c.chunk, c.spare = c.slots[:0], 0, nil
}

// peek returns a row, or nil, without counting that as a use.
func (c *cache) peek(row int) []float32 {
	if s := c.slotOf[row]; s > 0 {
		return c.slots[s-1].values
	}
	return nil
}

// get returns a row, or nil.
func (c *cache) get(row int) []float32 {
	s := c.slotOf[row]
	if s == 0 {
		return nil
	}
	c.clock++
	c.slots[s-1].lastUsed = c.clock
	return c.slots[s-1].values
}

// put returns the memory for a row that is not in the cache, to be filled.
func (c *cache) put(row int) []float32 {
	s := len(c.slots)
	if s < c.capacity {
		c.slots = append(c.slots, slot{values: c.carve()})
	} else {
		s = 0 // The search costs less than the row will.
		for i := range c.slots {
			if c.slots[i].lastUsed < c.slots[s].lastUsed {
				s = i
			}
		}
		c.slotOf[c.slots[s].row] = 0
	}
	c.slots[s].row, c.slotOf[row] = row, int32(s+1)
	return c.get(row)
}

func (c *cache) carve() []float32 {
	if len(c.spare) < c.width {
		if c.chunk == len(c.chunks) {
			c.chunks = append(c.chunks, nil)
		}
		if len(c.chunks[c.chunk]) < c.width {
			rows := min(c.capacity-len(c.slots), 1+1<<min(18+c.chunk, 22)/c.width)
			c.chunks[c.chunk] = vec.Make[float32](rows * c.width)
		}
		c.spare = c.chunks[c.chunk]
		c.chunk++
	}
	values := c.spare[:c.width:c.width]
	c.spare = c.spare[c.width:]
	return values
}
