// Package perceptron learns a linear boundary by correcting its mistakes.
//
//	model, err := perceptron.Online{Epochs: 20}.Fit(ctx, train)
//
// There are four rules. [Binary] is the textbook's. [Traced], [Batch] and
// [Online] are the three of the perceptron article, exactly as it has them.
// All give a [Model], which scores a sample x as w·x − b. To see what each
// rule does, read plain.go.
//
// Rows are taken in the order given. Training ends early, as converged, after
// an epoch that left nothing to correct. If no line parts the classes, that
// never happens and the last weights are a matter of luck: see [Keep].
//
// Results are the same, to the last bit, on every CPU and number of cores.
// Training holds a copy of the values that are not zero, at 12 bytes each, or
// of pixels and the like at one byte each.
package perceptron
