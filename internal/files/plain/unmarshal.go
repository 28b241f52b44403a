package plain

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"time"
)

// Unmarshal is the reverse of [Codec.Marshal]. It trusts the bytes to be that
// method's, whole: the cache checks them.
func (c Codec) Unmarshal(data []byte, pointer any) error {
	v := reflect.ValueOf(pointer).Elem()
	d := decoder{Codec: c, types: c.typesBeside(v.Type()), in: data}
	return d.values(v)
}

type decoder struct {
	Codec
	types    func() typeList
	pointers []reflect.Value // Those read so far.
	in       []byte
}

func (d *decoder) count() int {
	n, size := binary.Uvarint(d.in)
	d.in = d.in[size:]
	return int(n)
}

func (d *decoder) bytes() []byte {
	n := d.count()
	b := d.in[:n]
	d.in = d.in[n:]
	return b
}

// values reads into each of the variables, which hold their zero values.
func (d *decoder) values(variables ...reflect.Value) error {
	for _, v := range variables {
		mark := isWritten
		if hasMark(v.Type()) {
			mark = d.count()
		}
		var err error
		switch mark {
		case isExported:
			err = d.imported(v)
		case isRepeated:
			v.Set(d.pointers[d.count()])
		case isWritten:
			err = d.contents(v)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) imported(v reflect.Value) error {
	value, err := d.Import(d.bytes())
	if err != nil {
		return err
	}
	if !reflect.TypeOf(value).AssignableTo(v.Type()) {
		return fmt.Errorf("a %v came back as a %T", v.Type(), value)
	}
	v.Set(reflect.ValueOf(value))
	return nil
}

func (d *decoder) contents(v reflect.Value) error {
	switch t := v.Type(); {
	case isNumber(t):
		copy(memoryOf(v), d.bytes())
	case t.Kind() == reflect.Slice && isNumber(t.Elem()):
		memory := d.bytes()
		n := len(memory) / int(t.Elem().Size())
		v.Set(reflect.MakeSlice(t, n, n))
		copy(memoryOf(v), memory)
	case t.Kind() == reflect.String:
		v.SetString(string(d.bytes()))
	case t == reflect.TypeFor[time.Time]():
		return v.Addr().Interface().(*time.Time).UnmarshalBinary(d.bytes())
	case t.Kind() == reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
		d.pointers = append(d.pointers, v)
		return d.values(v.Elem())
	case t.Kind() == reflect.Struct:
		return d.values(fieldsOf(v)...)
	case t.Kind() == reflect.Slice, t.Kind() == reflect.Array:
		if n := d.count(); t.Kind() == reflect.Slice {
			v.Set(reflect.MakeSlice(t, n, n))
		}
		return d.values(elementsOf(v)...)
	case t.Kind() == reflect.Map:
		return d.mapEntries(v)
	case t.Kind() == reflect.Interface:
		return d.insideInterface(v)
	}
	return nil
}

func (d *decoder) mapEntries(v reflect.Value) error {
	v.Set(reflect.MakeMap(v.Type()))
	for range d.count() {
		key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		if err := d.values(key, value); err != nil {
			return err
		}
		v.SetMapIndex(key, value)
	}
	return nil
}

func (d *decoder) insideInterface(v reflect.Value) error {
	name := string(d.bytes())
	t := d.types().find(name)
	if t == nil || !t.AssignableTo(v.Type()) {
		return fmt.Errorf("this program lacks the type %s", name)
	}
	inside := reflect.New(t).Elem()
	if err := d.values(inside); err != nil {
		return err
	}
	v.Set(inside)
	return nil
}
