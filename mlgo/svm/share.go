package svm

import (
	"context"
	"sync"
	"sync/atomic"

	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/internal/compute/gram"
	"github.com/gonbml/gonb-ml/internal/learn"
	"github.com/gonbml/gonb-ml/mlgo"
)

// A sharedTable holds the products or distances between all the rows of a
// search. The first fit that needs it computes it, while the others wait.
type sharedTable struct {
	once   sync.Once
	values *mat.Dense // Nil if there was no room.
	err    error
}

// The keys of what the fits of a search keep in its store.
type (
	tableKey struct {
		x    *mat.Dense
		base gram.Kind
	}
	tableBytesKey struct{}
)

// A foldTable is a shared table, and the fold that says which rows are whose.
type foldTable struct {
	fold   *mlgo.Fold
	values *mat.Dense
}

// joinSearch takes this fit's part of the cache, and the search's table if it
// can use one. Tables get half of the cache.
func (t *training) joinSearch(ctx context.Context) error {
	if t.fold == nil {
		return nil
	}
	if t.canUseTable() {
		values, err := t.sharedTable(ctx, t.cacheBytes/2)
		if err != nil {
			return err
		}
		if values != nil {
			t.table = &foldTable{fold: t.fold, values: values}
			t.cacheBytes /= 2
		}
	}
	t.cacheBytes /= max(1, t.fold.Fits)
	return nil
}

func (t *training) canUseTable() bool {
	const minFeatures = 24 // With fewer, computing beats looking up.
	f := t.fold
	if f.Data == nil || f.Store == nil || f.Train == nil || f.TestRows == nil {
		return false
	}
	return f.Train.X == t.data.X && t.spec.HasBase() && t.schema.Columns >= minFeatures
}

// sharedTable returns the search's table for this kernel, or nil if all the
// tables together would take more than so many bytes.
func (t *training) sharedTable(ctx context.Context, maxBytes int) (*mat.Dense, error) {
	all, base := t.fold.Data, t.spec.Base()
	stored, _ := t.fold.Store.LoadOrStore(tableKey{all.X, base}, new(sharedTable))
	table := stored.(*sharedTable)
	table.once.Do(func() {
		n, _ := all.Dims()
		taken, _ := t.fold.Store.LoadOrStore(tableBytesKey{}, new(atomic.Int64))
		if taken.(*atomic.Int64).Add(int64(8*n*n)) > int64(maxBytes) {
			return
		}
		if table.err = learn.Finite(all.X, all.Features); table.err == nil {
			table.values, table.err = gram.Matrix(ctx, gram.Spec{Kind: base}, all.X, all.X)
		}
	})
	return table.values, table.err
}

// data returns x with its rows of the table, if x is one of the fold's two
// matrices. Otherwise, and for a nil table, it returns x alone.
func (t *foldTable) data(x *mat.Dense) (data gram.Data, inTable bool) {
	switch {
	case t == nil:
	case x == t.fold.Train.X:
		return gram.Data{X: x, Table: t.values, TableRows: t.fold.TrainRows}, true
	case t.fold.Test != nil && x == t.fold.Test.X:
		return gram.Data{X: x, Table: t.values, TableRows: t.fold.TestRows}, true
	}
	return gram.Data{X: x}, false
}
