package vec

import "syscall"

func useHugePages(memory []byte) { _ = syscall.Madvise(memory, syscall.MADV_HUGEPAGE) } // Only a hint.
