package vec

import (
	"fmt"
	"math/rand/v2"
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
				b.ReportMetric(m*n*d*float64(b.N)/b.Elapsed().Seconds()/1e9, "Gterms/s")
			})
		}
	})
}

func BenchmarkBytes(b *testing.B) {
	const m, n, d = 96, 384, 784
	rng := rand.New(rand.NewPCG(1, 1))
	rows, out := randomBytes(rng, m, d), make([]int32, m*n)
	var p BytePanels
	p.Pack(randomBytes(rng, n, d))
	EachPath(func(path Path) {
		b.Run(path.String(), func(b *testing.B) {
			for b.Loop() {
				p.Dot(rows, 0, n, out)
			}
			b.ReportMetric(m*n*d*float64(b.N)/b.Elapsed().Seconds()/1e9, "Gterms/s")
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
