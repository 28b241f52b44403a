package svm_test

import (
	"fmt"
	"testing"

	. "github.com/gonbml/gonb-ml/internal/testenv"
	"github.com/gonbml/gonb-ml/mlgo/datasets"
	"github.com/gonbml/gonb-ml/mlgo/svm"
)

func BenchmarkPredict(b *testing.B) {
	mnist := Must(datasets.MNIST(b.Context(), 0))
	m := Must(svm.Config{}.Fit(b.Context(), Must(mnist.Head(3000))))
	for _, rows := range []int{6000, 60_000} {
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			for x := Must(mnist.Head(rows)).X; b.Loop(); {
				Must(m.Predict(x))
			}
		})
	}
}
