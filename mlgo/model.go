package mlgo

import (
	"context"

	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/internal/compute/work"
)

// A Learner is a set of settings that can be fitted to data, such as
// svm.Config or perceptron.Online.
//
// Fit changes neither the settings nor the data. If ctx is cancelled, Fit
// returns within a second with an error that wraps ctx.Err(). If training had
// begun, it also returns the model so far, whose Stop is [Cancelled].
type Learner[M Model] interface {
	Fit(ctx context.Context, train *Dataset) (M, error)
}

// A Model is what a [Learner] learned. It is safe for concurrent use.
type Model interface {
	// Predict returns a label for each row of x.
	Predict(x mat.Matrix) ([]Label, error)
	// Info says what the model was trained on and how training ended.
	Info() Info
}

// Info describes a fitted model.
type Info struct {
	// Name is the kind of model and its main settings, for people to read.
	Name string
	// Schema describes the training data.
	Schema
	// Stop says why training ended.
	Stop Stop
	// Advice says what looks wrong with the fit. A healthy fit has none.
	Advice []Advice
}

// A Stop is the reason that training ended.
type Stop string

// The reasons to stop.
const (
	Converged    Stop = "converged"
	EpochsUsedUp Stop = "epochs used up"
	IterationCap Stop = "iteration cap"
	Cancelled    Stop = "cancelled"
	Finished     Stop = "finished" // a learner with no epochs returned
)

// Advice explains a result that is probably not what the user hoped for, and
// says what to try.
type Advice struct {
	// Topic is for programs. Text is for people, and its wording may change.
	Topic Topic
	Text  string
}

// String returns the text.
func (a Advice) String() string { return a.Text }

// A Topic is a kind of [Advice].
type Topic string

// The topics of advice.
const (
	KernelTooNarrow Topic = "kernel too narrow" // the Gram matrix is all but the identity
	KernelTooWide   Topic = "kernel too wide"   // the Gram matrix is all but constant
	InvalidKernel   Topic = "invalid kernel"    // the function is not positive semi-definite
	UnevenScales    Topic = "uneven scales"     // some features dwarf the others
	NotConverged    Topic = "not converged"     // the solver stopped at its cap
	WeightsCycle    Topic = "weights cycle"     // more epochs would repeat earlier ones
	NoEffect        Topic = "no effect"         // a setting changed nothing
	AtBaseline      Topic = "at baseline"       // no better than naming the largest class
	UnseenClass     Topic = "unseen class"      // test labels that training never saw
	UnseenValue     Topic = "unseen value"      // a value of a category that training never saw
	RareClass       Topic = "rare class"        // accuracy hides how a small class fares
	RowsInOrder     Topic = "rows in order"     // a split in order tests on rows unlike the training rows
	AtEdge          Topic = "at the edge"       // the best setting is the smallest or largest that was tried
	UntestedClass   Topic = "untested class"    // a class of the model that no test row has
	ZeroIsDefault   Topic = "zero is default"   // a search tried 0 for a setting where that means the default
)

// WithProgress returns a context under which long work (a fit, a search, a
// download) calls report with its name and the fraction done. Calls come on
// the goroutine that started the work, and may be frequent. The first has
// fraction 0. The last, and only the last, has fraction 1, however the work
// ended. A nil report turns reporting off.
func WithProgress(ctx context.Context, report func(task string, fraction float64)) context.Context {
	return work.WithListener(ctx, report)
}
