package main

// A tile has four rows of four vectors. Sixteen sums keep four multiply-add
// units busy, as each takes four cycles.
const (
	tileRows    = 4
	tileVectors = 4
	panelBytes  = 192 // One step of a panel: 24 float64s, or 48 words of four bytes.
)

// A tileRule says how a tile takes its rows' values and what it does with them.
type tileRule struct {
	element string // The Go type of a row's values.
	// read loads one step of a row and moves p on.
	read func(value v, p x)
	// combine adds what a row's value and a vector of the panel give to sum.
	combine func(sum, value, column, scratch v)
}

func tiles() {
	inBothLanes := func(value v, p x) { arm("ld1r { %v.2d }, [%v], #8", value, p) }
	tile("dotNEON", tileRule{
		element: "float64",
		read:    func(value v, p x) { arm("ldr %s, [%v], #8", value.d(), p) },
		combine: func(sum, value, column, _ v) { arm("fmla %v.2d, %v.2d, %v.d[0]", sum, column, value) },
	})
	tile("squaredNEON", tileRule{
		element: "float64",
		read:    inBothLanes,
		combine: func(sum, value, column, difference v) {
			f64("fsub", difference, value, column)
			f64("fmla", sum, difference, difference)
		},
	})
	tile("absoluteNEON", tileRule{
		element: "float64",
		read:    inBothLanes,
		combine: func(sum, value, column, difference v) {
			f64("fabd", difference, value, column)
			f64("fadd", sum, sum, difference)
		},
	})
	tile("bytesNEON", tileRule{
		element: "uint8",
		read:    func(value v, p x) { arm("ldr %s, [%v], #4", value.s(), p) },
		combine: func(sum, value, column, _ v) { arm("udot %v.4s, %v.16b, %v.4b[0]", sum, column, value) },
	})
	shiftBytes()
}

func tile(name string, rule tileRule) {
	params, resultShift := "rows **float64, panel *float64, steps int, out *float64", 3
	if rule.element == "uint8" {
		params, resultShift = "rows **uint8, panel *uint32, steps int, out *int32", 2
	}
	function(name, params+", stride int, resume bool", func() {
		sums := zeros(tileRows * tileVectors)
		eachRow := func(move func(x, ...v)) {
			out, stride := param("out"), param("stride")
			for r := range tileRows {
				move(out, sums[r*tileVectors:][:tileVectors]...)
				arm("add %v, %v, %v, lsl #%d", out, out, stride, resultShift)
			}
		}
		when("resume", flag("resume"), func() { eachRow(load) })

		table, panel := param("rows"), param("panel")
		var rows []x
		for r := range tileRows {
			rows = append(rows, newX())
			arm("ldr %v, [%v], #8", rows[r], table)
		}
		columns, values, scratch := newVs(tileVectors), newVs(tileRows), newVs(tileVectors)
		loop("step", param("steps"), 1, func() {
			load(panel, columns...)
			advance(panelBytes, panel)
			for r, value := range values {
				rule.read(value, rows[r])
			}
			for r, value := range values {
				for c, column := range columns {
					rule.combine(sums[r*tileVectors+c], value, column, scratch[c])
				}
			}
		})
		eachRow(store)
	})
}

// shiftBytes emits out[c] −= 128·Σ row, which turns Σ a·b into Σ a·(b − 128).
func shiftBytes() {
	function("shiftBytesNEON", "row []uint8, out []int32", func() {
		row, rest, sixteens := base("row"), length("row"), newX()
		sum, shift, bytes := zeros(1)[0], newV(), newV()
		arm("movi %v.16b, #128", shift)
		arm("and %v, %v, #0xfffffffffffffff0", sixteens, rest)
		arm("sub %v, %v, %v", rest, rest, sixteens)
		add := func(part string, size int) func() {
			return func() {
				arm("ldr %s, [%v], #%d", part, row, size)
				arm("udot %v.4s, %v.16b, %v.16b", sum, bytes, shift)
			}
		}
		loop("sixteen", sixteens, 16, add(bytes.q(), 16))
		loop("four", rest, 4, add(bytes.s(), 4))
		arm("addv %s, %v.4s", sum.s(), sum)
		arm("dup %v.4s, %v.s[0]", sum, sum)

		out, results := base("out"), newVs(4)
		loop("next", length("out"), 16, func() {
			load(out, results...)
			for _, r := range results {
				lanewise("4s", "sub", r, r, sum)
			}
			store(out, results...)
			advance(64, out)
		})
	})
}
