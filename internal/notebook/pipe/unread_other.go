//go:build !linux

package pipe

import (
	"os"
	"strings"
)

// A receipt that is larger than the FIFO and the kernel's buffer together
// cannot be written until the kernel reads on.
var receiptAddress = strings.Repeat("r", 72<<10)

func unread(*os.File) int { return 0 }
