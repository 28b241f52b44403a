package plotting

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/image/font/sfnt"
)

// chosenFont is the font that the user named, or nil.
var chosenFont atomic.Pointer[sfnt.Font]

// UseFont names a .ttf, .otf or .ttc file for the characters that the built-in
// font lacks, such as Chinese. It holds for all figures drawn afterwards. The
// default is the file that $MLGO_FONT names, or else an installed font that has
// the character.
func UseFont(path string) error {
	file, err := os.ReadFile(path)
	if err != nil {
		return fmt.Errorf("cannot use the font: %w", err)
	}
	collection, err := sfnt.ParseCollection(file)
	if err != nil {
		return fmt.Errorf("cannot use the font %s: %w", path, err)
	}
	face, err := collection.Font(0)
	if err != nil {
		return fmt.Errorf("cannot use the font %s: %w", path, err)
	}
	chosenFont.Store(face)
	return nil
}

var fontFromEnvironment = sync.OnceValue(func() error {
	if path := os.Getenv("MLGO_FONT"); path != "" && chosenFont.Load() == nil {
		return UseFont(path)
	}
	return nil
})

// installed remembers what searches of the installed fonts have found.
var installed struct {
	sync.Mutex
	fonts []*sfnt.Font
	// lacking holds the blocks of 4,096 characters in which a search has failed.
	// Without it, every character of a script that has no font would open every file.
	lacking []rune
}

// fallbackFont returns a font for a character that the built-in font lacks, or
// nil. No font file is opened until a figure has such a character.
func fallbackFont(r rune) *sfnt.Font {
	_ = fontFromEnvironment() // Drawing reports the error.
	if chosen := chosenFont.Load(); chosen != nil && hasOutline(chosen, r) {
		return chosen
	}
	installed.Lock()
	defer installed.Unlock()
	for _, face := range installed.fonts {
		if hasOutline(face, r) {
			return face
		}
	}
	block := r / 4096
	if slices.Contains(installed.lacking, block) {
		return nil
	}
	for _, path := range fontFiles() {
		if face := openIfItHas(path, r); face != nil {
			installed.fonts = append(installed.fonts, face)
			return face
		}
	}
	installed.lacking = append(installed.lacking, block)
	return nil
}

// hasOutline is false for a character that the font lacks, or has only as a bitmap.
func hasOutline(face *sfnt.Font, r rune) bool {
	index, err := face.GlyphIndex(nil, r)
	if err != nil || index == 0 {
		return false
	}
	_, err = face.LoadGlyph(nil, index, glyphSize, nil)
	return err == nil
}

// openIfItHas returns the first font in a file if that has r, and otherwise nil.
// The file then stays open, so that only the glyphs in use are read of its many megabytes.
func openIfItHas(path string, r rune) *sfnt.Font {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	if collection, err := sfnt.ParseCollectionReaderAt(file); err == nil {
		if face, err := collection.Font(0); err == nil && hasOutline(face, r) {
			return face
		}
	}
	_ = file.Close() // It was only read.
	return nil
}

// preferredFonts are how the file names of plain sans-serif fonts for Chinese,
// Japanese and Korean begin, on Linux, macOS and Windows.
var preferredFonts = []string{
	"notosanscjk-regular", "notosanscjksc-regular", "sourcehansans-regular", "wqy-", "droidsansfallback",
	"pingfang", "hiragino sans gb", "arial unicode",
	"msyh.", "malgun.",
}

// fontFiles lists the installed fonts, with the preferred ones first.
var fontFiles = sync.OnceValue(func() []string {
	var paths []string
	for _, folder := range fontFolders() {
		// A folder that is missing or unreadable has no fonts to offer.
		_ = filepath.WalkDir(folder, func(path string, _ fs.DirEntry, _ error) error {
			switch strings.ToLower(filepath.Ext(path)) {
			case ".ttf", ".otf", ".ttc":
				paths = append(paths, path)
			}
			return nil
		})
	}
	rank := func(path string) int {
		name := strings.ToLower(filepath.Base(path))
		for i, prefix := range preferredFonts {
			if strings.HasPrefix(name, prefix) {
				return i
			}
		}
		if strings.Contains(name, "bold") {
			return len(preferredFonts) + 1
		}
		return len(preferredFonts)
	}
	slices.SortStableFunc(paths, func(a, b string) int { return rank(a) - rank(b) })
	return paths
})

func fontFolders() []string {
	home := os.Getenv("HOME")
	switch runtime.GOOS {
	case "js":
		return nil
	case "darwin":
		return []string{"/System/Library/Fonts", "/Library/Fonts", filepath.Join(home, "Library", "Fonts")}
	case "windows":
		return []string{
			filepath.Join(os.Getenv("WINDIR"), "Fonts"),
			filepath.Join(os.Getenv("LOCALAPPDATA"), "Microsoft", "Windows", "Fonts"),
		}
	}
	userData := cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share"))
	systemData := cmp.Or(os.Getenv("XDG_DATA_DIRS"), "/usr/local/share:/usr/share")
	folders := []string{filepath.Join(home, ".fonts"), filepath.Join(userData, "fonts")}
	for _, data := range filepath.SplitList(systemData) {
		folders = append(folders, filepath.Join(data, "fonts"))
	}
	return folders
}

var missingGlyph sync.Once

func warnOfMissing(r rune) {
	missingGlyph.Do(func() {
		fmt.Fprintf(os.Stderr, "Warning: no font was found for %q, so it is drawn as a box. "+
			"Install one that has it, such as Noto Sans CJK, "+
			"or name its file with plotting.UseFont or in the environment variable MLGO_FONT.\n", r)
	})
}
