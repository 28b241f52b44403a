package main

import "fmt"

func perceptron() {
	for classes := 4; classes <= 12; classes += 4 {
		const params = "index []int32, value, weights *float64, stride int, out *float64"
		function(fmt.Sprintf("scores%dSIMD", classes), params, func() { sparseScores(classes / 2) })
	}
	function("digitProductsSIMD", "row []uint8, digits *int16, stride int, sums *int64", digitProducts)
	function("addBytesSIMD", "digits []int16, row *uint8, sign int", addBytes)
}

// sparseScores emits the scores of one sparse row, for as many classes as fill width vectors.
func sparseScores(width int) {
	index, value, weights, stride, line := base("index"), param("value"), param("weights"), param("stride"), newX()
	even, odd, terms, factor := zeros(width), zeros(width), newVs(width), newV()
	arm("lsl %v, %v, #3", stride, stride)
	loop("next", length("index"), 2, func() {
		for _, sums := range [][]v{even, odd} {
			arm("ldrsw %v, [%v], #4", line, index)
			arm("madd %v, %v, %v, %v", line, line, stride, weights)
			arm("ld1r { %v.2d }, [%v], #8", factor, value)
			load(line, terms...)
			for c, sum := range sums {
				addProduct(sum, terms[c], factor)
			}
		}
	})
	for c, sum := range even {
		f64("fadd", sum, sum, odd[c])
	}
	store(param("out"), even...)
}

// loadBytes reads 16 bytes as 16-bit numbers.
func loadBytes(values []v, p x) {
	arm("ldr %s, [%v], #16", values[1].q(), p)
	arm("ushll %v.8h, %v.8b, #0", values[0], values[1])
	arm("ushll2 %v.8h, %v.16b, #0", values[1], values[1])
}

// digitProducts emits the dot products of a row of bytes with four vectors of
// 16-bit digits, which lie stride apart. They are added to sums.
func digitProducts() {
	row, stride := base("row"), param("stride")
	vectors := []x{param("digits"), newX(), newX(), newX()}
	for i := 1; i < len(vectors); i++ {
		arm("add %v, %v, %v, lsl #1", vectors[i], vectors[i-1], stride)
	}
	parts, values, digits := zeros(4*len(vectors)), newVs(2), newVs(2)
	loop("next", length("row"), 16, func() {
		loadBytes(values, row)
		for i, p := range vectors {
			load(p, digits...)
			advance(32, p)
			for u := range values {
				arm("smlal %v.4s, %v.4h, %v.4h", parts[4*i+2*u], values[u], digits[u])
				arm("smlal2 %v.4s, %v.8h, %v.8h", parts[4*i+2*u+1], values[u], digits[u])
			}
		}
	})

	totals := zeros(len(vectors)) // Each has two lanes of 64 bits.
	for i, part := range parts {
		arm("sadalp %v.2d, %v.4s", totals[i/4], part)
	}
	out, sums := param("sums"), newVs(2)
	load(out, sums...)
	for u, sum := range sums {
		lanewise("2d", "addp", totals[2*u], totals[2*u], totals[2*u+1])
		lanewise("2d", "add", sum, sum, totals[2*u])
	}
	store(out, sums...)
}

func addBytes() {
	p, row := base("digits"), param("row")
	sign, values, digits := newV(), newVs(2), newVs(2)
	arm("dup %v.8h, w%d", sign, int(param("sign")))
	loop("next", length("digits"), 16, func() {
		loadBytes(values, row)
		load(p, digits...)
		for u := range digits {
			lanewise("8h", "mla", digits[u], values[u], sign)
		}
		store(p, digits...)
		advance(32, p)
	})
}
