// Package report turns executed notebooks into HTML pages that need nothing else.
package report
