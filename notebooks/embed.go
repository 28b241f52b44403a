package notebooks

import "embed"

// Files holds the tutorials, whose names start with a number, and the starter
// notebook for the user's own data.
//
//go:embed *.ipynb
var Files embed.FS
