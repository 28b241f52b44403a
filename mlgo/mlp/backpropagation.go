package mlp

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/internal/learn"
	"github.com/gonbml/gonb-ml/mlgo"
)

// Gradient returns the mean loss on the rows of d, without weight decay, and
// its derivative with respect to each weight and bias, in the shape of [Model.Layers].
//
// It is backpropagation (Rumelhart, Hinton and Williams, 1986) as the textbook
// has it, a row at a time and in float64. Use it to check a loop of your own.
func (m *Model) Gradient(d *mlgo.Dataset) (loss float64, gradient []Layer, err error) {
	d, class, err := learn.Known(d, m.Info().Schema)
	if err != nil {
		return 0, nil, err
	}
	if err := d.ValidateValues(); err != nil {
		return 0, nil, err
	}
	for _, layer := range m.layers {
		gradient = append(gradient, newLayer(layer.Weights.Dims()))
	}
	share := 1 / float64(len(class))
	scores := make([]float64, len(m.info.Classes))
	for i := range class {
		signals := forward(m.layers, m.network.activation, d.Row(i))
		outputs := signals[len(m.layers)]

		classScores(scores, outputs)
		loss += share * crossEntropy(scores, class[i])
		delta := scores[len(scores)-len(outputs):]
		floats.Scale(share, delta)

		backward(m.layers, m.network.activation, signals, delta, gradient)
	}
	return loss, gradient, nil
}

// forward takes one row through the layers. In what it returns, signals[l] is
// the input of layer l, and the last signal is the output of the last layer.
func forward(layers []Layer, activation Activation, x []float64) (signals [][]float64) {
	signals = append(signals, x)
	for l, layer := range layers {
		isHidden := l < len(layers)-1
		outputs := make([]float64, len(layer.Bias))
		for j, bias := range layer.Bias {
			outputs[j] = floats.Dot(layer.Weights.RawRowView(j), signals[l]) + bias
			if isHidden {
				outputs[j] = activation.at(outputs[j])
			}
		}
		signals = append(signals, outputs)
	}
	return signals
}

// backward adds one row's part to the gradient, by the chain rule. A neuron's
// delta is the derivative of the loss with respect to its z = w·x + b. The
// deltas given are those of the last layer.
func backward(layers []Layer, activation Activation, signals [][]float64, delta []float64, gradient []Layer) {
	for l := len(layers) - 1; l >= 0; l-- {
		inputs := signals[l]

		// A weight moves z by as much as its input, and the bias moves it by 1.
		for j := range delta {
			floats.AddScaled(gradient[l].Weights.RawRowView(j), delta[j], inputs)
			gradient[l].Bias[j] += delta[j]
		}
		if l == 0 {
			return
		}

		// A neuron of the layer before reaches the loss through every neuron that it feeds.
		before := make([]float64, len(inputs))
		for i, output := range inputs {
			outgoing := mat.Col(nil, i, layers[l].Weights)
			before[i] = floats.Dot(outgoing, delta) * activation.slope(output)
		}
		delta = before
	}
}
