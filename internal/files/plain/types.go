package plain

import (
	"reflect"
	"sync"
)

// registered holds the types that Register was given, by name.
var registered sync.Map

// Register makes the types of values known, so that they can be restored from
// inside an interface. A package calls it from init for the types of its
// settings, which a search may have varied.
func Register(values ...any) {
	for _, v := range values {
		t := reflect.TypeOf(v)
		registered.Store(nameOf(t), t)
	}
}

func nameOf(t reflect.Type) string { return t.PkgPath() + " " + t.String() }
