package mlgo

import (
	"context"
	"sync"

	"gonum.org/v1/gonum/mat"
)

// A Scorer is a model that can say how sure it is between two classes.
type Scorer interface {
	Model
	// Score returns a number for each row of x: above 0 for the second class
	// and below 0 for the first. With more than two classes it is an error.
	Score(x mat.Matrix) ([]float64, error)
}

// A Decider is a model that has scores for any number of classes.
type Decider interface {
	Model
	// Decision returns a row for each row of x. It has a column for each class,
	// unless the model, or one that it wraps, has a method Pairs() [][2]int. Then
	// it has a column for each of those pairs of classes, above 0 for the first.
	Decision(x mat.Matrix) (*mat.Dense, error)
}

// A Prober is a model that gives probabilities.
type Prober interface {
	Model
	// Probabilities returns a row for each row of x and a column for each class,
	// in the order of Info().Classes. Each row sums to 1.
	Probabilities(x mat.Matrix) (*mat.Dense, error)
}

// A forwarder has methods, such as Score, that work only if what it wraps has them.
type forwarder interface {
	forwardsTo() any
}

// As returns m as a T, such as a [Scorer], if it can do what T says. Use it in
// place of a type assertion: a [Pipeline] always has a Score method, but As
// finds that it is a Scorer only if the model inside it is.
func As[T any](m Model) (T, bool) {
	var none T
	if isNil(m) {
		return none, false
	}
	able, ok := m.(T)
	for link := any(m); ok; {
		f, forwards := link.(forwarder)
		if !forwards {
			return able, true
		}
		link = f.forwardsTo()
		_, ok = link.(T)
	}
	return none, false
}

// Unwrap returns the first T among m and the models inside it. A model that
// wraps another, as a [Pipeline] does, has a method Unwrap() Model.
//
// The model inside a pipeline takes prepared rows, not the original ones.
func Unwrap[T any](m Model) (T, bool) {
	for !isNil(m) {
		if found, ok := m.(T); ok {
			return found, true
		}
		wrapper, ok := m.(interface{ Unwrap() Model })
		if !ok {
			break
		}
		m = wrapper.Unwrap()
	}
	var none T
	return none, false
}

// wrapperInfo describes a wrapper as the model inside it, with more in its name.
func wrapperInfo(inner Model, suffix string) Info {
	if isNil(inner) {
		return Info{Name: "no model" + suffix}
	}
	info := inner.Info()
	info.Name += suffix
	return info
}

// wrapperTable is the table of the model inside m, under m's own name and advice.
func wrapperTable(m interface {
	Model
	Unwrap() Model
}) Table {
	var t Table
	if inner, ok := As[interface{ Table() Table }](m.Unwrap()); ok {
		t = inner.Table()
	}
	info := m.Info()
	t.Title, t.Advice = info.Name, info.Advice
	return t
}

// A Resumer is a learner with epochs that can train one of its models further.
type Resumer[M Model] interface {
	Learner[M]
	// Resume trains a copy of from for as many more epochs as the learner's
	// settings ask for. The history goes on from that of from.
	Resume(ctx context.Context, from M, train *Dataset) (M, error)
}

// A Monitor is a learner whose settings hold rows to score during training,
// such as a perceptron's HeldOut. A pipeline has it prepare those rows as the
// training rows were prepared.
type Monitor interface {
	// PrepareHeldOut replaces the held-out rows, if there are any, by what prepare
	// makes of them. It has a pointer receiver, and is called on a copy of the learner.
	PrepareHeldOut(prepare func(*Dataset) (*Dataset, error)) error
}

// A Sharer is a learner whose fits in a search can share work or memory. An SVM
// computes the distances between rows once for all folds and settings.
type Sharer interface {
	// Share tells the learner which fold it is about to be fitted on. That may
	// change its speed, never its result. It has a pointer receiver, and is called
	// on a copy of the learner.
	Share(fold Fold)
}

// A Fold is one fit of a search, as a [Sharer] sees it.
type Fold struct {
	// Data holds all the rows of the search. Train and Test are the data sets
	// that will be fitted and predicted, and TrainRows and TestRows say which rows
	// of Data they are. TestRows is nil where the test rows come from elsewhere.
	// Data is nil where the rows are prepared anew for each fold, and share nothing.
	Data, Train, Test   *Dataset
	TrainRows, TestRows []int
	// Fits is the number of fits that run side by side.
	Fits int
	// Store is the same for all the fits of a search, and is theirs to fill.
	Store *sync.Map
}

// A GramLearner is a learner that may take a Gram matrix in place of features.
// A search then cuts the matrix on both axes.
type GramLearner interface {
	TakesGram() bool
}

// A Defaulter is a learner that reads a setting of 0 as "the default". A search
// that tries 0 for such a setting says so.
type Defaulter interface {
	// Defaults names the settings that are 0 and will be replaced, such as "C".
	Defaults() []string
}
