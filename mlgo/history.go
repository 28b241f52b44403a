package mlgo

// History is the record of training, epoch by epoch.
type History struct {
	// Mistakes counts the training rows that the rule got wrong in each epoch,
	// while the weights were still moving. Rows is the number of training rows.
	Mistakes []int
	Rows     int
	// HeldOutMistakes counts the held-out rows that the model got wrong after
	// each epoch. It is nil unless the learner was given HeldOutRows such rows.
	HeldOutMistakes []int
	HeldOutRows     int
	// Epochs is the number of epochs asked for. Training may end sooner.
	Epochs int
	// Stop is empty while training goes on.
	Stop Stop
}

// TrainError returns Mistakes as fractions of the training rows.
func (h History) TrainError() []float64 { return fractions(h.Mistakes, h.Rows) }

// HeldOutError returns HeldOutMistakes as fractions of the held-out rows.
func (h History) HeldOutError() []float64 { return fractions(h.HeldOutMistakes, h.HeldOutRows) }

func fractions(counts []int, total int) []float64 {
	var out []float64
	for _, n := range counts {
		out = append(out, float64(n)/float64(total))
	}
	return out
}

// Table lists the epochs: all of up to 20, or else the first and last ten.
func (h History) Table() Table {
	t := Table{Title: "Training history", Header: []string{"epoch", "mistakes", "training error"}}
	train, heldOut := h.TrainError(), h.HeldOutError()
	if heldOut != nil {
		t.Header = append(t.Header, "held-out error")
	}
	for e, n := range h.Mistakes {
		switch {
		case e < 10 || e >= len(train)-10:
			row := []any{e + 1, n, rate(train[e])}
			if e < len(heldOut) {
				row = append(row, rate(heldOut[e]))
			}
			t.Add(row...)
		case e == 10:
			t.Add("…")
		}
	}
	if h.Stop != "" {
		t.Notes = []string{"Stopped: " + string(h.Stop) + "."}
	}
	return t
}

// String returns [History.Table] as text.
func (h History) String() string { return h.Table().String() }
