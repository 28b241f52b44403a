package datasets

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/gonbml/gonb-ml/internal/files/formats"
	"github.com/gonbml/gonb-ml/mlgo"
)

// noteLookalikes points out classes that may be one class, typed in two ways.
// They stay apart, since "a" and "A" can be meant.
func (l *loader) noteLookalikes(classes []mlgo.Label) {
	seen := map[string]mlgo.Label{}
	for _, class := range classes {
		key := skeleton(string(class))
		if other, alike := seen[key]; alike {
			l.note("Warning: the labels %s and %s look alike, but count as two classes. If they are one, spell them alike in the file.",
				formats.Quote(string(other)), formats.Quote(string(class)))
			return
		}
		seen[key] = class
	}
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
