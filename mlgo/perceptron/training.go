package perceptron

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gonbml/gonb-ml/internal/compute/vec"
	"github.com/gonbml/gonb-ml/internal/compute/work"
	"github.com/gonbml/gonb-ml/internal/learn"
	"github.com/gonbml/gonb-ml/mlgo"
)

var errOverflow = errors.New("the weights grew beyond what float64 holds: lower Eta, or scale the features")

// recordLimit is the most bytes that a trace or the snapshots may take.
const recordLimit = 1 << 30

// options are a rule's settings, and the ways in which it differs from the others.
type options struct {
	rule                  string
	eta, defaultEta       float64
	epochs, defaultEpochs int
	keep                  Keep
	heldOut               *mlgo.Dataset
	onEpoch               func(mlgo.History)
	snapshots, trace      bool

	twoClasses bool // More are an error.
	perClass   bool // Even two classes get a neuron each.
	noBias     bool
	allEpochs  bool
	byColumns  bool // Only the pocket then needs the sparse rows.
	// unitSteps trains as if eta were 1 and multiplies by it afterwards, so
	// that not even rounding lets eta change a prediction.
	unitSteps bool
}

// A training is one call of Fit.
type training struct {
	options
	data   *mlgo.Dataset
	schema mlgo.Schema
	rows   []vec.SparseRow
	class  []int

	w           weights
	steps       int
	corrections int // Changes to the weights in this epoch.
	// lag, for Average, is the sum of each change times the steps before it.
	// The mean of the weights is then w − lag/steps.
	lag            weights
	pocket         weights
	pocketMistakes int

	heldOutRows  []vec.SparseRow
	heldOutClass []int

	model  *Model
	cycles cycleFinder
}

// An epoch takes one pass over the rows, and counts the mistakes.
type epoch func(context.Context) (mistakes int, err error)

// plan checks the settings and the data, and fills in the defaults.
func plan(train *mlgo.Dataset, o options) (*training, error) {
	schema, class, err := learn.Classes(train)
	if err != nil {
		return nil, err
	}
	outputs := len(schema.Classes)
	if o.twoClasses && outputs > 2 {
		return nil, fmt.Errorf("the %s rule needs two classes, and the data has %d: use perceptron.Online", o.rule, outputs)
	}
	if outputs == 2 && !o.perClass {
		outputs = 1
	}
	if o.eta, err = learn.Positive("Eta", o.eta, o.defaultEta); err != nil {
		return nil, err
	}
	if o.epochs, err = learn.Positive("Epochs", o.epochs, o.defaultEpochs); err != nil {
		return nil, err
	}
	if o.keep < Last || o.keep > Pocket {
		return nil, fmt.Errorf("unknown Keep %d: use Last, Average or Pocket", o.keep)
	}
	t := &training{options: o, data: train, schema: schema, class: class, w: newWeights(outputs, schema.Columns)}
	records := float64(o.epochs)
	if o.trace {
		records *= float64(len(class))
	}
	if size := records * float64(8*len(t.w.values)+500); (o.trace || o.snapshots) && size > recordLimit {
		return nil, fmt.Errorf("recording the weights %.0f times would take %.1f GB: use fewer epochs or rows, or a rule that records nothing", records, size/1e9)
	}
	if o.keep == Average {
		t.lag = t.w.clone()
	}
	t.model = &Model{
		info:    mlgo.Info{Name: describe(o.rule, o.eta, o.keep), Schema: schema},
		history: mlgo.History{Rows: len(class), Epochs: o.epochs},
		scale:   1,
	}
	if o.unitSteps {
		t.model.scale = o.eta
	}
	return t, nil
}

// add adds a times row i to the weights of a rule with one neuron.
func (t *training) add(i int, a float64) {
	if a == 0 {
		return
	}
	t.corrections++
	t.rows[i].AddTo(t.w.values, t.w.stride(), a)
	if t.keep == Average {
		t.rows[i].AddTo(t.lag.values, t.w.stride(), a*float64(t.steps))
	}
}

