package datasets

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/gonbml/gonb-ml/internal/files/formats"
)

const spellAlike = "If they are one, spell them alike in the file"

// lookalikes finds two values that may be one, typed in two ways, and quotes
// them. They stay apart, since "a" and "A" can be meant.
func lookalikes[T ~string](values []T) (first, second string, found bool) {
	seen := map[string]T{}
	for _, value := range values {
		key := skeleton(string(value))
		if other, alike := seen[key]; alike {
			return formats.Quote(string(other)), formats.Quote(string(value)), true
		}
		seen[key] = value
	}
	return "", "", false
}

// skeleton drops letter case, character width, spacing, a closing full stop,
// and which accent a letter has, however that is encoded.
func skeleton(label string) string {
	const accented = '*'
	var kept []rune
	for _, r := range strings.TrimRight(strings.ToLower(width.Fold.String(label)), ".,;。") {
		switch {
		case unicode.IsSpace(r), unicode.Is(unicode.Cf, r):
		case r >= 0x300 && r <= 0x36f && len(kept) > 0: // A combining accent.
			kept[len(kept)-1] = accented
		case r > unicode.MaxASCII && unicode.Is(unicode.Latin, r):
			kept = append(kept, accented)
		default:
			kept = append(kept, r)
		}
	}
	return string(kept)
}
