package kernel

import (
	"errors"
	"reflect"

	"github.com/gonbml/gonb-ml/internal/compute/gram"
	"github.com/gonbml/gonb-ml/internal/files/plain"
)

// A sweep over kernels holds them as values, and nb.MemoAs stores its result.
func init() {
	plain.Register(Linear{}, Poly{}, Sigmoid{}, RBF{}, Laplace{}, LaplaceL1{}, Precomputed{})
}

// ToSpec checks a kernel's settings, and returns it in the form that the
// library's learners compute with and save. Other programs have no use for it,
// and that form may change.
func ToSpec(k Kernel) (gram.Spec, error) {
	if v := reflect.ValueOf(k); k == nil || v.Kind() == reflect.Pointer && v.IsNil() {
		return gram.Spec{}, errors.New("the kernel is nil")
	}
	spec := k.spec()
	return spec, spec.Check()
}

// FromSpec is the reverse of [ToSpec]. It returns nil for an unknown kind.
func FromSpec(s gram.Spec) Kernel {
	switch s.Kind {
	case gram.Linear:
		return Linear{}
	case gram.Poly:
		return Poly{Degree: s.Degree, Gamma: s.Gamma, Coef0: s.Coef0}
	case gram.Sigmoid:
		return Sigmoid{Gamma: s.Gamma, Coef0: s.Coef0}
	case gram.RBF:
		return RBF{Gamma: s.Gamma, Sigma: s.Sigma}
	case gram.Laplace:
		return Laplace{Sigma: s.Sigma}
	case gram.LaplaceL1:
		return LaplaceL1{Sigma: s.Sigma}
	case gram.OfDistance:
		return OfDistance(s.Name, s.OfDistance)
	case gram.Named:
		return Named(s.Name, s.Func)
	case gram.Func:
		return Func(s.Func)
	case gram.MatrixFunc:
		return MatrixFunc(s.MatrixFunc)
	case gram.Precomputed:
		return Precomputed{}
	}
	return nil
}

func (Linear) spec() gram.Spec { return gram.Spec{Kind: gram.Linear} }

func (k Poly) spec() gram.Spec {
	return gram.Spec{Kind: gram.Poly, Degree: k.Degree, Gamma: k.Gamma, Coef0: k.Coef0}
}

func (k Sigmoid) spec() gram.Spec {
	return gram.Spec{Kind: gram.Sigmoid, Gamma: k.Gamma, Coef0: k.Coef0}
}

func (k RBF) spec() gram.Spec       { return gram.Spec{Kind: gram.RBF, Gamma: k.Gamma, Sigma: k.Sigma} }
func (k Laplace) spec() gram.Spec   { return gram.Spec{Kind: gram.Laplace, Sigma: k.Sigma} }
func (k LaplaceL1) spec() gram.Spec { return gram.Spec{Kind: gram.LaplaceL1, Sigma: k.Sigma} }
