package vec

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func BenchmarkCombine(b *testing.B) {
	const m, n, d = 96, 384, 784
	rng := rand.New(rand.NewPCG(1, 1))
	rows, out := randomRows(rng, m, d), make([]float64, m*n)
	var p Panels
	p.Pack(randomRows(rng, n, d))
	EachPath(func(path Path) {
		for op, name := range []string{"dot", "squared", "absolute"} {
			b.Run(fmt.Sprint(path, "/", name), func(b *testing.B) {
				for b.Loop() {
					p.Combine(Op(op), rows, 0, n, out)
				}
				reportTerms(b, m*n*d)
			})
		}
	})
}

func BenchmarkBytes(b *testing.B) {
	const m, n, d = 96, 384, 784
	rng := rand.New(rand.NewPCG(1, 1))
	rows, out := randomBytes(rng, m, d), make([]int32, m*n)
	EachPath(func(path Path) {
		var p BytePanels
		p.Pack(randomBytes(rng, n, d))
		b.Run(path.String(), func(b *testing.B) {
			for b.Loop() {
				p.Dot(rows, 0, n, out)
			}
			reportTerms(b, m*n*d)
		})
	})
}

func BenchmarkExp(b *testing.B) {
	v := make([]float64, 1000)
	EachPath(func(path Path) {
		b.Run(path.String(), func(b *testing.B) {
			for b.Loop() {
				Exp(v, -1)
			}
		})
	})
}

// BenchmarkProduct times the two large products of a 784-100-10 network, for a batch of 200.
func BenchmarkProduct(b *testing.B) {
	const batch, inputs, hidden = 200, 784, 100
	ones := func(rows, cols int) Matrix32 { return NewMatrix32(rows, cols, slices.Repeat([]float32{1}, rows*cols)) }
	x, weights, z := ones(batch, inputs), ones(inputs, hidden), ones(batch, hidden)
	products := map[string][3]Matrix32{
		"forward":  {ones(batch, hidden), x, weights},
		"gradient": {ones(inputs, hidden), x.T(), z},
	}
	EachPath(func(path Path) {
		for name, m := range products {
			b.Run(fmt.Sprint(path, "/", name), func(b *testing.B) {
				for b.Loop() {
					Product(m[0], m[1], m[2])
				}
				reportTerms(b, batch*inputs*hidden)
			})
		}
	})
}

func BenchmarkWholeScores(b *testing.B) {
	const classes, features = 10, 784
	row := randomBytes(rand.New(rand.NewPCG(1, 1)), 1, features)[0]
	w, scores := NewWholeWeights(classes, features), make([]float64, classes)
	EachPath(func(path Path) {
		b.Run(path.String(), func(b *testing.B) {
			for b.Loop() {
				w.Scores(row, scores)
			}
			reportTerms(b, classes*features)
		})
	})
}

// reportTerms reports the rate of a benchmark whose every run sums so many terms.
func reportTerms(b *testing.B, terms int) {
	b.ReportMetric(float64(terms)*float64(b.N)/b.Elapsed().Seconds()/1e9, "Gterms/s")
}
