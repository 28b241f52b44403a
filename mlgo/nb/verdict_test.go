package nb_test

import "github.com/gonbml/gonb-ml/mlgo/nb"

func ExampleVerdict() {
	for _, wrong := range []int{3, 0} {
		nb.Verdict(wrong == 0, "%d of the 4 rows are wrong", wrong)
	}
	// Output:
	// Not yet: 3 of the 4 rows are wrong
	// Right: 0 of the 4 rows are wrong
}
