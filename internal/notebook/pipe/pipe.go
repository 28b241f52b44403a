package pipe

import (
	"fmt"
	"math/rand/v2"
	"os"
	"sync"
	"time"
)

// patience is how long the kernel may leave the pipe unread. It stops reading,
// without a word, after a message that it cannot decode.
var patience = 30 * time.Second

// A Pipe is safe for concurrent use. It is never closed, since the kernel would
// stop reading for gonbui too.
type Pipe struct {
	mu          sync.Mutex
	file        *os.File
	first, free int // Type numbers.
	err         error
}

// Open connects to the FIFO.
func Open(path string) (*Pipe, error) {
	file, err := os.OpenFile(path, os.O_RDWR, 0) // Opening to write alone could block.
	if err != nil {
		return nil, fmt.Errorf("cannot reach the notebook: %w", err)
	}
	first := 1<<20 + rand.IntN(1<<30)
	p := &Pipe{file: file, first: first, free: first + 2}
	return p, p.write(defineMessage(first))
}

// Send returns once the kernel has published the message, so the program may
// exit at any time after.
func (p *Pipe) Send(m Message) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	time.Sleep(time.Millisecond) // Lets earlier standard output arrive first.
	// The kernel reads on only after publishing, so a definition of an unused
	// type serves as a receipt.
	p.free++
	for _, part := range []wire{encodeMessage(p.first, m), defineMap(p.free, receiptName)} {
		if p.err == nil {
			p.err = p.write(part)
		}
	}
	return p.err
}

// write returns once the kernel has taken the bytes.
func (p *Pipe) write(w wire) error {
	deadline := time.Now().Add(patience)
	_ = p.file.SetWriteDeadline(deadline) // Not every system has deadlines for a FIFO.
	_, err := p.file.Write(w)
	for err == nil && unread(p.file) > 0 {
		if time.Sleep(100 * time.Microsecond); time.Now().After(deadline) {
			err = os.ErrDeadlineExceeded
		}
	}
	if err != nil {
		return fmt.Errorf("the notebook no longer takes displays from this cell, so run it again: %w", err)
	}
	return nil
}
