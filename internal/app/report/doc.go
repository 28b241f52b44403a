// Package report turns executed notebooks into a book of HTML pages, which open
// from disk and need no network.
package report
