package kernel_test

import (
	"context"
	"fmt"

	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/mlgo/kernel"
)

// The two points are 5 apart as the crow flies, and 7 along the axes.
func ExampleGram() {
	x := mat.NewDense(2, 2, []float64{0, 0, 3, 4})
	for _, k := range []kernel.Kernel{kernel.Laplace{Sigma: 5}, kernel.LaplaceL1{Sigma: 5}} {
		gram, _ := kernel.Gram(context.Background(), k, x, x)
		fmt.Printf("%v: %.4f\n", k, gram.RawRowView(0))
	}
	// Output:
	// Laplace, exp(−‖x − y‖₂ / 5): [1.0000 0.3679]
	// L1 Laplace, exp(−‖x − y‖₁ / 5): [1.0000 0.2466]
}

// The distances are 1, 9 and 10.
func ExampleMedianDistance() {
	fmt.Println(kernel.MedianDistance(context.Background(), mat.NewDense(3, 1, []float64{0, 1, 10})))
	// Output: 9 <nil>
}
