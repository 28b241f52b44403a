package plain

import (
	"fmt"
	"reflect"
	"strings"
	"sync"
)

// registered holds the types that Register was given, by signature.
var registered sync.Map

func init() {
	Register(false, "", 0, int8(0), int16(0), int32(0), int64(0), uint(0), uint8(0), uint16(0), uint32(0), uint64(0),
		float32(0), 0.0, complex64(0), 0i, []any{}, map[string]any{})
}

// Register makes the types of values known, so that they can be restored from
// inside an interface. A package calls it from init for the types of its
// settings, which a search may have varied.
func Register(values ...any) {
	for _, v := range values {
		t := reflect.TypeOf(v)
		registered.Store(Signature(t), t)
	}
}

// Signature spells out a type and the types inside it, so it changes whenever
// their declarations do.
func Signature(t reflect.Type) string {
	var b strings.Builder
	visitTypes(t, map[reflect.Type]bool{}, func(t reflect.Type) {
		fmt.Fprintf(&b, "%s %v %v", t.PkgPath(), t, t.Kind())
		if t.Kind() == reflect.Struct {
			for field := range t.Fields() {
				fmt.Fprintf(&b, ", %s %v", field.Name, field.Type)
			}
		}
		b.WriteString("; ")
	})
	return b.String()
}

// visitTypes calls visit for t and for each type inside it, once.
func visitTypes(t reflect.Type, seen map[reflect.Type]bool, visit func(reflect.Type)) {
	if seen[t] {
		return
	}
	seen[t] = true
	visit(t)
	switch t.Kind() {
	case reflect.Map:
		visitTypes(t.Key(), seen, visit)
		visitTypes(t.Elem(), seen, visit)
	case reflect.Pointer, reflect.Slice, reflect.Array:
		visitTypes(t.Elem(), seen, visit)
	case reflect.Struct:
		for field := range t.Fields() {
			if !isLeftOut(field) {
				visitTypes(field.Type, seen, visit)
			}
		}
	}
}

// isLeftOut reports whether a field is tagged `plain:"-"`, and so is not stored.
func isLeftOut(field reflect.StructField) bool { return field.Tag.Get("plain") == "-" }

// A typeList finds the types that may be inside an interface.
type typeList map[string]reflect.Type

// newTypeList has the registered types, the given ones, and all that are inside those.
func newTypeList(given ...reflect.Type) typeList {
	list := typeList{}
	seen := map[reflect.Type]bool{}
	for _, t := range registered.Range {
		given = append(given, t.(reflect.Type))
	}
	for _, t := range given {
		visitTypes(t, seen, func(t reflect.Type) { list[Signature(t)] = t })
	}
	return list
}

// nameOf is the signature of t, or marks and then the signature of what it is a slice of or pointer to.
func nameOf(t reflect.Type) string {
	switch {
	case t.Name() == "" && t.Kind() == reflect.Slice:
		return "[]" + nameOf(t.Elem())
	case t.Name() == "" && t.Kind() == reflect.Pointer:
		return "*" + nameOf(t.Elem())
	}
	return Signature(t)
}

// find is the reverse of nameOf. It returns nil for a type that is not on the list.
func (list typeList) find(name string) reflect.Type {
	for mark, derive := range map[string]func(reflect.Type) reflect.Type{"[]": reflect.SliceOf, "*": reflect.PointerTo} {
		if rest, marked := strings.CutPrefix(name, mark); marked {
			if elem := list.find(rest); elem != nil {
				return derive(elem)
			}
		}
	}
	return list[name]
}
