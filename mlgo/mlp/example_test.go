package mlp_test

import (
	"context"
	"fmt"
	"log"

	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/mlgo/datasets"
	"github.com/gonbml/gonb-ml/mlgo/mlp"
)

func ExampleConfig() {
	xor := datasets.XOR()
	model, err := mlp.Config{Hidden: []int{8}, Activation: mlp.Tanh, Eta: 0.1}.Fit(context.Background(), xor)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(model.Predict(xor.X))
	// Output: [0 1 1 0] <nil>
}

// The first hidden neuron counts the inputs that are on, and the second fires only when both are.
func ExampleFromLayers() {
	xor := datasets.XOR()
	hidden := mlp.Layer{Weights: mat.NewDense(2, 2, []float64{1, 1, 1, 1}), Bias: []float64{0, -1}}
	output := mlp.Layer{Weights: mat.NewDense(1, 2, []float64{2, -4}), Bias: []float64{-1}}
	model, err := mlp.FromLayers(xor, mlp.ReLU, hidden, output)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(model.Score(xor.X))
	// Output: [-1 1 1 -1] <nil>
}
