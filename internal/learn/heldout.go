package learn

import "github.com/gonbml/gonb-ml/mlgo"

// PrepareHeldOut replaces *heldOut, unless it is nil, by what prepare makes of
// it. It is the body of a learner's method for [mlgo.Monitor].
func PrepareHeldOut(heldOut **mlgo.Dataset, prepare func(*mlgo.Dataset) (*mlgo.Dataset, error)) error {
	if *heldOut == nil {
		return nil
	}
	prepared, err := prepare(*heldOut)
	if err != nil {
		return err
	}
	*heldOut = prepared
	return nil
}
