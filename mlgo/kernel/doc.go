// Package kernel says how alike two samples are.
//
// A [Kernel] is one of the built-in formulas ([Linear], [Poly], [RBF],
// [Sigmoid], [Laplace], [LaplaceL1]) or your own, in one of three forms: a
// function of two vectors ([Func]), a function of two matrices ([MatrixFunc]),
// or a matrix that you computed beforehand ([Precomputed]).
//
// A setting left at 0 is taken from the training rows. Gamma is then
// 1/(features·variance), with the variance over all values together, as
// scikit-learn's gamma="scale". A Laplace kernel's Sigma is then the median
// distance between rows: see [MedianDistance].
//
// Every kernel prints its formula. That matters for "Laplace", which means the
// Euclidean distance in some tools and the L1 distance in others.
package kernel
