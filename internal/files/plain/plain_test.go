package plain

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func roundTrip[T any](t rapid.TB, c Codec, value T) (back T) {
	t.Helper()
	data, err := c.Marshal(&value)
	if err == nil {
		err = c.Unmarshal(data, &back)
	}
	if err != nil {
		t.Fatal(err)
	}
	return back
}

type sample struct {
	Whole   int16
	Text    string
	Numbers []float32
	Pair    [2]uint8
	Lists   map[string][]int
	Maybe   *bool
}

func TestAnyPlainValueComesBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		hidden := struct{ samples []sample }{rapid.SliceOf(rapid.Make[sample]()).Draw(t, "samples")}
		if back := roundTrip(t, Codec{}, hidden); !reflect.DeepEqual(back, hidden) {
			t.Fatalf("got %+v", back)
		}
	})
}

type node struct {
	next    *node
	when    time.Time
	scratch func() `plain:"-"`
}

func TestPointersKeepTheirShape(t *testing.T) {
	ring := &node{when: time.Unix(1e9, 0), scratch: func() {}}
	ring.next = &node{next: ring}
	back := roundTrip(t, Codec{}, ring)
	if back == ring || back.next == back || back.next.next != back || !back.when.Equal(ring.when) || back.scratch != nil {
		t.Errorf("got %+v", back)
	}
}

func TestInterfacesHoldKnownTypes(t *testing.T) {
	values := []any{nil, 1, "a", []float64(nil), []float64{}, [][]int{{2}}, &sample{Whole: 3}}
	if _, err := (Codec{}).Marshal(&values); err == nil || !strings.Contains(err.Error(), "*plain.sample") {
		t.Errorf("an unknown type gives %v", err)
	}
	if back := roundTrip(t, Codec{Types: []reflect.Type{reflect.TypeFor[sample]()}}, values); !reflect.DeepEqual(back, values) {
		t.Errorf("got %#v", back)
	}
}

func TestASignatureSeesAChangeDeepInside(t *testing.T) {
	before := func() reflect.Type {
		type inner struct{ n int }
		type outer struct{ all []inner }
		return reflect.TypeOf(outer{all: []inner{{n: 1}}})
	}()
	type inner struct{ n float64 }
	type outer struct{ all []inner }
	if Signature(before) == Signature(reflect.TypeOf(outer{all: []inner{{n: 1}}})) {
		t.Error("int and float64 have one signature")
	}
}

type counter struct{ n int }

func (c *counter) Add() { c.n++ }

func TestACopyLeavesTheOriginal(t *testing.T) {
	original := struct{ *counter }{new(counter)}
	copied, ok := CopyAs[interface{ Add() }](original)
	if !ok {
		t.Fatal("the copy has no Add")
	}
	copied.Add()
	if original.n != 0 {
		t.Error("the original has changed")
	}
}
