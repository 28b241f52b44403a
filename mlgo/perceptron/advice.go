package perceptron

import (
	"fmt"
	"math"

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
	var hash uint64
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

func (t *training) advise() []mlgo.Advice {
	if t.model.history.Stop != mlgo.EpochsUsedUp {
		return nil
	}
	var advice []mlgo.Advice
	if t.cycles.again > 0 {
		cause := "No straight boundary parts these classes: try an SVM with an RBF or Laplace kernel."
		switch {
		case t.allEpochs:
			cause = "Try perceptron.Binary, which converges wherever a straight boundary parts the classes."
		case t.noBias:
			cause = "No straight boundary through the origin parts these classes: try Bias (--bias), or an SVM with an RBF or Laplace kernel."
		case t.w.outputs > 1 && !t.perClass:
			cause = "No straight boundary parts each class from all the rest: try the online rule, or an SVM with an RBF or Laplace kernel."
		}
		advice = append(advice, mlgo.Advice{Topic: mlgo.WeightsCycle, Text: fmt.Sprintf(
			"The weights go round in a cycle: epoch %d ends where epoch %d did, so more epochs cannot help. %s", t.cycles.again, t.cycles.first, cause)})
	}
	return append(advice, learn.UnevenScales(t.data)...)
}
