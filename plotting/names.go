package plotting

import (
	"fmt"
	"slices"

	"github.com/gonbml/gonb-ml/mlgo"
)

// shortened returns s on one line of at most limit characters.
func shortened(s string, limit int) string {
	runes := []rune(printable(s))
	if len(runes) <= limit {
		return string(runes)
	}
	return string(runes[:limit-1]) + "…"
}

// shortNames shortens names to about limit characters, so that they can still be
// told apart. It cuts their ends, or else their middles, or else the beginning
// that they share. If none of that works, it numbers them.
func shortNames[T ~string](names []T, limit int) []string {
	full := make([][]rune, len(names))
	for i, name := range names {
		full[i] = []rune(printable(string(name)))
	}
	cutEnd := func(name []rune) string {
		return shortened(string(name), limit)
	}
	cutMiddle := func(name []rune) string {
		head := limit / 3
		tail := limit - head - 1
		return string(name[:head]) + "…" + string(name[len(name)-tail:])
	}
	shared := sharedBeginning(full)
	cutBeginning := func(name []rune) string {
		return shortened("…"+string(name[shared:]), limit)
	}

	short := make([]string, len(names))
	for _, cut := range []func([]rune) string{cutEnd, cutMiddle, cutBeginning} {
		for i, name := range full {
			short[i] = string(name)
			if len(name) > limit {
				short[i] = cut(name)
			}
		}
		if countDistinct(short) == countDistinct(names) {
			return short
		}
	}
	for i, name := range full {
		short[i] = fmt.Sprintf("%d: %s", i+1, cutEnd(name))
	}
	return short
}

// sharedBeginning counts the characters with which all the names begin.
func sharedBeginning(names [][]rune) int {
	if len(names) == 0 {
		return 0
	}
	shared := names[0]
	for _, name := range names {
		n := 0
		for n < len(shared) && n < len(name) && shared[n] == name[n] {
			n++
		}
		shared = shared[:n]
	}
	return len(shared)
}

func countDistinct[T ~string](names []T) int {
	return len(slices.Compact(slices.Sorted(slices.Values(names))))
}

// number writes a number as tables do.
func number(v float64) string { return mlgo.FormatNumber(v) }
