//go:build !linux

package vec

func useHugePages([]byte) {}
