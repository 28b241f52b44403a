package kernel

import "github.com/gonbml/gonb-ml/internal/compute/gram"

// tabled is a built-in kernel whose distances a search has computed already.
type tabled struct{ gram.Spec }

func (k tabled) spec() gram.Spec             { return k.Spec }
func (k tabled) Eval(x, y []float64) float64 { return k.plain().Eval(x, y) }
func (k tabled) String() string              { return k.plain().String() }
func (k tabled) plain() Kernel {
	k.Table = nil
	return FromSpec(k.Spec)
}

func init() {
	gram.KernelOf = func(s gram.Spec) any { return FromSpec(s) }
	gram.SpecOf = func(k any) (gram.Spec, error) { return ToSpec(k.(Kernel)) }
}
