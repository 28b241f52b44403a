package plain

import (
	"fmt"
	"reflect"
	"strings"
)

// CopyAs returns a copy of v as the interface T, whose methods may have pointer
// receivers. Calling them changes the copy, never v. The copy also has every
// method that v has. It reports false if the copy would not be a T.
func CopyAs[T any](v any) (T, bool) {
	var none T
	want := reflect.TypeFor[T]()
	value := reflect.Indirect(reflect.ValueOf(v))
	if !value.IsValid() || !reflect.PointerTo(value.Type()).Implements(want) {
		return none, false
	}
	return copyOf(value, want).Interface().(T), true
}

// copyOf returns a pointer to a copy of value. A method of want may belong to an
// embedded pointer, so what such a pointer leads to is copied too.
func copyOf(value reflect.Value, want reflect.Type) reflect.Value {
	pointer := reflect.New(value.Type())
	pointer.Elem().Set(value)
	copyEmbedded(pointer.Elem(), want)
	return pointer
}

func copyEmbedded(value reflect.Value, want reflect.Type) {
	if value.Kind() != reflect.Struct {
		return
	}
	for i := range value.NumField() {
		field := exposed(value.Field(i))
		switch {
		case !value.Type().Field(i).Anonymous:
		case field.Kind() != reflect.Pointer:
			copyEmbedded(field, want)
		case !field.IsNil() && field.Type().Implements(want):
			field.Set(copyOf(field.Elem(), want))
		}
	}
}

// exposed returns an addressable value in a form that can be read and set even
// if it is an unexported field.
func exposed(v reflect.Value) reflect.Value {
	return reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem()
}

// CopyOfSettings is [CopyAs] for a v that its users copy anyway: the interface
// U that they call is implemented on values. Where U needs a pointer, its
// methods may keep state in v, which a copy would lose, and it reports false.
func CopyOfSettings[T, U any](v any) (T, bool) {
	value := reflect.Indirect(reflect.ValueOf(v))
	if !value.IsValid() || !value.Type().Implements(reflect.TypeFor[U]()) {
		var none T
		return none, false
	}
	return CopyAs[T](v)
}

// Name returns what a table calls v: its String, or else the name of its type.
func Name(v any) string {
	if named, ok := v.(fmt.Stringer); ok {
		return named.String()
	}
	return strings.TrimPrefix(fmt.Sprintf("%T", v), "main.")
}
