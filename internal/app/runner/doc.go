// Package runner executes GoNB notebooks without Jupyter. It follows GoNB's
// rules for cells and reads its display pipe. It is no Jupyter kernel: nothing
// in a cell can wait for the user.
package runner
