// Package gram computes kernel values in blocks.
//
// A [Spec] says which kernel. An [Engine] holds one set of vectors, [Columns]
// hold another in packed form, and [Engine.Block] crosses any of the first with
// a range of the second. A value does not depend on the block that it is
// computed in.
//
// Where all values lie on a grid of 256 even steps, as pixels do before and
// after division by 255, products are summed exactly in integer instructions.
// Otherwise distances are summed from differences, which cannot cancel.
package gram
