package mlp

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gonbml/gonb-ml/internal/files/plain"
	"github.com/gonbml/gonb-ml/internal/learn"
	"github.com/gonbml/gonb-ml/mlgo"
)

// Off turns off the Momentum, Decay or Patience of a [Config], where 0 means the default.
const Off = -1

// Config holds the settings of a network. The zero value is ready to fit.
type Config struct {
	// Hidden has the number of neurons in each hidden layer. The default, for
	// nil, is one layer of 100. With []int{0} or []int{} there is no hidden
	// layer, and the network is softmax regression.
	Hidden []int
	// Activation is the function of the hidden neurons. The default is ReLU.
	Activation Activation
	// Solver turns gradients into steps. The default is Adam.
	Solver Solver
	// Eta is the learning rate, which sets the size of a step. The default is 0.001.
	Eta float64
	// Momentum is the part of its velocity that SGD keeps from one step to the
	// next. It is below 1, or Off. The default is 0.9.
	Momentum float64
	// Decay is the strength of weight decay, or Off. It adds Decay·Σw²/2 to the
	// summed loss of each batch, which pulls the weights, but not the biases,
	// towards zero. The default is 0.0001.
	Decay float64
	// Epochs is the most passes over the rows. The default is 200.
	Epochs int
	// Batch is the number of rows for each step. The default is 200.
	Batch int
	// Patience ends training, as converged, when the loss has not fallen by
	// 0.0001 for more than so many epochs. The default is 10. With Off, all the
	// epochs are run.
	Patience int
	// EarlyStopping sets a tenth of the training rows aside. Patience then goes
	// by their loss, and the model has the weights that made it lowest.
	EarlyStopping bool
	// InOrder takes the rows as they come. By default each epoch shuffles them.
	InOrder bool
	// Seed chooses the first weights, the order of the rows and those set aside.
	Seed int
	// HeldOut, if set, is scored after each epoch for the history. It has no say
	// in training. Without it, the history scores the rows of EarlyStopping.
	HeldOut *mlgo.Dataset
	// OnEpoch, if set, is called after each epoch, on the goroutine that called
	// Fit. The last call has Stop set. It must not change the history.
	OnEpoch func(mlgo.History)
}

var defaults = Config{
	Hidden: []int{100}, Activation: ReLU, Solver: Adam,
	Eta: 0.001, Momentum: 0.9, Decay: 0.0001, Epochs: 200, Batch: 200, Patience: 10,
}

// A search may vary these types, and a notebook's cache must restore what it found.
func init() { plain.Register(Config{}, ReLU, Adam) }

// Fit trains a network from random weights. See [mlgo.Learner] for what
// cancellation does. A loss that overflows is no error: the model then has the
// weights of the last good epoch, the Stop [Diverged], and advice.
func (c Config) Fit(ctx context.Context, train *mlgo.Dataset) (*Model, error) {
	schema, _, err := learn.Classes(train)
	if err != nil {
		return nil, err
	}
	settings, err := c.complete()
	if err != nil {
		return nil, err
	}
	widths := slices.Concat([]int{schema.Columns}, settings.Hidden, []int{outputsFor(schema)})
	if err := checkSize(widths, 1); err != nil {
		return nil, err
	}
	untrained := &Model{
		info:    mlgo.Info{Schema: schema},
		network: randomNetwork(widths, settings.Activation, c.Seed),
	}
	return c.Resume(ctx, untrained, train)
}

// Resume trains a copy of from for up to Epochs more epochs. The layers and
// their activation are those of from, and any other setting may change.
//
// With the same settings, 5 epochs and then 5 more give the model of 10 epochs,
// except that Patience counts from the start of each call, and EarlyStopping
// goes on from the best weights. The history keeps a held-out curve only if
// every call had as many held-out rows.
func (c Config) Resume(ctx context.Context, from *Model, train *mlgo.Dataset) (*Model, error) {
	t, err := newTraining(c, from, train)
	if err != nil {
		return nil, err
	}
	return t.run(ctx)
}

