package perceptron

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/internal/compute/vec"
	"github.com/gonbml/gonb-ml/internal/learn"
	"github.com/gonbml/gonb-ml/mlgo"
)

// A cycleFinder notices when an epoch ends with the weights of an earlier one.
// Every later epoch is then a repeat.
type cycleFinder struct {
	epochOf      map[uint64]int // By a hash of the weights.
	first, again int
}

func (f *cycleFinder) see(values []float64, epoch int) {
	const maxEpochs = 1 << 16
	if f.again > 0 || epoch > maxEpochs {
		return
	}
	var hash uint64 // Each weight's bits are mixed in with a large odd multiplier.
	for _, v := range values {
		hash = (hash ^ math.Float64bits(v)) * 0x9e3779b97f4a7c15
		hash ^= hash >> 29
	}
	if f.epochOf == nil {
		f.epochOf = map[uint64]int{}
	}
	if first, seen := f.epochOf[hash]; seen {
		f.first, f.again = first, epoch
	}
	f.epochOf[hash] = epoch
}

const noStraightBoundary = "No straight boundary parts these classes: try an SVM with an RBF or Laplace kernel."

// advise reports a cycle, if there was one, with what it means for this rule.
func (f *cycleFinder) advise(meaning string) []mlgo.Advice {
	if f.again == 0 {
		return nil
	}
	text := fmt.Sprintf("The weights go round in a cycle: epoch %d ends where epoch %d did, "+
		"so more epochs cannot help. %s", f.again, f.first, meaning)
	return []mlgo.Advice{{Topic: mlgo.WeightsCycle, Text: text}}
}

func unevenScales(d *mlgo.Dataset) []mlgo.Advice {
	return learn.ScaleAdvice(d, "each correction swings the score far more through the wide ones, "+
		"and the weights are slow to settle")
}

// NeedsBias is the topic of advice that the classes differ in size and not in direction.
const NeedsBias mlgo.Topic = "needs a bias"

// needsBias gives each row of a sample to a class's mean, once by distance and
// once by direction from the origin. Without a bias, only direction can count.
func needsBias(d *mlgo.Dataset, class []int, classes int) []mlgo.Advice {
	count, features := d.Dims()
	sample := rand.New(rand.NewPCG(1, 1)).Perm(count)[:min(count, 200)]
	means, sizes := mat.NewDense(classes, features, nil), make([]float64, classes)
	for _, i := range sample {
		sizes[class[i]]++
	}
	for _, i := range sample {
		floats.AddScaled(means.RawRowView(class[i]), 1/sizes[class[i]], d.Row(i))
	}
	lengths := make([]float64, classes)
	for c := range lengths {
		lengths[c] = floats.Norm(means.RawRowView(c), 2)
	}
	nearness, alignment := make([]float64, classes), make([]float64, classes)
	wrongByDistance, wrongByDirection := 0, 0
	for _, i := range sample {
		for c, length := range lengths {
			product := floats.Dot(d.Row(i), means.RawRowView(c))
			nearness[c] = product - length*length/2 // Highest for the nearest mean.
			alignment[c] = product / cmp.Or(length, 1)
		}
		if vec.ArgMax(nearness) != class[i] {
			wrongByDistance++
		}
		if vec.ArgMax(alignment) != class[i] {
			wrongByDirection++
		}
	}
	if wrongByDirection <= 2*wrongByDistance+len(sample)/10 {
		return nil
	}
	return []mlgo.Advice{{Topic: NeedsBias, Text: "These classes differ more in their distance from the origin than " +
		"in their direction, and without a bias every boundary passes through the origin. Try Bias (--bias)."}}
}
