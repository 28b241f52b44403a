// Package workspace writes the notebooks and the library that they import into
// a folder, laid out as the repository is.
package workspace
