package learn

import "github.com/gonbml/gonb-ml/mlgo"

// Continue returns a copy of h to which a training on so many rows can add its
// epochs. A held-out curve has a value for every epoch or for none, so it is
// dropped unless the earlier epochs and the coming ones both have one.
func Continue(h mlgo.History, rows, heldOutRows int) mlgo.History {
	h = h.Clone()
	h.Rows = rows
	if len(h.Mistakes) > 0 && h.HeldOutRows != heldOutRows {
		heldOutRows = 0
	}
	h.HeldOutRows = heldOutRows
	if heldOutRows == 0 {
		h.HeldOutMistakes = nil
		h.HeldOutLoss = nil
	}
	return h
}

// A SavedHistory is an [mlgo.History] in a model file: see docs/models.md.
type SavedHistory struct {
	Epochs          int       `json:"epochs"`
	Rows            int       `json:"rows"`
	Mistakes        []int     `json:"mistakes"`
	HeldOutRows     int       `json:"held_out_rows"`
	HeldOutMistakes []int     `json:"held_out_mistakes"`
	Loss            []float64 `json:"loss,omitempty"`
	HeldOutLoss     []float64 `json:"held_out_loss,omitempty"`
}

// SaveHistory returns h as a file holds it. Its Stop is saved with the model's Info.
func SaveHistory(h mlgo.History) SavedHistory {
	return SavedHistory{
		Epochs: h.Epochs, Rows: h.Rows, Mistakes: h.Mistakes, Loss: h.Loss,
		HeldOutRows: h.HeldOutRows, HeldOutMistakes: h.HeldOutMistakes, HeldOutLoss: h.HeldOutLoss,
	}
}

// History is the reverse of [SaveHistory].
func (s SavedHistory) History(stop mlgo.Stop) mlgo.History {
	return mlgo.History{
		Epochs: s.Epochs, Rows: s.Rows, Mistakes: s.Mistakes, Loss: s.Loss,
		HeldOutRows: s.HeldOutRows, HeldOutMistakes: s.HeldOutMistakes, HeldOutLoss: s.HeldOutLoss,
		Stop: stop,
	}
}
