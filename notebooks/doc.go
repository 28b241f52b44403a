// Package notebooks carries the GoNB notebooks into the mlgo command.
package notebooks
