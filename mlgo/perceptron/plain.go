package perceptron

import "gonum.org/v1/gonum/floats"

// This file has one epoch of each rule with nothing added for speed. Read it
// first: the rules in the other files are tested against it.

// plainBinary is Rosenblatt's rule (1958), for labels y of ±1. Novikoff (1962)
// proved that it runs out of mistakes wherever a line parts the classes.
func plainBinary(w []float64, b *float64, rows [][]float64, y []float64, eta float64) (mistakes int) {
	for i, x := range rows {
		score := floats.Dot(w, x) - *b
		if y[i]*score <= 0 {
			floats.AddScaled(w, eta*y[i], x)
			*b -= eta * y[i]
			mistakes++
		}
	}
	return mistakes
}

// plainOnline is the rule for many classes (Duda and Hart, 1973), with a row of
// w for each class.
func plainOnline(w, rows [][]float64, class []int, eta float64) (mistakes int) {
	scores := make([]float64, len(w))
	for i, x := range rows {
		for c := range w {
			scores[c] = floats.Dot(w[c], x)
		}
		guess := floats.MaxIdx(scores)
		if guess != class[i] {
			floats.AddScaled(w[guess], -eta, x)
			floats.AddScaled(w[class[i]], eta, x)
			mistakes++
		}
	}
	return mistakes
}

// plainTraced takes the step of Widrow and Hoff's delta rule (1960), for labels
// of 0 and 1, wherever sign(result)·label ≤ 0.
func plainTraced(w []float64, b *float64, rows [][]float64, label []float64, eta float64) (mistakes int) {
	for i, x := range rows {
		result := floats.Dot(w, x) - *b
		if label[i] == 0 || result <= 0 {
			floats.AddScaled(w, eta*(label[i]-result), x)
			*b -= eta * (label[i] - result)
			mistakes++
		}
	}
	return mistakes
}

// plainBatch sums Rosenblatt's corrections over all the rows, and then takes one
// step (Marsland, 2009). The targets are 0 and 1.
func plainBatch(w []float64, b *float64, rows [][]float64, target []float64, eta float64) (mistakes int) {
	wStep, bStep := make([]float64, len(w)), 0.0
	for i, x := range rows {
		fired := 0.0
		if floats.Dot(w, x)-*b > 0 {
			fired = 1
		}
		if fired != target[i] {
			floats.AddScaled(wStep, target[i]-fired, x)
			bStep -= target[i] - fired
			mistakes++
		}
	}
	floats.AddScaled(w, eta, wStep)
	*b += eta * bStep
	return mistakes
}
