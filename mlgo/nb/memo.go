package nb

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"

	"gonum.org/v1/gonum/mat"

	gonbml "github.com/gonbml/gonb-ml"
	"github.com/gonbml/gonb-ml/internal/compute/vec"
	"github.com/gonbml/gonb-ml/internal/files/modelfile"
	"github.com/gonbml/gonb-ml/internal/notebook/memo"
	"github.com/gonbml/gonb-ml/mlgo"
	"github.com/gonbml/gonb-ml/mlgo/perceptron"
	_ "github.com/gonbml/gonb-ml/mlgo/svm" // So that mlgo.Load knows both kinds of model in any cell.
)

// Memo is l.Fit(ctx, train), remembered on disk for later cells.
//
// The key is every setting, every value and label of the data, and the
// library's source, so the model is never stale, and other cells have no say.
// Code of your own cannot be part of a key: with a kernel function, an OnEpoch
// or a learner of your own, Memo fits each time. See [MemoAs] for those.
//
// The cache is in $MLGO_CACHE, or else in the user's cache folder. It keeps the
// 1024 MB, or $MLGO_MEMO_MB, that were used last.
func Memo[M mlgo.Model](ctx context.Context, l mlgo.Learner[M], train *mlgo.Dataset) (M, error) {
	key, err := memo.KeyOf(isOurs, "Memo", Must(library()), l, train)
	if err != nil {
		return l.Fit(ctx, train)
	}
	return remember(key, func() (M, error) { return l.Fit(ctx, train) })
}

// MemoAs is compute(), remembered on disk under a key of yours together with
// the inputs, which may be any plain data. You vouch for the rest: change the
// key whenever the code of compute changes.
//
// The result may be a model that mlgo.Save takes, or what encoding/gob restores
// whole, such as a Gram matrix or a search's result. Anything else is an error.
func MemoAs[T any](key string, compute func() (T, error), inputs ...any) (T, error) {
	k, err := memo.KeyOf(nil, "MemoAs", Must(library()), key, new(T), inputs)
	if err != nil {
		return *new(T), fmt.Errorf("an input of MemoAs %q cannot be part of its key: %w", key, err)
	}
	return remember(k, func() (T, error) {
		value, err := compute()
		if err == nil {
			_, err = encode(value)
		}
		return value, err
	})
}

func remember[T any](key memo.Key, compute func() (T, error)) (value T, err error) {
	store, errStore := memo.Open()
	if stored, ok := store.Get(key); errStore == nil && ok {
		if value, err = decode[T](stored); err == nil {
			return value, nil
		}
	}
	if value, err = compute(); err != nil {
		return value, err
	}
	if stored, err := encode(value); err == nil && errStore == nil {
		errStore = store.Put(key, stored)
	}
	if errStore != nil {
		fmt.Fprintln(os.Stderr, "Warning: the result was not remembered:", errStore)
	}
	return value, nil
}

// encode refuses a value that decode would not give back whole.
func encode[T any](value T) ([]byte, error) {
	if m, ok := any(value).(mlgo.Model); ok {
		if hasTrace(m) {
			return nil, errors.New("a model with a trace cannot be remembered")
		}
		return modelfile.Marshal(m)
	}
	var stored bytes.Buffer
	if err := gob.NewEncoder(&stored).Encode(struct{ Value T }{value}); err != nil {
		return nil, fmt.Errorf("a %T cannot be remembered: %w", value, err)
	}
	back, errBack := decode[T](stored.Bytes())
	before, errBefore := memo.KeyOf(nil, value)
	if after, _ := memo.KeyOf(nil, back); errBack != nil || errBefore != nil || before != after {
		return nil, fmt.Errorf("a %T cannot be remembered whole: it may have unexported fields", value)
	}
	return stored.Bytes(), nil
}

func decode[T any](stored []byte) (T, error) {
	if m, err := modelfile.Unmarshal(stored); err == nil {
		if value, ok := m.(T); ok {
			return value, nil
		}
	}
	var box struct{ Value T }
	err := gob.NewDecoder(bytes.NewReader(stored)).Decode(&box)
	return box.Value, err
}

func hasTrace(m mlgo.Model) bool {
	if p, ok := m.(*mlgo.Pipeline); ok && p != nil {
		return hasTrace(p.Model)
	}
	p, ok := m.(*perceptron.Model)
	return ok && p != nil && p.Trace() != nil
}

// isOurs reports whether a type's methods are in the library's source.
func isOurs(t reflect.Type) bool {
	if t == reflect.TypeFor[*mat.Dense]() {
		return true
	}
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch strings.TrimPrefix(t.PkgPath(), reflect.TypeFor[mlgo.Label]().PkgPath()) {
	case "", "/kernel", "/perceptron", "/svm":
		return t.Name() != ""
	}
	return false
}

// library digests the code that a result may depend on: ours, gonum, Go, and
// the instructions in use.
var library = sync.OnceValues(func() (memo.Key, error) {
	parts := []any{runtime.Version(), runtime.GOARCH, int(vec.Current())}
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, dep := range build.Deps {
			if dep.Path == "gonum.org/v1/gonum" {
				parts = append(parts, dep)
			}
		}
	}
	err := fs.WalkDir(gonbml.Source(), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(path, "_test.go") || strings.HasSuffix(path, ".csv") {
			return err
		}
		content, err := fs.ReadFile(gonbml.Source(), path)
		parts = append(parts, path, string(content))
		return err
	})
	if err != nil {
		return memo.Key{}, err
	}
	return memo.KeyOf(nil, parts...)
})
