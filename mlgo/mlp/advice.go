package mlp

import (
	"fmt"
	"math"

	"github.com/gonbml/gonb-ml/internal/learn"
	"github.com/gonbml/gonb-ml/mlgo"
)

// Topics of advice, beside those of package mlgo.
const (
	LossDiverges mlgo.Topic = "loss diverges" // training made the loss worse
	DeadNeurons  mlgo.Topic = "dead neurons"  // hidden neurons give the same output for every row
	Unscaled     mlgo.Topic = "unscaled"      // the features are far larger or smaller than 1
)

func (t *training) advise() []mlgo.Advice {
	if t.history.Stop == mlgo.Cancelled {
		return nil
	}
	advice := t.divergence()
	if advice == nil && t.history.Mistakes[len(t.history.Mistakes)-1] == 0 {
		return nil // Whatever could have stood in its way did not.
	}
	advice = append(advice, t.deadNeurons()...)
	advice = append(advice, scales(t.train.Dataset)...)
	if advice == nil {
		return t.unfinished()
	}
	return advice
}

func advicef(topic mlgo.Topic, format string, values ...any) []mlgo.Advice {
	return []mlgo.Advice{{Topic: topic, Text: fmt.Sprintf(format, values...)}}
}

// divergence advises if the loss overflowed, or ended well above both its start and that of a blind guess.
func (t *training) divergence() []mlgo.Advice {
	const margin = 1.2
	losses := t.history.Loss
	remedy := fmt.Sprintf("The steps are too long: try Eta (--eta) %.2g.", t.settings.Eta/10)
	if t.history.Stop == Diverged {
		return advicef(LossDiverges, "The numbers overflowed in epoch %d, which the model leaves out. %s",
			len(losses)+1, remedy)
	}
	first, last := min(t.firstLoss, losses[0]), losses[len(losses)-1]
	guess := math.Log(float64(t.train.classes)) // The loss of giving every class the same probability.
	if last <= margin*max(first, guess) {
		return nil
	}
	return advicef(LossDiverges, "The loss rose from %.3g to %.3g, where a blind guess has %.3g. %s",
		first, last, guess, remedy)
}

// deadNeurons advises if half of a layer or more gives the same output for every row of a sample.
func (t *training) deadNeurons() []mlgo.Advice {
	const sampleRows = 500
	count := len(t.train.class)
	sample := make([]int, min(count, sampleRows))
	for i := range sample {
		sample[i] = i * count / len(sample)
	}
	b := newBatch(t.keptNetwork, len(sample))
	b.load(t.train.X, sample)
	b.forward()

	remedy := "Try a lower Eta (--eta), more neurons, another Seed (--seed) or the activation tanh."
	if t.settings.Activation != ReLU {
		remedy = "They are stuck on a flat end of their curve: try a lower Eta (--eta), or smaller features."
	}
	for l, neurons := range t.keptNetwork.hidden() {
		if dead := b.constantNeurons(l); 2*dead >= neurons {
			return advicef(DeadNeurons, "In hidden layer %d, %d of %d neurons are dead: each gives the same output "+
				"for all %d training rows that were tried, so it tells none apart. %s",
				l+1, dead, neurons, len(sample), remedy)
		}
	}
	return nil
}

// constantNeurons counts the neurons of layer l whose output is the same for every row.
func (b batch) constantNeurons(l int) int {
	outputs := b.outputs(l)
	varies := make([]bool, outputs.Cols)
	first := outputs.Row(0)
	for i := range outputs.Rows {
		for j, output := range outputs.Row(i) {
			varies[j] = varies[j] || output != first[j]
		}
	}
	constant := 0
	for j := range varies {
		if !varies[j] {
			constant++
		}
	}
	return constant
}

// scales advises if the features are unlike those that the first weights and the default Eta are made for.
func scales(d *mlgo.Dataset) []mlgo.Advice {
	const tooLarge, tooSmall = 20, 0.01
	if advice := learn.ScaleAdvice(d, "no one size of step suits all the weights"); advice != nil {
		return advice
	}
	column, largest := 0, 0.0
	for _, spread := range learn.Spreads(d) {
		if size := math.Hypot(spread.Mean, spread.StdDev); size > largest { // The root mean square.
			column, largest = spread.Column, size
		}
	}
	if largest == 0 || tooSmall <= largest && largest <= tooLarge {
		return nil
	}
	return advicef(Unscaled, "A network learns best from features of about size 1, and the largest here, %q, "+
		"is typically %.3g. %s.", d.Feature(column), largest, learn.ScaleHint)
}

// unfinished advises if the default number of epochs cut short a loss that was still falling.
func (t *training) unfinished() []mlgo.Advice {
	if t.epochsSet || t.history.Stop != mlgo.EpochsUsedUp || t.stalled > 0 {
		return nil
	}
	return advicef(mlgo.NotConverged, "The loss was still falling after %d epochs. "+
		"More Epochs (--epochs) or a higher Eta (--eta) would fit the training rows better.", len(t.history.Loss))
}
