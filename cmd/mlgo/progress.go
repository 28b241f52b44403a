package main

import (
	"context"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/gonbml/gonb-ml/mlgo"
)

// newBar returns a bar on standard error, which is silent unless that is a terminal.
// Its errors are of no consequence.
func newBar(steps int, task string) *progressbar.ProgressBar {
	return progressbar.NewOptions(steps, progressbar.OptionSetDescription(task), progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionSetVisibility(term.IsTerminal(int(os.Stderr.Fd()))), progressbar.OptionSetWidth(20),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
}

// withBar shows the progress of tasks that take a while.
func withBar(ctx context.Context) context.Context {
	const steps = 1000
	var bar *progressbar.ProgressBar
	var due time.Time
	return mlgo.WithProgress(ctx, func(task string, fraction float64) {
		switch {
		case fraction == 1:
			if bar != nil {
				_ = bar.Finish()
			}
			bar, due = nil, time.Time{}
		case due.IsZero():
			due = time.Now().Add(300 * time.Millisecond)
		case time.Now().After(due):
			if bar == nil {
				bar = newBar(steps, task)
			}
			_ = bar.Set(min(steps-1, int(fraction*steps)))
		}
	})
}
