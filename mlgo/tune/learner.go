package tune

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/gonbml/gonb-ml/internal/files/plain"
	"github.com/gonbml/gonb-ml/mlgo"
)

// A learner is an [mlgo.Learner] of any type of model. Go has no one interface for
// them all, as each Fit returns its own type, so the method is found by reflection.
type learner struct{ settings any }

var errNilLearner = errors.New("the learner is nil")

// learnerOf checks that settings has the Fit method of an mlgo.Learner.
func learnerOf(settings any) (learner, error) {
	if isNil(settings) {
		return learner{}, errNilLearner
	}
	if method := reflect.ValueOf(settings).MethodByName("Fit"); !method.IsValid() || !isFit(method.Type()) {
		return learner{}, fmt.Errorf("a %T is no learner: it has no method Fit(ctx, train) that returns a model", settings)
	}
	return learner{settings}, nil
}

func isFit(method reflect.Type) bool {
	return method.NumIn() == 2 && method.NumOut() == 2 &&
		method.In(0) == reflect.TypeFor[context.Context]() && method.In(1) == reflect.TypeFor[*mlgo.Dataset]() &&
		method.Out(0).Implements(reflect.TypeFor[mlgo.Model]()) && method.Out(1) == reflect.TypeFor[error]()
}

func (l learner) fit(ctx context.Context, train *mlgo.Dataset) (mlgo.Model, error) {
	arguments := []reflect.Value{reflect.ValueOf(&ctx).Elem(), reflect.ValueOf(train)}
	results := reflect.ValueOf(l.settings).MethodByName("Fit").Call(arguments)
	if err, failed := results[1].Interface().(error); failed {
		return nil, err
	}
	if isNil(results[0].Interface()) {
		return nil, errors.New("the learner's Fit returned neither a model nor an error")
	}
	return results[0].Interface().(mlgo.Model), nil
}

// sharer returns a copy of the learner to call Share on. A Fit with a pointer
// receiver may keep state, which a copy would lose, so such a learner shares nothing.
func (l learner) sharer() (mlgo.Sharer, bool) {
	if isNil(l.settings) || !fitsByValue(l.settings) {
		return nil, false
	}
	return plain.CopyAs[mlgo.Sharer](l.settings)
}

func fitsByValue(settings any) bool {
	return reflect.Indirect(reflect.ValueOf(settings)).MethodByName("Fit").IsValid()
}

func (l learner) takesGram() bool {
	g, ok := l.settings.(mlgo.GramLearner)
	return ok && g.TakesGram()
}

// defaults names the settings that are 0 and stand for a default.
func (l learner) defaults() []string {
	if d, ok := l.settings.(mlgo.Defaulter); ok {
		return d.Defaults()
	}
	return nil
}

func isNil(v any) bool {
	value := reflect.ValueOf(v)
	return v == nil || value.Kind() == reflect.Pointer && value.IsNil()
}
