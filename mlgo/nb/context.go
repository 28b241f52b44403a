package nb

import (
	"context"
	"fmt"
	"html"
	"os"
	"os/signal"
	"runtime/debug"
	"sync"
	"time"

	"github.com/gonbml/gonb-ml/internal/notebook/pipe"
	"github.com/gonbml/gonb-ml/mlgo"
)

// Context returns the context to give to Fit, to searches and to MNIST. Work
// that takes over half a second shows a progress bar with the time left, which
// goes away at the end.
//
// An interrupt cancels it. In a notebook, a cell that has not ended 0.8 seconds
// later is ended.
func Context() context.Context { return cellContext() }

var cellContext = sync.OnceValue(func() context.Context {
	// The set-up cell sets this to speed up Go's build. The cell inherits it,
	// and with large data would take nine times the memory.
	if inNotebook() && os.Getenv("GOGC") == "800" {
		debug.SetGCPercent(100)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	context.AfterFunc(ctx, func() {
		stop() // A second interrupt ends any program.
		if inNotebook() {
			time.Sleep(800 * time.Millisecond)
			fmt.Fprintln(os.Stderr, "Interrupted.")
			os.Exit(1)
		}
	})
	return mlgo.WithProgress(ctx, bar.report)
})

// The bar belongs to one task at a time: the first to report.
var bar progressBar

type progressBar struct {
	mu           sync.Mutex
	task, id     string // The ID is empty until the bar is shown.
	started, due time.Time
}

func (b *progressBar) report(task string, fraction float64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	now := time.Now()
	if b.task == "" {
		b.task, b.id, b.started, b.due = task, "", now, now.Add(500*time.Millisecond)
	}
	switch {
	case task != b.task:
	case fraction >= 1:
		if b.task = ""; b.id != "" {
			b.show(task, 1, "")
		}
	case now.After(b.due):
		if b.id == "" {
			b.id = newID()
		}
		text := fmt.Sprintf("%s: %.0f%%", task, 100*fraction)
		if fraction > 0 {
			left := time.Duration(float64(now.Sub(b.started)) * (1 - fraction) / fraction)
			text += fmt.Sprintf(", about %v left", max(time.Second, left.Round(time.Second)))
		}
		b.show(task, fraction, text)
		b.due = time.Now().Add(250 * time.Millisecond)
	}
}

// show draws the bar, or clears it for an empty text. A bar that cannot be
// drawn is no reason to stop the work.
func (b *progressBar) show(task string, fraction float64, text string) {
	switch info, err := os.Stderr.Stat(); {
	case inBatch():
		_ = send(pipe.Message{Data: map[string]any{pipe.ProgressType: fmt.Sprint(fraction, " ", task)}})
	case inNotebook() && text == "":
		_ = display(view{}, b.id)
	case inNotebook():
		_ = display(view{text: text, html: fmt.Sprintf(`<progress max="100" value="%.0f"></progress> %s`, 100*fraction, html.EscapeString(text))}, b.id)
	case err == nil && info.Mode()&os.ModeCharDevice != 0:
		fmt.Fprintf(os.Stderr, "\r%-70s\r", text)
	}
}
