// Package gonbml carries the library's own source, for the mlgo command to
// write into a workspace and for nb.Memo to tell one version from another.
//
// The library starts at package mlgo.
package gonbml
