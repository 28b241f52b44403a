package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/gonbml/gonb-ml/mlgo/kernel"
	"github.com/gonbml/gonb-ml/mlgo/perceptron"
	"github.com/gonbml/gonb-ml/mlgo/svm"
	"github.com/gonbml/gonb-ml/plotting"
)

type svmCommand struct {
	Kernel      string   `enum:"linear,rbf,poly,sigmoid,laplace,laplace-l1" default:"rbf" help:"One of ${enum}."`
	Sigma       *float64 `xor:"width" placeholder:"N" help:"The width of laplace, laplace-l1 or rbf. For Laplace the default is the median distance."`
	Gamma       *float64 `xor:"width" placeholder:"N" help:"For rbf, poly and sigmoid. The default is 1/(features·variance)."`
	Degree      *int     `placeholder:"N" help:"For poly. The default is 3."`
	Coef0       *float64 `name:"coef0" placeholder:"N" help:"For poly and sigmoid. The default is 0."`
	C           *float64 `name:"c" placeholder:"N" help:"The price of a row inside the margin. The default is 1."`
	ClassWeight *string  `enum:"balanced" placeholder:"balanced" help:"Make all classes weigh the same."`
	CacheMB     *int     `name:"cache-mb" placeholder:"N" help:"The memory for kernel values. The default is 1024."`
	trainFlags
}

// Validate is called by the parser.
func (c *svmCommand) Validate() error {
	only := func(flag string, given bool, kernels string) error {
		if given && !strings.Contains(", "+kernels+",", " "+c.Kernel+",") {
			return fmt.Errorf("--%s is not a setting of the %s kernel, but of: %s", flag, c.Kernel, kernels)
		}
		return nil
	}
	return errors.Join(
		only("sigma", c.Sigma != nil, "laplace, laplace-l1, rbf"), only("gamma", c.Gamma != nil, "rbf, poly, sigmoid"),
		only("degree", c.Degree != nil, "poly"), only("coef0", c.Coef0 != nil, "poly, sigmoid"))
}

func (c *svmCommand) Run(ctx context.Context) error {
	if err := errors.Join(positive("sigma", c.Sigma), positive("gamma", c.Gamma), positive("degree", c.Degree),
		positive("c", c.C), positive("cache-mb", c.CacheMB)); err != nil {
		return err
	}
	sigma, gamma, coef0 := value(c.Sigma), value(c.Gamma), value(c.Coef0)
	return lesson[*svm.Model]{
		learner: svm.Config{C: value(c.C), Balanced: c.ClassWeight != nil, CacheMB: value(c.CacheMB), Kernel: map[string]kernel.Kernel{
			"linear":     kernel.Linear{},
			"rbf":        kernel.RBF{Gamma: gamma, Sigma: sigma},
			"poly":       kernel.Poly{Degree: value(c.Degree), Gamma: gamma, Coef0: coef0},
			"sigmoid":    kernel.Sigmoid{Gamma: gamma, Coef0: coef0},
			"laplace":    kernel.Laplace{Sigma: sigma},
			"laplace-l1": kernel.LaplaceL1{Sigma: sigma},
		}[c.Kernel]},
		keys: func(m *svm.Model) map[string]any { return map[string]any{"support_vectors": len(m.Support())} },
	}.run(ctx, c.trainFlags)
}

type perceptronCommand struct {
	Rule    string   `enum:"online,batch" default:"online" help:"The article's rule for MNIST (online) or for the diabetes table (batch)."`
	Eta     *float64 `placeholder:"N" help:"The size of a step. The default is 1 for online and 0.15 for batch."`
	Epochs  *int     `placeholder:"N" help:"The most passes. The default is 20 for online and 10000 for batch."`
	Seed    int      `placeholder:"N" help:"Chooses the batch rule's first weights, within ±0.05."`
	Bias    bool     `help:"Give the online rule a bias. The batch rule always has one."`
	Weights string   `enum:"last,average,pocket" default:"last" help:"Which weights to keep: ${enum}."`
	trainFlags
}

func (c *perceptronCommand) Run(ctx context.Context) error {
	if err := errors.Join(positive("eta", c.Eta), positive("epochs", c.Epochs)); err != nil {
		return err
	}
	keep := map[string]perceptron.Keep{"last": perceptron.Last, "average": perceptron.Average, "pocket": perceptron.Pocket}[c.Weights]
	l := lesson[*perceptron.Model]{
		learner: perceptron.Online{Eta: value(c.Eta), Epochs: value(c.Epochs), Bias: c.Bias, Keep: keep},
		keys: func(m *perceptron.Model) map[string]any {
			return map[string]any{"mistakes_per_epoch": m.History().Mistakes}
		},
		figure: func(m *perceptron.Model) *plotting.Figure { return plotting.ErrorCurve(m.History()) },
	}
	if c.Rule == "batch" {
		l.learner = perceptron.Batch{Eta: value(c.Eta), Epochs: value(c.Epochs), Seed: c.Seed, Keep: keep}
	} else if c.Seed != 0 {
		say("The online rule starts from zero, so --seed changes nothing.")
	}
	return l.run(ctx, c.trainFlags)
}

// positive refuses 0 too, which the library would take for "the default".
func positive[T int | float64](flag string, v *T) error {
	if v != nil && (*v <= 0 || math.IsNaN(float64(*v)) || math.IsInf(float64(*v), 0)) {
		return fmt.Errorf("--%s is %v: it must be a number above 0", flag, *v)
	}
	return nil
}

func value[T any](flag *T) (v T) {
	if flag != nil {
		v = *flag
	}
	return v
}
