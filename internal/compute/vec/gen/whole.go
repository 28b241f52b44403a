package main

import (
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// digitProducts emits the dot products of a row of bytes with four vectors of
// 16-bit digits, which lie stride apart. They are added to sums.
func digitProducts() {
	function("digitProductsSIMD", "row []uint8, digits *int16, stride int, sums *int64")
	row, stride := base("row"), param("stride")
	digits := []reg.Register{param("digits"), b.GP64(), b.GP64(), b.GP64()}
	for v := 1; v < len(digits); v++ {
		b.LEAQ(at(digits[v-1], stride, 2), digits[v])
	}
	sums := avx2.zeros(1, len(digits))[0]
	loop("next", length("row"), 16, func(j reg.Register) {
		b.PREFETCHT0(at(row, j, 1).Offset(2048)) // Rows follow each other in memory.
		x := b.YMM()
		b.VPMOVZXBW(at(row, j, 1), x)
		for v, sum := range sums {
			product := b.YMM()
			b.VPMADDWD(at(digits[v], j, 2), x, product)
			b.VPADDD(product, sum, sum)
		}
	})

	// Widen each sum's eight lanes to four of 64 bits.
	for _, sum := range sums {
		upper := b.YMM()
		b.VEXTRACTI128(op.U8(1), sum, upper.AsX())
		b.VPMOVSXDQ(upper.AsX(), upper)
		b.VPMOVSXDQ(sum.AsX(), sum)
		b.VPADDQ(upper, sum, sum)
	}
	// Add those up, for two vectors at a time.
	out := op.Mem{Base: param("sums")}
	for v := 0; v < len(sums); v += 2 {
		even, odd := b.YMM(), b.YMM()
		b.VPUNPCKLQDQ(sums[v+1], sums[v], even)
		b.VPUNPCKHQDQ(sums[v+1], sums[v], odd)
		b.VPADDQ(odd, even, even)
		b.VEXTRACTI128(op.U8(1), even, odd.AsX())
		b.VPADDQ(odd.AsX(), even.AsX(), even.AsX())
		b.VPADDQ(out.Offset(8*v), even.AsX(), even.AsX())
		b.VMOVDQU(even.AsX(), out.Offset(8*v))
	}
	finish()
}

func addBytes() {
	function("addBytesSIMD", "digits []int16, row *uint8, sign int")
	digits, row := base("digits"), param("row")
	sign := b.YMM()
	b.VMOVQ(param("sign"), sign.AsX())
	b.VPBROADCASTW(sign.AsX(), sign)
	loop("next", length("digits"), 16, func(j reg.Register) {
		x := b.YMM()
		b.VPMOVZXBW(at(row, j, 1), x)
		b.VPMULLW(sign, x, x)
		b.VPADDW(at(digits, j, 2), x, x)
		b.VMOVDQU(x, at(digits, j, 2))
	})
	finish()
}
