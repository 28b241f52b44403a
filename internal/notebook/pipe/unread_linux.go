package pipe

import (
	"os"
	"syscall" // Not x/sys/unix, which would add to every cell's build.
	"unsafe"
)

const receiptAddress = "#mlgo/receipt"

// unread returns the number of bytes in the FIFO.
func unread(f *os.File) int {
	var n int32
	if conn, err := f.SyscallConn(); err == nil {
		_ = conn.Control(func(fd uintptr) { // It cannot fail on an open FIFO.
			_, _, _ = syscall.Syscall(syscall.SYS_IOCTL, fd, syscall.TIOCINQ, uintptr(unsafe.Pointer(&n)))
		})
	}
	return int(n)
}
