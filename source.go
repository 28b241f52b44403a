// Package gonbml carries the library's own source, for the mlgo command to
// write into a workspace and for nb.Memo to tell one version from another.
//
// The library starts at package mlgo.
package gonbml

import (
	"embed"
	"io/fs"
)

//go:embed go.mod go.sum LICENSE source.go plotting/*.go mlgo/*.go mlgo/*/*.go mlgo/datasets/data
//go:embed internal/*/*.go internal/vec/*.s internal/xlsx/tocsv/*.go
var source embed.FS

// Source returns the files that a program needs to build against the library.
func Source() fs.FS { return source }
