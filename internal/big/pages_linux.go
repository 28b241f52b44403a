package big

import "golang.org/x/sys/unix"

func useHugePages(memory []byte) { _ = unix.Madvise(memory, unix.MADV_HUGEPAGE) } // Only a hint.
