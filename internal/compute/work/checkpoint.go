package work

import (
	"context"
	"runtime"
)

// Checkpoint returns ctx.Err(). A long loop calls it every few milliseconds.
//
// In a browser a goroutine runs until it gives way. So there Checkpoint first
// gives way, to the goroutines that report progress or cancel ctx.
func Checkpoint(ctx context.Context) error {
	if runtime.GOOS == "js" {
		runtime.Gosched()
	}
	return ctx.Err()
}
