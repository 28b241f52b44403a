package main

import "math"

// exp emits exp(x) = 2ᵏ·exp(r), by the method that ../exp.go describes.
func exp() {
	const (
		degree = 13
		ln2Low = math.Ln2 - 0x1.62e42fefa39efp-1
	)
	function("expNEON", "v []float64, scale float64, root bool", func() {
		p, scale, root := base("v"), spread("scale"), flag("root")
		floor, ceiling, log2e := constant(-746), constant(710), constant(math.Log2E)
		high, low, exponentBias := constant(math.Ln2), constant(ln2Low), pattern(1023, 1023)
		var series []v
		for n, factorial := 0, 1.0; n <= degree; n++ {
			factorial *= float64(max(n, 1))
			series = append(series, constant(1/factorial))
		}
		// Two vectors go through side by side, to hide the series' latency.
		r, k, sum, scratch := newVs(2), newVs(2), newVs(2), newVs(2)
		loop("next", length("v"), 4, func() {
			load(p, r...)
			when("root", root, func() {
				f64("fsqrt", r[0], r[0])
				f64("fsqrt", r[1], r[1])
			})
			for u := range r {
				f64("fmul", r[u], r[u], scale)
				f64("fmax", r[u], r[u], floor) // A NaN comes through.
				f64("fmin", r[u], r[u], ceiling)
				f64("fmul", k[u], r[u], log2e)
				f64("frintn", k[u], k[u])
				f64("fmls", r[u], k[u], high)
				f64("fmls", r[u], k[u], low)
				bits("mov", sum[u], series[degree])
			}
			for n := degree - 1; n >= 0; n-- {
				for u := range r {
					bits("mov", scratch[u], series[n])
					f64("fmla", scratch[u], sum[u], r[u])
				}
				sum, scratch = scratch, sum
			}
			for u := range r {
				f64("fcvtzs", k[u], k[u])
				arm("sshr %v.2d, %v.2d, #1", scratch[u], k[u])
				lanewise("2d", "sub", k[u], k[u], scratch[u])
				for _, power := range []v{scratch[u], k[u]} {
					lanewise("2d", "add", power, power, exponentBias)
					arm("shl %v.2d, %v.2d, #52", power, power)
					f64("fmul", sum[u], sum[u], power)
				}
			}
			store(p, sum...)
			advance(32, p)
		})
	})
}
