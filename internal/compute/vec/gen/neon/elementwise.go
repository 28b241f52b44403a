package main

func elementwise() {
	function("narrowSIMD", "dst []float32, src []float64", func() {
		dst, src, wide, narrow := base("dst"), base("src"), newVs(2), newV()
		loop("next", length("dst"), 4, func() {
			load(src, wide...)
			advance(32, src)
			arm("fcvtn %v.2s, %v.2d", narrow, wide[0])
			arm("fcvtn2 %v.4s, %v.2d", narrow, wide[1])
			arm("str %s, [%v], #16", narrow.q(), dst)
		})
	})

	function("widenSIMD", "dst []float64, src []int32, add []float64, times, plus, scale float64", func() {
		dst, src, add := base("dst"), base("src"), base("add")
		times, plus, scale := spread("times"), spread("plus"), spread("scale")
		whole, values, terms := newV(), newVs(2), newVs(2)
		loop("next", length("dst"), 4, func() {
			arm("ldr %s, [%v], #16", whole.q(), src)
			arm("sshll %v.2d, %v.2s, #0", values[0], whole)
			arm("sshll2 %v.2d, %v.4s, #0", values[1], whole)
			load(add, terms...)
			for u, value := range values {
				f64("scvtf", value, value)
				f64("fmul", value, value, times)
				f64("fadd", value, value, plus)
				f64("fadd", value, value, terms[u])
				f64("fmul", value, value, scale)
			}
			store(dst, values...)
			advance(32, dst, add)
		})
	})

	function("addScaledSIMD", "dst, src []float64, a float64", func() {
		dst, src, a := base("dst"), base("src"), spread("a")
		sums, terms := newVs(2), newVs(2)
		loop("next", length("dst"), 4, func() {
			load(dst, sums...)
			load(src, terms...)
			for u, term := range terms {
				addProduct(sums[u], term, a)
			}
			store(dst, sums...)
			advance(32, dst, src)
		})
	})

	function("innerSIMD", "x, y []float64, sums *[4]float64", func() {
		left, right := base("x"), base("y")
		sums, a, b := zeros(8), newVs(8), newVs(8)
		loop("next", length("x"), 16, func() {
			load(left, a...)
			load(right, b...)
			for k, sum := range sums {
				addProduct(sum, a[k], b[k])
			}
			advance(128, left, right)
		})
		for k := range 2 {
			f64("fadd", sums[k], sums[k], sums[2+k])
			f64("fadd", sums[4+k], sums[4+k], sums[6+k])
			f64("fadd", sums[k], sums[k], sums[4+k])
		}
		store(param("sums"), sums[:2]...)
	})
}

// addProduct emits sum += a·b with two roundings, as the plain twins have. It overwrites a.
func addProduct(sum, a, b v) {
	f64("fmul", a, a, b)
	f64("fadd", sum, sum, a)
}
