//go:build !linux

package big

func useHugePages([]byte) {}
