package plotting

import (
	"errors"
	"fmt"

	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/mlgo"
)

// Weights draws each neuron of a perceptron, or of a network's first layer, as a
// picture of the given width. Red pixels excite it, and blue ones inhibit it.
// Neurons that stand for classes are named after them, and others are numbered.
func Weights(m interface {
	mlgo.Model
	Weights() *mat.Dense
}, width int) *Figure {
	if _, ok := mlgo.As[mlgo.Model](m); !ok {
		return failed(errNilModel)
	}
	all := &mlgo.Dataset{X: m.Weights(), ImageWidth: width}
	neurons, _ := all.Dims()
	classes := m.Info().Classes
	switch {
	case neurons == len(classes) && !hasHiddenLayer(m):
		all.Y = classes
	case neurons == 1 && len(classes) == 2 && !hasHiddenLayer(m):
		all.Y = classes[1:]
	default:
		all.Y = mlgo.Labels(mlgo.Range(1, neurons)...)
	}
	shown, err := pictures(all, mlgo.Range(0, min(neurons, maxTiles)-1))
	if err != nil {
		return failed(err)
	}
	columns := 5
	if neurons > 15 {
		columns = 10
	}
	f := imageGrid(shown, columns)
	lo, hi := extremes(shown.X.RawMatrix().Data)
	f.shade("weight", diverging, lo, hi, -lo, -hi)
	f.alt = fmt.Sprintf("The weights of %d neurons, as pictures.", len(shown.Y))
	return f
}

// A network is a model with hidden layers.
type network interface {
	mlgo.Model
	Weights() *mat.Dense
	Hidden(x mat.Matrix, layer int) (*mat.Dense, error)
}

func hasHiddenLayer(m mlgo.Model) bool {
	n, ok := m.(network)
	if !ok || n.Info().Columns == 0 {
		return false
	}
	_, err := n.Hidden(mat.NewDense(1, n.Info().Columns, nil), 0)
	return err == nil
}

// Neurons shows what the neurons of a network's first hidden layer respond to.
// For data of two features it shades the plane by the output of each of the
// first nine. For pictures it draws the weights of the first 40.
func Neurons(m mlgo.Model, d *mlgo.Dataset) *Figure {
	const maxPanels = 9
	net, ok := mlgo.Unwrap[network](m)
	if !ok || !hasHiddenLayer(net) {
		return failed(errors.New("the model has no hidden neurons"))
	}
	if d != nil && d.ImageWidth > 0 {
		return Weights(net, d.ImageWidth)
	}
	s, err := planeScene(m, d)
	if err != nil {
		return failed(err)
	}
	neurons, _ := net.Weights().Dims()
	var panels []*Figure
	for neuron := range min(neurons, maxPanels) {
		output := func(x mat.Matrix) ([]float64, error) {
			rows := *s.view
			rows.X, rows.Y, rows.IDs = mat.DenseCopyOf(x), nil, nil
			prepared, err := applySteps(&rows, stepsOf(m))
			if err != nil {
				return nil, err
			}
			outputs, err := net.Hidden(prepared.X, 0)
			if err != nil {
				return nil, err
			}
			return mat.Col(nil, neuron, outputs), nil
		}
		panel := surfaceOver(s.view, "output", func(places *mat.Dense) ([]float64, error) { return ask(s, places, output) })
		panel.Plot.Legend = newLegend() // Small panels have no room for one.
		panel.moreLegends = nil
		panels = append(panels, panel.Titled(fmt.Sprint("Neuron ", neuron+1)))
	}
	f := Panels(panels...)
	f.alt = fmt.Sprintf("The outputs of %d hidden neurons over the plane, under the rows.", len(panels))
	return f
}
