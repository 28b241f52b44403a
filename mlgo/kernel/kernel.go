package kernel

import (
	"errors"

	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/internal/compute/gram"
)

// A Kernel measures how alike two samples are. To bring your own, convert a
// function to [Func] or [MatrixFunc].
type Kernel interface {
	// String gives the kernel's name and formula.
	String() string
	spec() gram.Spec
}

// Linear is the dot product x·y.
type Linear struct{}

// Poly is (Gamma·x·y + Coef0)^Degree. The default Degree is 3.
type Poly struct {
	Degree       int
	Gamma, Coef0 float64
}

// Sigmoid is tanh(Gamma·x·y + Coef0). It is not positive definite, so a fit
// may end at a local optimum.
type Sigmoid struct{ Gamma, Coef0 float64 }

// RBF is the Gaussian kernel: exp(−Gamma·‖x − y‖²), or equally
// exp(−‖x − y‖² / (2·Sigma²)). Set at most one of the two.
type RBF struct{ Gamma, Sigma float64 }

// Laplace is exp(−‖x − y‖₂ / Sigma), with the Euclidean distance, as in the
// SVM article.
type Laplace struct{ Sigma float64 }

// LaplaceL1 is exp(−‖x − y‖₁ / Sigma), with the sum of absolute differences.
// It is scikit-learn's laplacian_kernel with gamma = 1/Sigma.
type LaplaceL1 struct{ Sigma float64 }

// Func is a kernel written as a function of two samples.
//
// It is called on all cores at once, so it must be safe for that, and it must
// not change or keep its arguments. It must be symmetric: training computes a
// pair once while it stays in the cache, and checks a few pairs for each row in
// the other order. NaN, an infinity or a panic is an error that names the rows.
type Func func(x, y []float64) float64

// MatrixFunc is a kernel written as a function of two matrices, as in
// scikit-learn. It returns a row for each row of a and a column for each row of
// b, and must not change them.
//
// Training calls it with (train, train), and prediction with (test, train).
// Where the result would not fit in the learner's cache, it is called on parts
// of them instead, on all cores at once.
type MatrixFunc func(a, b *mat.Dense) mat.Matrix

// Precomputed says that the data is a Gram matrix already. Fit on K(train,
// train), and predict from K(test, train): see [Gram].
type Precomputed struct{}

func (Linear) spec() gram.Spec { return gram.Spec{Kind: gram.Linear} }
func (k Poly) spec() gram.Spec {
	return gram.Spec{Kind: gram.Poly, Degree: k.Degree, Gamma: k.Gamma, Coef0: k.Coef0}
}
func (k Sigmoid) spec() gram.Spec {
	return gram.Spec{Kind: gram.Sigmoid, Gamma: k.Gamma, Coef0: k.Coef0}
}
func (k RBF) spec() gram.Spec        { return gram.Spec{Kind: gram.RBF, Gamma: k.Gamma, Sigma: k.Sigma} }
func (k Laplace) spec() gram.Spec    { return gram.Spec{Kind: gram.Laplace, Sigma: k.Sigma} }
func (k LaplaceL1) spec() gram.Spec  { return gram.Spec{Kind: gram.LaplaceL1, Sigma: k.Sigma} }
func (k Func) spec() gram.Spec       { return gram.Spec{Kind: gram.Func, Func: k} }
func (k MatrixFunc) spec() gram.Spec { return gram.Spec{Kind: gram.MatrixFunc, MatrixFunc: k} }
func (Precomputed) spec() gram.Spec  { return gram.Spec{Kind: gram.Precomputed} }

// tabled is a built-in kernel whose distances a search has computed already.
type tabled gram.Spec

func (k tabled) spec() gram.Spec { return gram.Spec(k) }
func (k tabled) String() string {
	k.Table = nil
	return kernelOf(k.spec()).String()
}

func init() {
	gram.KernelOf = func(s gram.Spec) any { return kernelOf(s) }
	gram.SpecOf = func(k any) (gram.Spec, error) { return specOf(k.(Kernel)) }
}

func specOf(k Kernel) (gram.Spec, error) {
	if k == nil {
		return gram.Spec{}, errors.New("the kernel is nil")
	}
	return k.spec(), k.spec().Check()
}

// kernelOf returns nil for an unknown kind.
func kernelOf(s gram.Spec) Kernel {
	if s.Table != nil {
		return tabled(s)
	}
	return map[gram.Kind]Kernel{
		gram.Linear:      Linear{},
		gram.Poly:        Poly{s.Degree, s.Gamma, s.Coef0},
		gram.Sigmoid:     Sigmoid{s.Gamma, s.Coef0},
		gram.RBF:         RBF{s.Gamma, s.Sigma},
		gram.Laplace:     Laplace{s.Sigma},
		gram.LaplaceL1:   LaplaceL1{s.Sigma},
		gram.Func:        Func(s.Func),
		gram.MatrixFunc:  MatrixFunc(s.MatrixFunc),
		gram.Precomputed: Precomputed{},
	}[s.Kind]
}
