package mlgo

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A sigmoid turns a score s into the probability 1 / (1 + exp(−(slope·s + intercept))).
type sigmoid struct{ slope, intercept float64 }

func (c sigmoid) logOdds(score float64) float64 { return c.slope*score + c.intercept }

func (c sigmoid) probability(score float64) float64 { return 1 / (1 + math.Exp(-c.logOdds(score))) }

// fitSigmoid finds the sigmoid under which the entries' classes are most likely.
//
// The method is from J. Platt, "Probabilistic outputs for support vector
// machines" (1999). It is solved by Newton's method with step halving, after
// Lin, Lin and Weng, "A note on Platt's probabilistic outputs" (2007).
func fitSigmoid(entries []entry) sigmoid {
	// Counting one made-up row of each class more keeps the targets away from 0
	// and 1, so the slope stays finite even if the scores part the classes.
	var positives, negatives, largest float64
	for _, e := range entries {
		if e.positive {
			positives++
		} else {
			negatives++
		}
		largest = max(largest, math.Abs(e.score))
	}
	curve := sigmoid{intercept: math.Log((positives + 1) / (negatives + 1))}
	if largest == 0 {
		return curve
	}
	var sample plattSample
	for _, e := range entries {
		target := 1 / (negatives + 2)
		if e.positive {
			target = (positives + 1) / (positives + 2)
		}
		sample = append(sample, plattRow{score: e.score / largest, target: target})
	}
	const maxSteps = 100
	for range maxSteps {
		next, improved := sample.newtonStep(curve)
		if !improved {
			break
		}
		curve = next
	}
	curve.slope /= largest
	return curve
}

// A plattSample holds scores, scaled to at most 1, and the probability that each should get.
type plattSample []plattRow

type plattRow struct{ score, target float64 }

// loss is the cross-entropy of the targets and the curve's probabilities.
func (sample plattSample) loss(curve sigmoid) float64 {
	sum := 0.0
	for _, row := range sample {
		z := curve.logOdds(row.score)
		softplus := max(z, 0) + math.Log1p(math.Exp(-math.Abs(z))) // ln(1 + eᶻ), without overflow
		sum += softplus - row.target*z
	}
	return sum
}

// newtonStep returns a curve with a lower loss, if it finds one.
func (sample plattSample) newtonStep(curve sigmoid) (next sigmoid, improved bool) {
	const ridge = 1e-12 // It keeps the Hessian invertible where all scores are equal.
	var gradSlope, gradIntercept, hessBoth float64
	hessSlope, hessIntercept := ridge, ridge
	for _, row := range sample {
		p := curve.probability(row.score)
		gradSlope += (p - row.target) * row.score
		gradIntercept += p - row.target
		hessSlope += p * (1 - p) * row.score * row.score
		hessBoth += p * (1 - p) * row.score
		hessIntercept += p * (1 - p)
	}
	determinant := hessSlope*hessIntercept - hessBoth*hessBoth
	stepSlope := (hessIntercept*gradSlope - hessBoth*gradIntercept) / determinant
	stepIntercept := (hessSlope*gradIntercept - hessBoth*gradSlope) / determinant
	before := sample.loss(curve)
	for length := 1.0; length > 1e-10; length /= 2 {
		next = sigmoid{slope: curve.slope - length*stepSlope, intercept: curve.intercept - length*stepIntercept}
		if sample.loss(next) < before {
			return next, true
		}
	}
	return curve, false
}

// couple turns the probabilities that pairs of classes give into one for each
// class. wins[k] is the probability of the class of pairs[k], given that the row
// is of that class or of its rival.
//
// With rᵢⱼ for those, it finds the p with Σp = 1 that minimises
// Σ (rⱼᵢ·pᵢ − rᵢⱼ·pⱼ)², which is pᵀQp. This is the second method of Wu, Lin and
// Weng, "Probability estimates for multi-class classification by pairwise
// coupling" (2004). At the minimum all entries of Qp are equal, so p is a
// multiple of the solution of (Q + 11ᵀ)·p = 1.
func couple(p []float64, pairs []contest, wins []float64) error {
	const smallest = 1e-7 // Certain wins could make the matrix singular.
	classes := len(p)
	q := mat.NewSymDense(classes, nil)
	ones := mat.NewVecDense(classes, nil)
	for i := range classes {
		q.SetSym(i, i, 1)
		ones.SetVec(i, 1)
	}
	for k, pair := range pairs {
		i, j := pair.class, pair.rival
		rij := min(max(wins[k], smallest), 1-smallest)
		rji := 1 - rij
		q.SetSym(i, i, q.At(i, i)+rji*rji)
		q.SetSym(j, j, q.At(j, j)+rij*rij)
		q.SetSym(i, j, 1-rij*rji)
	}
	var factors mat.Cholesky
	if !factors.Factorize(q) {
		return mat.ErrSingular
	}
	if err := factors.SolveVecTo(mat.NewVecDense(classes, p), ones); err != nil {
		return err
	}
	normalise(p)
	return nil
}

// normalise makes p sum to 1. Rounding may have left an entry just below 0, or all at 0.
func normalise(p []float64) {
	for i := range p {
		p[i] = max(p[i], 1e-300)
	}
	floats.Scale(1/floats.Sum(p), p)
}
