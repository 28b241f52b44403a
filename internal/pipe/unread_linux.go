package pipe

import (
	"os"

	"golang.org/x/sys/unix"
)

const receiptName = "Receipt"

// unread returns the number of bytes in the FIFO.
func unread(f *os.File) (n int) {
	if conn, err := f.SyscallConn(); err == nil {
		_ = conn.Control(func(fd uintptr) { n, _ = unix.IoctlGetInt(int(fd), unix.TIOCINQ) }) // It cannot fail on an open FIFO.
	}
	return n
}
