// Package memo is a cache on disk, keyed by everything that a value depends on.
//
// Any number of processes may share it. An entry appears whole or not at all,
// and one that is damaged or under the wrong name is a miss.
package memo
