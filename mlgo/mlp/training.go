package mlp

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gonbml/gonb-ml/internal/learn"
	"github.com/gonbml/gonb-ml/mlgo"
)

// Reasons to stop, beside those of package mlgo.
const (
	Diverged     mlgo.Stop = "diverged"      // the loss or a weight overflowed
	StoppedEarly mlgo.Stop = "stopped early" // the loss on the rows of EarlyStopping no longer fell
)

// tolerance is the least fall in the loss that counts as progress.
const tolerance = 1e-4

// A training is one call of Fit or Resume.
type training struct {
	settings  Config // With the defaults filled in.
	epochsSet bool   // Whether the caller chose Epochs.
	schema    mlgo.Schema

	train      examples
	validation examples // The rows that EarlyStopping set aside, if any.
	heldOut    examples // The rows that the history scores, if any.

	descent *descent
	history mlgo.History

	// The model will have these: the state after the last whole epoch, or with EarlyStopping after the best.
	keptNetwork network
	keptSolver  solverState

	firstLoss  float64 // Of the first batch, before any step.
	lowestLoss float64 // The loss that Patience goes by.
	stalled    int     // Epochs in a row without progress.
}

func newTraining(c Config, from *Model, train *mlgo.Dataset) (*training, error) {
	if from == nil || from.network.parameters == nil {
		return nil, learn.ErrNotFitted
	}
	settings, err := c.withShapeOf(from.network)
	if err != nil {
		return nil, err
	}
	t := &training{
		settings:    settings,
		epochsSet:   c.Epochs != 0,
		schema:      from.Info().Schema,
		keptNetwork: from.network,
		keptSolver:  from.solver,
		firstLoss:   math.NaN(),
		lowestLoss:  math.Inf(1),
	}
	if from.solver.solver != settings.Solver {
		t.keptSolver = newSolverState(settings.Solver, len(from.network.parameters))
	}
	if err := t.takeRows(train); err != nil {
		return nil, err
	}
	t.settings.Batch = min(settings.Batch, len(t.train.class))
	t.history = learn.Continue(from.history, len(t.train.class), len(t.heldOut.class))
	if err := checkSize(from.network.widths, t.settings.Batch); err != nil {
		return nil, err
	}
	if settings.EarlyStopping && len(from.history.Loss) > 0 { // The best weights may be those of from.
		t.lowestLoss, _, err = t.validation.evaluate(context.Background(), from.network)
	}
	return t, err
}

// withShapeOf completes the settings for training n, whose shape they must not contradict.
func (c Config) withShapeOf(n network) (Config, error) {
	if c.Hidden == nil {
		c.Hidden = n.hidden()
	}
	if c.Activation == "" {
		c.Activation = n.activation
	}
	c, err := c.complete()
	if err != nil {
		return c, err
	}
	if !slices.Equal(c.Hidden, n.hidden()) || c.Activation != n.activation {
		return c, fmt.Errorf("the settings ask for hidden layers %v of %s, but the model to resume has %v of %s",
			c.Hidden, c.Activation, n.hidden(), n.activation)
	}
	return c, nil
}

// takeRows checks the training rows and the held-out ones, and sets aside those for EarlyStopping.
func (t *training) takeRows(train *mlgo.Dataset) (err error) {
	if err := train.ValidateTraining(); err != nil {
		return err
	}
	if t.train, err = examplesOf(train, t.schema, learn.Known); err != nil {
		return err
	}
	if t.settings.EarlyStopping {
		rest, aside, err := t.train.SplitStratified(0.9, t.settings.Seed)
		if err != nil {
			return fmt.Errorf("cannot set rows aside for EarlyStopping: %w", err)
		}
		var errRest, errAside error
		t.train, errRest = examplesOf(rest, t.schema, learn.Known)
		t.validation, errAside = examplesOf(aside, t.schema, learn.Known)
		if err := errors.Join(errRest, errAside); err != nil {
			return err
		}
	}
	t.heldOut = t.validation
	if t.settings.HeldOut != nil {
		if t.heldOut, err = examplesOf(t.settings.HeldOut, t.schema, learn.Labelled); err != nil {
			return fmt.Errorf("the held-out rows: %w", err)
		}
	}
	return nil
}

