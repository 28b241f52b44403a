// Package plain copies and stores plain Go data, unexported fields included.
// Searches and pipelines copy a learner's settings with it, and the cache of
// package nb stores results.
package plain