// complete checks the settings and fills in the defaults. A Momentum or Decay that is Off becomes 0.
func (c Config) complete() (Config, error) {
	c.Hidden = c.hiddenLayers()
	if slices.ContainsFunc(c.Hidden, func(neurons int) bool { return neurons < 1 }) {
		return c, fmt.Errorf("the Hidden setting is %v: each layer needs at least one neuron", c.Hidden)
	}
	c.Activation = cmp.Or(c.Activation, defaults.Activation)
	if err := c.Activation.check(); err != nil {
		return c, err
	}
	c.Solver = cmp.Or(c.Solver, defaults.Solver)
	if err := c.Solver.check(); err != nil {
		return c, err
	}
	var err error
	if c.Eta, err = learn.Positive("Eta", c.Eta, defaults.Eta); err != nil {
		return c, err
	}
	if c.Epochs, err = learn.Positive("Epochs", c.Epochs, defaults.Epochs); err != nil {
		return c, err
	}
	if c.Batch, err = learn.Positive("Batch", c.Batch, defaults.Batch); err != nil {
		return c, err
	}
	if c.Decay, err = positiveOrOff("Decay", c.Decay, defaults.Decay); err != nil {
		return c, err
	}
	if c.Patience, err = positiveOrOff("Patience", c.Patience, defaults.Patience); err != nil {
		return c, err
	}
	if c.Momentum, err = positiveOrOff("Momentum", c.Momentum, defaults.Momentum); err != nil {
		return c, err
	}
	if c.Momentum >= 1 {
		return c, fmt.Errorf("the Momentum setting is %v: it must be below 1", c.Momentum)
	}
	return c, nil
}

// positiveOrOff returns a setting's value, its default for 0, or 0 for Off.
func positiveOrOff[T int | float64](name string, value, fallback T) (T, error) {
	if value == Off {
		return 0, nil
	}
	value, err := learn.Positive(name, value, fallback)
	if err != nil {
		return 0, fmt.Errorf("%w, or mlp.Off", err)
	}
	return value, nil
}

func (c Config) hiddenLayers() []int {
	switch {
	case c.Hidden == nil:
		return defaults.Hidden
	case slices.Equal(c.Hidden, []int{0}):
		return []int{}
	}
	return c.Hidden
}

// String names the network and its main settings.
func (c Config) String() string {
	shape := describe(c.hiddenLayers(), cmp.Or(c.Activation, defaults.Activation))
	return fmt.Sprintf("%s, %s, eta = %.4g", shape, cmp.Or(c.Solver, defaults.Solver), cmp.Or(c.Eta, defaults.Eta))
}

// describe names a network's shape, such as "Network, 100+50 relu neurons".
func describe(hidden []int, activation Activation) string {
	if len(hidden) == 0 {
		return "Softmax regression"
	}
	if slices.Equal(hidden, []int{1}) {
		return fmt.Sprintf("Network, 1 %s neuron", activation)
	}
	return fmt.Sprintf("Network, %s %s neurons", join(hidden, "+"), activation)
}

func join(numbers []int, separator string) string {
	texts := make([]string, len(numbers))
	for i, n := range numbers {
		texts[i] = strconv.Itoa(n)
	}
	return strings.Join(texts, separator)
}

// Defaults implements [mlgo.Defaulter].
func (c Config) Defaults() []string {
	var names []string
	note := func(name string, isZero bool) {
		if isZero {
			names = append(names, name)
		}
	}
	note("Eta", c.Eta == 0)
	note("Momentum", c.Momentum == 0 && c.Solver == SGD)
	note("Decay", c.Decay == 0)
	note("Epochs", c.Epochs == 0)
	note("Batch", c.Batch == 0)
	note("Patience", c.Patience == 0)
	return names
}

// PrepareHeldOut implements [mlgo.Monitor].
func (c *Config) PrepareHeldOut(prepare func(*mlgo.Dataset) (*mlgo.Dataset, error)) error {
	return learn.PrepareHeldOut(&c.HeldOut, prepare)
}
