package formats

import (
	"errors"
	"fmt"
	"io"
	"strings"
)

// ErrLimit is wrapped by every error that a higher MaxValues would lift.
var ErrLimit = errors.New("raise MaxValues (--max-values) if there is the memory, at 8 bytes a value")

// unverified is the most values that are allocated on a file's word alone.
const unverified = 4 << 20

// MaxBytes is the most that a file may unpack to: generous for numbers as text.
func (o Options) MaxBytes() int64 { return 1<<20 + 32*min(int64(o.MaxValues), 1<<50) }

// maxLine is the most bytes in a line of text, or in all the text of an array.
func (o Options) maxLine() int { return max(1<<20, o.MaxValues/16) }

// maxColumns is the most features. Everything made per column costs memory too.
func (o Options) maxColumns() int { return max(1<<16, o.MaxValues/500) }

// Fits reports a matrix that is over the limit.
func (o Options) Fits(rows, columns float64) error {
	if rows*columns > float64(o.MaxValues) {
		return fmt.Errorf("%.0f×%.0f values are over the limit of %d: %w", rows, columns, o.MaxValues, ErrLimit)
	}
	if columns > float64(o.maxColumns()) {
		return fmt.Errorf("%.0f columns are over the limit of %d: %w", columns, o.maxColumns(), ErrLimit)
	}
	return nil
}

// capped is a reader that fails once it has given all it may.
type capped struct {
	r    io.Reader
	left int64
	o    Options
}

func (c *capped) Read(p []byte) (int, error) {
	if c.left <= 0 {
		return 0, fmt.Errorf("it unpacks to more than the limit of %d bytes: %w", c.o.MaxBytes(), ErrLimit)
	}
	n, err := c.r.Read(p)
	c.left -= int64(n)
	return n, err
}

// damaged explains an error from reading a place in a file. It passes nil through.
func damaged(place string, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, ErrLimit):
		return fmt.Errorf("%s: %w", place, err)
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("it is cut short %s", place)
	}
	return fmt.Errorf("it is damaged %s: %w", place, err)
}

// List quotes up to twelve names for a message.
func List(names []string) string {
	const limit = 12
	var quoted []string
	for _, name := range names[:min(len(names), limit)] {
		quoted = append(quoted, Quote(name))
	}
	if len(names) > limit {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(names)-limit))
	}
	return strings.Join(quoted, ", ")
}

// Quote quotes a piece of a file for a message, shortened if it is long.
func Quote(text string) string {
	if len(text) > 60 {
		return fmt.Sprintf("%q…", strings.ToValidUTF8(text[:60], ""))
	}
	return fmt.Sprintf("%q", text)
}
