package memo

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"

	"github.com/gonbml/gonb-ml/internal/files/modelfile"
	"github.com/gonbml/gonb-ml/internal/files/plain"
	"github.com/gonbml/gonb-ml/mlgo"
)

// An Entry is the place in the cache for one result.
type Entry struct {
	key   Key
	found *findings
}

// ForFit returns the entry for a learner's model. If the learner holds code from
// outside the library, which may change unseen, the error wraps [ErrCode].
func ForFit(learner any, train *mlgo.Dataset) (Entry, error) {
	return entryOf(newDigest(isInLibrary, nil), "fit", learner, train)
}

// ForResult returns the entry for a result of type t that depends on the inputs,
// which may be plain data and kernels.
func ForResult(name string, t reflect.Type, inputs []any) (Entry, error) {
	return entryOf(newDigest(nil, probeFor(inputs)), "result", name, plain.Signature(t), inputs)
}

func entryOf(d digest, parts ...any) (Entry, error) {
	library, err := libraryKey()
	if err != nil {
		return Entry{}, err
	}
	d.note(library)
	key, err := d.keyOf(parts)
	return Entry{key: key, found: d.found}, err
}

// Get sets what pointer points to, if the cache has the result.
func (e Entry) Get(pointer any) (ok bool) {
	store, err := Open()
	if err != nil {
		return false // Put says why.
	}
	stored, ok := store.Get(e.key)
	return ok && e.restore(stored, pointer) == nil
}

// Put stores what pointer points to. It then replaces that by what Get will give,
// so that a first run and a later one cannot differ.
func (e Entry) Put(pointer any) error {
	store, err := Open()
	if err != nil {
		return err
	}
	stored, err := e.codec().Marshal(pointer)
	if err != nil {
		return err
	}
	if int64(len(stored)) > store.Limit {
		return fmt.Errorf("it takes %d MB, and MLGO_MEMO_MB allows %d", len(stored)>>20+1, store.Limit>>20)
	}
	if err := e.restore(stored, pointer); err != nil {
		return fmt.Errorf("%w. If it has a kernel of your own, give that to MemoAs as an input", err)
	}
	return store.Put(e.key, stored)
}

// restore changes what pointer points to only if it succeeds.
func (e Entry) restore(stored []byte, pointer any) error {
	fresh := reflect.New(reflect.TypeOf(pointer).Elem())
	if err := e.codec().Unmarshal(stored, fresh.Interface()); err != nil {
		return err
	}
	reflect.ValueOf(pointer).Elem().Set(fresh.Elem())
	return nil
}

func (e Entry) codec() plain.Codec {
	return plain.Codec{Types: e.found.types, Export: e.export, Import: e.imported}
}

// export writes one of the library's models as a model file, and a kernel that is
// among the inputs as its key.
func (e Entry) export(value any) ([]byte, error) {
	if m, ok := value.(mlgo.Model); ok && modelfile.Has(m) {
		var file bytes.Buffer
		err := mlgo.Write(&file, m)
		return file.Bytes(), err
	}
	if k, ok := value.(kernel); ok && e.found.probe != nil {
		if key := e.found.probe.keyOf(k); e.found.kernels[key] != nil {
			return key[:], nil
		}
	}
	return nil, nil
}

// imported is the reverse of export. A model file is longer than a key.
func (e Entry) imported(exported []byte) (any, error) {
	if len(exported) > len(Key{}) {
		var code []any
		for _, k := range e.found.kernels {
			code = append(code, k)
		}
		return mlgo.Read(bytes.NewReader(exported), code...)
	}
	if k := e.found.kernels[Key(exported)]; k != nil {
		return k, nil
	}
	return nil, errors.New("its kernel is not among the inputs")
}
