//go:build minimal

package formats

import (
	"io"

	"golang.org/x/text/encoding"
)

// Notebook cells are built with the tag minimal, and each would be slower to
// build with these readers. Package datasets runs a full program for them.

func findEncoding(string) (encoding.Encoding, error)                { return nil, ErrNotLinked }
func unpackBzip2(io.Reader) (io.Reader, error)                      { return nil, ErrNotLinked }
func readNPY(Source, string, Options) (Array, error)                { return Array{}, ErrNotLinked }
func openZip(*io.SectionReader, Options) (*Contents, Source, error) { return nil, nil, ErrNotLinked }
