// Package testenv finds what some tests need beyond the repository, and skips
// them, saying so, where it is absent.
package testenv
