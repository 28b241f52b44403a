package pipe

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math/bits"
	"slices"
)

// A Message is one display. Its fields are named as the kernel's are.
type Message struct {
	// Data maps MIME types to a string, or to []byte for a picture.
	Data map[string]any
	// Metadata holds strings, ints and further maps of them.
	Metadata map[string]any
	// DisplayID, if set, makes the message replace the last one with that ID.
	DisplayID string
}

// ProgressType is the MIME type under which a cell tells the batch runner how
// far it is: the fraction done, a space, and the task.
const ProgressType = "application/x-mlgo-progress"

// FileType is the MIME type under which a cell hands the batch runner a file
// that its HTML needs, as []byte. The message's DisplayID is the file's name,
// and the report's pages find it at files/NAME.
const FileType = "application/x-mlgo-file"

// The numbers of gob's own types.
const intType, bytesType, stringType, interfaceType = 2, 5, 6, 8

// A wire is bytes in gob's encoding. Package gob numbers types from 64 in every
// process, so its stream would clash with that of GoNB's gonbui on the same
// pipe. Here the numbers are the caller's choice.
type wire []byte

func (w wire) uint(values ...int) wire {
	for _, v := range values {
		if size := (bits.Len(uint(v)) + 7) / 8; v >= 128 {
			w = append(append(w, byte(-size)), binary.BigEndian.AppendUint64(nil, uint64(v))[8-size:]...)
		} else {
			w = append(w, byte(v))
		}
	}
	return w
}

func (w wire) int(v int) wire {
	if v < 0 {
		return w.uint(^v<<1 | 1)
	}
	return w.uint(v << 1)
}

func (w wire) bytes(b []byte) wire { return append(w.uint(len(b)), b...) }
func (w wire) text(s string) wire  { return w.bytes([]byte(s)) }

// In a struct, each field is preceded by its distance from the one before, and
// 0 ends them.
const next, end = 1, 0

// definition starts to define type id, whose kind is the given field of gob's wireType.
func definition(id, kind int, name string) wire {
	return wire{}.int(-id).uint(kind, next, next).text(name).uint(next).int(id).uint(end)
}

// defineMap defines map[string]any.
func defineMap(id int, name string) wire {
	const mapKind = 4
	return wire{}.bytes(definition(id, mapKind, name).uint(next).int(stringType).uint(next).int(interfaceType).uint(end, end))
}

// defineMessage defines Message as id, and its maps as id+1.
func defineMessage(id int) wire {
	const structKind = 3
	w := definition(id, structKind, "Message").uint(next, 3)
	for i, name := range []string{"Data", "Metadata", "DisplayID"} {
		w = w.uint(next).text(name).uint(next).int([]int{id + 1, id + 1, stringType}[i]).uint(end)
	}
	return defineMap(id+1, "Map").bytes(w.uint(end, end))
}

func encodeMessage(id int, m Message) wire {
	return wire{}.bytes(wire{}.int(id).
		uint(next).object(id+1, m.Data).uint(next).object(id+1, m.Metadata).uint(next).text(m.DisplayID).uint(end))
}

func (w wire) object(id int, m map[string]any) wire {
	w = w.uint(len(m))
	for _, key := range slices.Sorted(maps.Keys(m)) {
		w = w.text(key)
		value := wire{0} // A value that is no struct is sent as a struct's only field.
		switch v := m[key].(type) {
		case string:
			w = w.text("string").int(stringType).bytes(value.text(v))
		case []byte:
			w = w.text("[]uint8").int(bytesType).bytes(value.bytes(v))
		case int:
			w = w.text("int").int(intType).bytes(value.int(v))
		case map[string]any:
			w = w.text("map[string]interface {}").int(id).bytes(value.object(id, v))
		default:
			panic(fmt.Sprintf("pipe: cannot encode %T", v))
		}
	}
	return w
}
