package mlgo

// A Step prepares rows for a model, as a [Scaler] does. It has been fitted, and
// treats every row alike. It may change the number of columns.
//
// A step that has a String method adds that word to its pipeline's name.
type Step interface {
	// Apply returns the prepared rows in their order, and leaves d as it is.
	Apply(d *Dataset) (*Dataset, error)
}

// A Preparer fits a [Step] to training rows. The library's are [Medians],
// [OneHot] and each [Scaling].
type Preparer interface {
	FitStep(train *Dataset) (Step, error)
}

// Medians is the [Preparer] that fills missing values: see [FitImputer].
type Medians struct{}

// FitStep returns an [*Imputer].
func (Medians) FitStep(train *Dataset) (Step, error) { return FitImputer(train) }

// FitStep returns a [*Scaler], which makes each Scaling a [Preparer].
func (by Scaling) FitStep(train *Dataset) (Step, error) { return FitScaler(train, by) }
