package plain

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"sync"
	"time"
	"unsafe"
)

// A Codec turns values into bytes and back, for a cache on this machine. Unlike
// encoding/gob it keeps unexported fields, the difference between nil and empty,
// and pointers that are equal. It leaves out a field tagged `plain:"-"`.
//
// The bytes do not describe their type: read them with one of the same [Signature].
type Codec struct {
	// Types may be inside interfaces, as may those given to [Register] and those
	// that the value's own type is made of.
	Types []reflect.Type
	// Export, if set, is offered each value that has methods. It returns nil to
	// leave the value to the codec. Import is its reverse.
	Export func(value any) ([]byte, error)
	Import func(exported []byte) (any, error)
}

// Marshal returns the bytes of what pointer points to.
func (c Codec) Marshal(pointer any) ([]byte, error) {
	v := reflect.ValueOf(pointer).Elem()
	e := encoder{Codec: c, types: c.typesBeside(v.Type()), pointers: map[any]int{}}
	err := e.value(v, 0)
	return e.out, err
}

// typesBeside makes its list only if a value has an interface in it.
func (c Codec) typesBeside(t reflect.Type) func() typeList {
	return sync.OnceValue(func() typeList { return newTypeList(append([]reflect.Type{t}, c.Types...)...) })
}

// Each value that can be nil, or that has methods, begins with one of these.
const (
	isNil      = iota
	isExported // The bytes of Export follow.
	isRepeated // The number of an earlier pointer follows.
	isWritten  // Its contents follow.
)

func hasMark(t reflect.Type) bool { return canBeNil(t) || t.NumMethod() > 0 }

func canBeNil(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Slice, reflect.Map, reflect.Func, reflect.Chan:
		return true
	}
	return false
}

// isNumber reports whether a type is a bool or a number, which is stored as it is in memory.
func isNumber(t reflect.Type) bool { return t.Kind() >= reflect.Bool && t.Kind() <= reflect.Complex128 }

// memoryOf returns the bytes of an addressable number, or of a slice of numbers.
func memoryOf(v reflect.Value) []byte {
	if v.Kind() == reflect.Slice {
		return unsafe.Slice((*byte)(v.UnsafePointer()), v.Len()*int(v.Type().Elem().Size()))
	}
	return unsafe.Slice((*byte)(v.Addr().UnsafePointer()), v.Type().Size())
}

type encoder struct {
	Codec
	types    func() typeList
	pointers map[any]int // The number of each pointer written so far.
	out      []byte
}

func (e *encoder) count(n int) { e.out = binary.AppendUvarint(e.out, uint64(n)) }

func (e *encoder) bytes(b []byte) {
	e.count(len(b))
	e.out = append(e.out, b...)
}

// value writes v, which is addressable.
func (e *encoder) value(v reflect.Value, depth int) error {
	const maxDepth = 100_000
	if depth > maxDepth {
		return fmt.Errorf("a %v refers to itself, or nests too deeply", v.Type())
	}
	if hasMark(v.Type()) {
		if complete, err := e.mark(v); complete || err != nil {
			return err
		}
	}
	parts, err := e.open(v)
	if err != nil {
		return err
	}
	for _, part := range parts {
		if err := e.value(part, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// mark writes what v begins with, and reports whether that is all of it.
func (e *encoder) mark(v reflect.Value) (complete bool, err error) {
	if canBeNil(v.Type()) && v.IsNil() {
		e.count(isNil)
		return true, nil
	}
	if e.Export != nil && (v.Kind() == reflect.Interface || v.NumMethod() > 0) {
		if exported, err := e.Export(v.Interface()); exported != nil || err != nil {
			e.count(isExported)
			e.bytes(exported)
			return true, err
		}
	}
	if v.Kind() == reflect.Pointer {
		if number, seen := e.pointers[v.Interface()]; seen {
			e.count(isRepeated)
			e.count(number)
			return true, nil
		}
		e.pointers[v.Interface()] = len(e.pointers)
	}
	e.count(isWritten)
	return false, nil
}

// open writes what v itself holds, and returns the values inside it.
func (e *encoder) open(v reflect.Value) (parts []reflect.Value, err error) {
	switch t := v.Type(); {
	case isNumber(t), t.Kind() == reflect.Slice && isNumber(t.Elem()):
		e.bytes(memoryOf(v))
	case t.Kind() == reflect.String:
		e.bytes([]byte(v.String()))
	case t == reflect.TypeFor[time.Time](): // Its zone belongs to the process.
		written, err := v.Interface().(time.Time).MarshalBinary()
		e.bytes(written)
		return nil, err
	case t.Kind() == reflect.Pointer:
		parts = append(parts, v.Elem())
	case t.Kind() == reflect.Struct:
		parts = fieldsOf(v)
	case t.Kind() == reflect.Slice, t.Kind() == reflect.Array:
		e.count(v.Len())
		parts = elementsOf(v)
	case t.Kind() == reflect.Map:
		e.count(v.Len())
		for key, value := range v.Seq2() {
			parts = append(parts, addressable(key), addressable(value))
		}
	case t.Kind() == reflect.Interface:
		name := nameOf(v.Elem().Type())
		if e.types().find(name) != v.Elem().Type() {
			return nil, fmt.Errorf("it holds a %v inside an interface, and no input has that type", v.Elem().Type())
		}
		e.bytes([]byte(name))
		parts = append(parts, addressable(v.Elem()))
	default:
		return nil, fmt.Errorf("it holds a %v, which is not data", t)
	}
	return parts, nil
}

func fieldsOf(v reflect.Value) (fields []reflect.Value) {
	for field, value := range v.Fields() {
		if !isLeftOut(field) {
			fields = append(fields, exposed(value))
		}
	}
	return fields
}

func elementsOf(v reflect.Value) (elements []reflect.Value) {
	for i := range v.Len() {
		elements = append(elements, v.Index(i))
	}
	return elements
}

func addressable(v reflect.Value) reflect.Value {
	variable := reflect.New(v.Type()).Elem()
	variable.Set(v)
	return variable
}
