package mlgo_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/gonbml/gonb-ml/mlgo"
)

func ExampleFormatNumber() {
	fmt.Println(mlgo.FormatNumber(19.0/24), mlgo.FormatNumber(2.5), mlgo.FormatNumber(1118.3))
	// Output: 0.7917 2.5 1118
}

func TestAColumnHasEvenDecimals(t *testing.T) {
	for want, values := range map[string][]any{
		"0.8490 0.7917 1.0000": {163.0 / 192, 19.0 / 24, 1.0},
		"0.0417 0.7917":        {1.0 / 24, 19.0 / 24},
		"0.04167":              {1.0 / 24},
		"5.0 4.9 – 0.0":        {5.0, float32(4.9), math.NaN(), math.Copysign(0, -1)},
		"6393 0.50 1.5 0.25":   {6393, 0.5, "1.5", 0.25},
		"0.03125 0.5 32768":    {0.03125, 0.5, 32768.0},
		"1e-09 0.50 0.25 +Inf": {1e-9, 0.5, 0.25, math.Inf(1)},
	} {
		var table mlgo.Table
		for _, v := range values {
			table.Add(v)
		}
		if got := strings.Join(strings.Fields(table.String()), " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAddKeepsACellThatWasEdited(t *testing.T) {
	var table mlgo.Table
	table.Add(0.5)
	table.Rows[0][0] = "half"
	table.Add(0.25)
	if got := table.String(); got != "half\n0.25" {
		t.Errorf("got %q", got)
	}
}
