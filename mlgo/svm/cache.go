package svm

import "github.com/gonbml/gonb-ml/internal/compute/vec"

// A cache keeps the kernel rows that were used last. It takes its memory in
// chunks as needed, and uses them again after a reset.
type cache struct {
	width    int     // Values in a row.
	capacity int     // Rows.
	slotOf   []int32 // For each row, its slot plus one, or 0 if it is not here.
	slots    []slot
	clock    int

	chunks     [][]float32
	usedChunks int
	spare      []float32 // What is left of the last chunk used.
}

type slot struct {
	values   []float32
	row      int
	lastUsed int
}

// reset empties the cache, for rows numbered below n that hold width values.
// However few the bytes, the two rows of a step fit.
func (c *cache) reset(n, width, bytes int) {
	c.width = width
	c.capacity = max(2, min(n, bytes/(4*width)))
	c.slotOf = vec.Resize(c.slotOf, n)
	clear(c.slotOf)
	c.slots = c.slots[:0]
	c.usedChunks, c.spare = 0, nil
}

func (c *cache) has(row int) bool { return c.slotOf[row] != 0 }

// peek returns a row, or nil, without counting that as a use.
func (c *cache) peek(row int) []float32 {
	if !c.has(row) {
		return nil
	}
	return c.slots[c.slotOf[row]-1].values
}

// get returns a row, or nil.
func (c *cache) get(row int) []float32 {
	if !c.has(row) {
		return nil
	}
	s := &c.slots[c.slotOf[row]-1]
	c.clock++
	s.lastUsed = c.clock
	return s.values
}

// put returns the memory for a row that is not in the cache, to be filled.
func (c *cache) put(row int) []float32 {
	s := len(c.slots)
	if s < c.capacity {
		c.slots = append(c.slots, slot{values: c.allocate()})
	} else {
		s = c.leastRecentlyUsed()
		c.slotOf[c.slots[s].row] = 0
	}
	c.slots[s].row = row
	c.slotOf[row] = int32(s + 1)
	return c.get(row)
}

// leastRecentlyUsed searches all slots, which costs less than a row does.
func (c *cache) leastRecentlyUsed() int {
	oldest := 0
	for s := range c.slots {
		if c.slots[s].lastUsed < c.slots[oldest].lastUsed {
			oldest = s
		}
	}
	return oldest
}

// allocate returns the memory for one more slot.
func (c *cache) allocate() []float32 {
	if len(c.spare) < c.width {
		c.spare = c.nextChunk()
	}
	values := c.spare[:c.width:c.width]
	c.spare = c.spare[c.width:]
	return values
}

// nextChunk returns memory for one row or more. Chunks double from 1 MB to 16 MB.
func (c *cache) nextChunk() []float32 {
	next := c.usedChunks
	c.usedChunks++
	if next == len(c.chunks) {
		c.chunks = append(c.chunks, nil)
	}
	if len(c.chunks[next]) < c.width {
		values := 1 << min(18+next, 22)
		rows := min(c.capacity-len(c.slots), 1+values/c.width)
		c.chunks[next] = vec.Make[float32](rows * c.width)
	}
	return c.chunks[next]
}
