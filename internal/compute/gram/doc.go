// Package gram computes kernel values in blocks. The formulas are in package
// kernel, whose tests compare them with the values computed here.
//
// A [Spec] says which kernel. An [Engine] holds one [Set] of rows, [Columns]
// hold another in packed form, and [Engine.Block] crosses any of the first with
// a range of the second. A value does not depend on the block that it is
// computed in.
//
// A built-in kernel is a function of a base value: the product of two rows, or
// their distance. An engine picks a way to get base values that suits its rows:
//
//   - Where nearly all values are 0, as in text, it visits only the others
//     (sparse.go).
//   - Where all values lie on a grid of 256 even steps, as pixels do before and
//     after division by 255, it sums exactly in integer instructions (grid.go).
//   - Where a search has computed them beforehand, it looks them up (set.go).
//   - Otherwise it sums in floating point, and distances from differences,
//     which cannot cancel.
package gram
