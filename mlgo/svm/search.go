package svm

import (
	"github.com/gonbml/gonb-ml/internal/compute/gram"
	"github.com/gonbml/gonb-ml/mlgo"
	"github.com/gonbml/gonb-ml/mlgo/kernel"
)

// This file has what a search asks of the settings.

// Share lets the fits of a search divide CacheMB among them, and compute the
// distances between rows once. It implements [mlgo.Sharer].
func (c *Config) Share(fold mlgo.Fold) { c.fold = &fold }

// TakesGram reports whether the kernel is [kernel.Precomputed]. It implements
// [mlgo.GramLearner].
func (c Config) TakesGram() bool {
	spec, _ := kernel.ToSpec(c.kernel()) // Fit reports a wrong kernel.
	return spec.Kind == gram.Precomputed
}

// Defaults names the settings that are 0 and will be replaced, the kernel's
// among them. It implements [mlgo.Defaulter].
func (c Config) Defaults() []string {
	spec, _ := kernel.ToSpec(c.kernel()) // Fit reports a wrong kernel.
	var names []string
	for _, setting := range []struct {
		name  string
		unset bool
	}{
		{"C", c.C == 0},
		{"Tolerance", c.Tolerance == 0},
		{"MaxIterations", c.MaxIterations == 0},
		{"CacheMB", c.CacheMB == 0},
		{"Degree", spec.NeedsDegree()},
		{"Gamma", spec.NeedsGamma()},
		{"Sigma", spec.NeedsSigma() || spec.Kind == gram.RBF && spec.NeedsGamma()},
	} {
		if setting.unset {
			names = append(names, setting.name)
		}
	}
	return names
}

// String names the learner in a table or a legend: "SVM, RBF, σ = 2, C = 10".
func (c Config) String() string {
	name := "SVM, " + kernel.Name(c.kernel())
	if c.C != 0 {
		name += ", C = " + gram.Number(c.C)
	}
	if c.Balanced {
		name += ", balanced"
	}
	if len(c.ClassWeights) > 0 {
		name += ", weighted"
	}
	return name
}
