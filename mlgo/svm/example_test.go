package svm_test

import (
	"context"
	"fmt"
	"log"

	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/mlgo"
	"github.com/gonbml/gonb-ml/mlgo/kernel"
	"github.com/gonbml/gonb-ml/mlgo/svm"
)

// The nearest rows of the two classes are at 1 and 3, so the boundary is at 2
// and the margins pass through them.
func Example() {
	data, err := mlgo.NewDataset([][]float64{{0}, {1}, {3}, {5}}, mlgo.Labels("cold", "cold", "warm", "warm"))
	if err != nil {
		log.Fatal(err)
	}
	model, err := svm.Config{Kernel: kernel.Linear{}}.Fit(context.Background(), data)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(model.Support())
	fmt.Println(model.Score(data.X))
	fmt.Println(model.Predict(mat.NewDense(2, 1, []float64{1.9, 2.1})))
	// Output:
	// [1 2]
	// [-2 -1 1 3] <nil>
	// [cold warm] <nil>
}
