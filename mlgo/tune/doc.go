// Package tune chooses settings by cross-validation.
//
// [CrossValidate] scores one learner, [Sweep] tries the values of one
// parameter, [Grid] tries every combination of several, and [LearningCurve]
// varies the number of training rows. Each gives a [Result], which shows as a
// sorted table and which package plotting draws.
//
// Give them training rows alone, and keep the test rows for the end. To scale
// or impute, wrap the learner in mlgo.Scaled or mlgo.Imputed, so that no fold
// learns from the rows it is scored on. A Gram matrix for kernel.Precomputed is
// cut on both axes.
//
// Fits run on all cores. When the learner is an svm.Config with a built-in
// kernel, the distances or products between the rows are computed once for the
// whole search, provided that they fit in half of the learner's cache.
package tune
