package kernel

import (
	"cmp"
	"fmt"
)

// String gives the kernel's name and formula.
func (Linear) String() string { return "linear, x·y" }

// String gives the kernel's name and formula.
func (k Poly) String() string {
	return fmt.Sprintf("polynomial, (%s)^%d", affine(k.Gamma, k.Coef0), cmp.Or(k.Degree, 3))
}

// String gives the kernel's name and formula.
func (k Sigmoid) String() string { return "sigmoid, tanh(" + affine(k.Gamma, k.Coef0) + ")" }

// String gives the kernel's name and formula.
func (k RBF) String() string {
	if k.Sigma != 0 {
		return "RBF, exp(−‖x − y‖² / (2·" + setting(k.Sigma, "σ") + "²))"
	}
	return "RBF, exp(−" + setting(k.Gamma, "γ") + "·‖x − y‖²)"
}

// String gives the kernel's name and formula.
func (k Laplace) String() string {
	return "Laplace, exp(−‖x − y‖₂ / " + setting(k.Sigma, "σ") + ")"
}

// String gives the kernel's name and formula.
func (k LaplaceL1) String() string {
	return "L1 Laplace, exp(−‖x − y‖₁ / " + setting(k.Sigma, "σ") + ")"
}

// String says what kind of kernel this is.
func (Func) String() string { return "a function of two vectors" }

// String says what kind of kernel this is.
func (MatrixFunc) String() string { return "a function of two matrices" }

// String says what kind of kernel this is.
func (Precomputed) String() string { return "precomputed" }

// setting shows a value, or its symbol if the data is yet to decide it.
func setting(v float64, symbol string) string {
	if v == 0 {
		return symbol
	}
	return fmt.Sprintf("%.4g", v)
}

func affine(gamma, coef0 float64) string {
	s := "x·y"
	if gamma != 1 {
		s = setting(gamma, "γ") + "·" + s
	}
	switch {
	case coef0 > 0:
		return s + " + " + setting(coef0, "")
	case coef0 < 0:
		return s + " − " + setting(-coef0, "")
	}
	return s
}