// move takes row i from one neuron's weights, and adds it to another's.
func (t *training) move(i, from, to int) {
	t.corrections++
	t.rows[i].Move(t.w.values, t.w.stride(), from, to, 1)
	if t.keep == Average {
		t.rows[i].Move(t.lag.values, t.w.stride(), from, to, float64(t.steps))
	}
}

// nudge adds a to one weight.
func (t *training) nudge(neuron, input int, a float64) {
	*t.w.at(neuron, input) += a
	if t.keep == Average {
		*t.lag.at(neuron, input) += float64(a * float64(t.steps))
	}
}

// kept returns the weights that the model would have now. They may be the live ones.
func (t *training) kept() weights {
	switch {
	case t.keep == Average && t.steps > 0:
		mean := t.w.clone()
		for i, lag := range t.lag.values {
			mean.values[i] -= lag / float64(t.steps)
		}
		return mean
	case t.pocket.values != nil:
		return t.pocket
	}
	return t.w
}

func (t *training) load(ctx context.Context) (err error) {
	biasInput := -1.0
	if t.noBias {
		biasInput = 0
	}
	if t.byColumns && t.keep != Pocket {
		err = learn.Finite(t.data.X, t.schema.Features)
	} else {
		t.rows, err = compress(ctx, t.data.X, t.schema.Features, biasInput)
	}
	if err != nil || t.heldOut == nil {
		return err
	}
	held, err := t.heldOut.Align(t.schema)
	if err == nil && held.Y == nil {
		err = errors.New("they have no labels")
	}
	if err == nil {
		t.heldOutRows, err = compress(ctx, held.X, held.Features, biasInput)
	}
	if err != nil {
		return fmt.Errorf("the held-out rows: %w", err)
	}
	for _, label := range held.Y {
		t.heldOutClass = append(t.heldOutClass, slices.Index(t.schema.Classes, label))
	}
	t.model.history.HeldOutRows = len(held.Y)
	return nil
}

func (t *training) run(ctx context.Context, pass epoch) (*Model, error) {
	ctx, task := work.Start(ctx, "Training the perceptron")
	defer task.End()
	if err := t.load(ctx); err != nil {
		return nil, err
	}
	m, h := t.model, &t.model.history
	var stopped error
	for h.Stop == "" {
		t.corrections = 0
		mistakes, err := pass(ctx)
		switch {
		case err != nil && ctx.Err() != nil:
			h.Stop, stopped = mlgo.Cancelled, fmt.Errorf("training was stopped after %d epochs: %w", len(h.Mistakes), err)
		case err != nil:
			return nil, err
		case slices.ContainsFunc(t.w.values, func(v float64) bool { return !(math.Abs(v*m.scale) <= math.MaxFloat64) }):
			return nil, errOverflow
		default:
			t.endEpoch(mistakes)
		}
		if t.onEpoch != nil {
			t.onEpoch(*h)
		}
		task.Set(float64(len(h.Mistakes)) / float64(t.epochs))
	}
	m.w, m.info.Stop, m.info.Advice = t.kept(), h.Stop, t.advise()
	return m, stopped
}

func (t *training) endEpoch(mistakes int) {
	m, h := t.model, &t.model.history
	h.Mistakes = append(h.Mistakes, mistakes)
	if t.keep == Pocket {
		if n := t.w.mistakes(t.rows, t.class); t.pocket.values == nil || n < t.pocketMistakes {
			t.pocket, t.pocketMistakes = t.w.clone(), n
		}
	}
	if t.heldOut != nil {
		h.HeldOutMistakes = append(h.HeldOutMistakes, t.kept().mistakes(t.heldOutRows, t.heldOutClass))
	}
	if t.snapshots {
		m.snapshots = append(m.snapshots, t.kept().clone())
	}
	switch last := len(h.Mistakes) == t.epochs; {
	case t.corrections == 0 && (last || !t.allEpochs):
		h.Stop = mlgo.Converged
	case last:
		h.Stop = mlgo.EpochsUsedUp
	}
	if t.corrections > 0 {
		t.cycles.see(t.w.values, len(h.Mistakes))
	}
}
