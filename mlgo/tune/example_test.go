package tune_test

import (
	"fmt"

	"github.com/gonbml/gonb-ml/mlgo"
	"github.com/gonbml/gonb-ml/mlgo/datasets"
	"github.com/gonbml/gonb-ml/mlgo/kernel"
	"github.com/gonbml/gonb-ml/mlgo/svm"
	"github.com/gonbml/gonb-ml/mlgo/tune"
)

func ExampleSweep() {
	sweep, err := tune.Sweep(ctx, datasets.Digits(), tune.Folds{}, "σ", []float64{2, 50},
		func(sigma float64) svm.Config { return svm.Config{Kernel: kernel.Laplace{Sigma: sigma}} })
	fmt.Println(sweep, err)
	// Output:
	// Accuracy by 5-fold cross-validation: digits
	//  σ   mean   ± sd  in training  remark
	// 50  0.959  0.023        0.999
	//  2  0.146  0.044        1.000  kernel too narrow
	// Always answering the largest class scores 0.102. <nil>
}

func ExampleGrid() {
	grid, _ := tune.Grid(ctx, datasets.Wine(), tune.Folds{}, func(s mlgo.Setting) mlgo.Learner[*mlgo.Pipeline] {
		return mlgo.Scaled(svm.Config{C: s.Float("C"), Kernel: kernel.RBF{Sigma: s.Float("σ")}})
	}, mlgo.Vary("C", 0.1, 1), mlgo.Vary("σ", 1, 3))
	fmt.Println(grid.Best().Setting)
	// Output: C = 1, σ = 3
}
