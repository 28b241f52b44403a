package perceptron

import (
	"fmt"

	"github.com/gonbml/gonb-ml/internal/files/plain"
	"github.com/gonbml/gonb-ml/internal/learn"
	"github.com/gonbml/gonb-ml/mlgo"
)

// A search may vary these, and a notebook's cache must restore what it found.
func init() { plain.Register(Last, Online{}, Binary{}, Traced{}, Batch{}) }

// String names the rule and its main settings.
func (r Online) String() string { return r.settings().name }

// String names the rule and its main settings.
func (r Binary) String() string { return r.settings().name }

// String names the rule and its main settings.
func (r Traced) String() string { return r.settings().name }

// String names the rule and its main settings.
func (r Batch) String() string { return r.settings().name }

func describe(rule string, eta float64, keep Keep) string {
	suffix := map[Keep]string{Average: ", averaged", Pocket: ", pocket"}[keep]
	return fmt.Sprintf("Perceptron, %s rule, eta = %.4g%s", rule, eta, suffix)
}

// Defaults implements [mlgo.Defaulter].
func (r Online) Defaults() []string { return defaults(r.Eta, r.Epochs) }

// Defaults implements [mlgo.Defaulter].
func (r Binary) Defaults() []string { return defaults(r.Eta, r.Epochs) }

// Defaults implements [mlgo.Defaulter].
func (r Traced) Defaults() []string { return defaults(r.Eta, r.Epochs) }

// Defaults implements [mlgo.Defaulter].
func (r Batch) Defaults() []string { return defaults(r.Eta, r.Epochs) }

func defaults(eta float64, epochs int) []string {
	var names []string
	if eta == 0 {
		names = append(names, "Eta")
	}
	if epochs == 0 {
		names = append(names, "Epochs")
	}
	return names
}

// PrepareHeldOut implements [mlgo.Monitor].
func (r *Online) PrepareHeldOut(prepare func(*mlgo.Dataset) (*mlgo.Dataset, error)) error {
	return learn.PrepareHeldOut(&r.HeldOut, prepare)
}

// PrepareHeldOut implements [mlgo.Monitor].
func (r *Binary) PrepareHeldOut(prepare func(*mlgo.Dataset) (*mlgo.Dataset, error)) error {
	return learn.PrepareHeldOut(&r.HeldOut, prepare)
}

// PrepareHeldOut implements [mlgo.Monitor].
func (r *Traced) PrepareHeldOut(prepare func(*mlgo.Dataset) (*mlgo.Dataset, error)) error {
	return learn.PrepareHeldOut(&r.HeldOut, prepare)
}

// PrepareHeldOut implements [mlgo.Monitor].
func (r *Batch) PrepareHeldOut(prepare func(*mlgo.Dataset) (*mlgo.Dataset, error)) error {
	return learn.PrepareHeldOut(&r.HeldOut, prepare)
}
