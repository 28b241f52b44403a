package plotting

import (
	"math"

	"gonum.org/v1/gonum/mat"
)

// answersAt returns the model's class at each corner of the grid, and its scores
// there if their signs give those classes. Scores are nil for a model that has
// none, or another threshold.
func (s *scene) answersAt(g grid) (classes []int, scores []float64, err error) {
	corners := g.corners()
	if scores, err = s.finiteScores(corners); err != nil {
		return nil, nil, err
	}
	// Asking the model is most of a draft's time, so a draft avoids asking twice.
	if g.draft && scores != nil && s.thresholdIsZero(corners, scores) {
		return s.classesBySign(scores), scores, nil
	}
	if classes, err = s.predict(corners); err != nil {
		return nil, nil, err
	}
	for i, class := range s.classesBySign(scores) {
		onBoundary := math.Abs(scores[i]) < 1e-9
		if class != classes[i] && !onBoundary {
			return classes, nil, nil
		}
	}
	return classes, scores, nil
}

// finiteScores returns the model's scores at the places, or nil unless it has a finite one for each.
func (s *scene) finiteScores(places *mat.Dense) ([]float64, error) {
	scorer, ok := s.scorer()
	if !ok {
		return nil, nil
	}
	scores, err := ask(s, places, scorer.Score)
	if err != nil || len(finiteValues(scores)) < len(scores) {
		return nil, err
	}
	return scores, nil
}

// classesBySign gives the second class to each positive score, and the first to the others.
func (s *scene) classesBySign(scores []float64) []int {
	if len(scores) == 0 {
		return nil
	}
	first, second := s.sides()
	classes := make([]int, len(scores))
	for i, score := range scores {
		classes[i] = first
		if score > 0 {
			classes[i] = second
		}
	}
	return classes
}

// thresholdIsZero asks the model at two places: those whose scores are nearest to 0
// on either side. Any other threshold that changes a class would change one of these.
func (s *scene) thresholdIsZero(places *mat.Dense, scores []float64) bool {
	nearest := map[int]int{} // For each class, the number of its place.
	for i, class := range s.classesBySign(scores) {
		if j, found := nearest[class]; !found || math.Abs(scores[i]) < math.Abs(scores[j]) {
			nearest[class] = i
		}
	}
	for class, i := range nearest {
		predicted, err := s.predict(mat.NewDense(1, 2, places.RawRowView(i)))
		if err != nil || predicted[0] != class {
			return false
		}
	}
	return true
}
