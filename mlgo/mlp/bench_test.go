package mlp_test

import (
	"testing"

	. "github.com/gonbml/gonb-ml/internal/testenv"
	"github.com/gonbml/gonb-ml/mlgo/datasets"
	"github.com/gonbml/gonb-ml/mlgo/mlp"
)

func BenchmarkTenEpochsOfMNIST(b *testing.B) {
	pictures, err := datasets.MNIST(b.Context(), 60000)
	if err != nil {
		Missing(b, "mnist", err)
	}
	train := Must(pictures.Divide(255))
	for b.Loop() {
		Must(mlp.Config{Epochs: 10}.Fit(b.Context(), train))
	}
}