func (t *training) run(ctx context.Context) (*Model, error) {
	t.descent = newDescent(t.settings, t.keptNetwork.clone(), t.keptSolver.clone())
	defer t.descent.close()

	loop := mlgo.EpochLoop{Task: "Training the network", Epochs: t.settings.Epochs, OnEpoch: t.settings.OnEpoch}
	t.history.Stop = ""
	err := loop.Run(ctx, &t.history, t.epoch)
	if t.history.Stop == "" {
		return nil, err
	}
	return &Model{
		info:    mlgo.Info{Name: t.settings.String(), Schema: t.schema, Stop: t.history.Stop, Advice: t.advise()},
		layers:  t.keptNetwork.toLayers(),
		network: t.keptNetwork,
		solver:  t.keptSolver,
		history: t.history,
	}, err
}

// epoch takes one pass over the training rows, records it, and says whether to stop.
func (t *training) epoch(ctx context.Context) (mlgo.Stop, error) {
	loss, mistakes, err := t.pass(ctx)
	if err != nil {
		return "", err
	}
	if !fitsFloat32(loss) || !allFinite(t.descent.network.parameters) || !allFinite(t.descent.solver.variance) {
		return Diverged, nil
	}
	watched := loss
	if t.settings.EarlyStopping {
		if watched, _, err = t.validation.evaluate(ctx, t.descent.network); err != nil {
			return "", err
		}
	}
	h := &t.history
	if h.HeldOutRows > 0 {
		heldOutLoss, heldOutMistakes, err := t.heldOut.evaluate(ctx, t.descent.network)
		if err != nil {
			return "", err
		}
		if !fitsFloat32(heldOutLoss) {
			return Diverged, nil
		}
		h.HeldOutLoss = append(h.HeldOutLoss, heldOutLoss)
		h.HeldOutMistakes = append(h.HeldOutMistakes, heldOutMistakes)
	}
	h.Loss = append(h.Loss, loss)
	h.Mistakes = append(h.Mistakes, mistakes)

	if !t.settings.EarlyStopping || watched < t.lowestLoss {
		t.keptNetwork = t.descent.network.clone()
		t.keptSolver = t.descent.solver.clone()
	}
	return t.checkProgress(watched), nil
}

// pass takes a step for each batch. It returns the mean loss of the rows, and their mistakes.
func (t *training) pass(ctx context.Context) (loss float64, mistakes int, err error) {
	order := sequence(0, len(t.train.class))
	if !t.settings.InOrder {
		rng := random(t.settings.Seed, firstEpochStream+len(t.history.Mistakes))
		rng.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	}
	for rows := range slices.Chunk(order, t.settings.Batch) {
		batchLoss, batchMistakes, err := t.descent.step(ctx, t.train, rows)
		if err != nil {
			return 0, 0, err
		}
		if math.IsNaN(t.firstLoss) {
			t.firstLoss = batchLoss / float64(len(rows))
		}
		loss += batchLoss
		mistakes += batchMistakes
	}
	return loss / float64(len(order)), mistakes, nil
}

// checkProgress takes an epoch's loss, and gives a reason to stop once Patience has run out.
func (t *training) checkProgress(loss float64) mlgo.Stop {
	if loss <= t.lowestLoss-tolerance {
		t.stalled = 0
	} else {
		t.stalled++
	}
	t.lowestLoss = min(t.lowestLoss, loss)
	switch {
	case t.settings.Patience == 0 || t.stalled <= t.settings.Patience:
		return ""
	case t.settings.EarlyStopping:
		return StoppedEarly
	default:
		return mlgo.Converged
	}
}
