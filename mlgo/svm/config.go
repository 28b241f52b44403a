package svm

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/gonbml/gonb-ml/internal/compute/gram"
	"github.com/gonbml/gonb-ml/internal/compute/work"
	"github.com/gonbml/gonb-ml/internal/learn"
	"github.com/gonbml/gonb-ml/mlgo"
	"github.com/gonbml/gonb-ml/mlgo/kernel"
)

// Config is the settings of a support vector classifier. The zero value works.
type Config struct {
	// Kernel defaults to kernel.RBF{}.
	Kernel kernel.Kernel
	// C is the price of a row inside the margin. A larger C follows the
	// training rows more closely. The default is 1.
	C float64
	// ClassWeights multiplies C for the classes that it names.
	ClassWeights map[mlgo.Label]float64
	// Balanced multiplies each class's C by rows/(classes·its rows), so that
	// all classes weigh the same.
	Balanced bool
	// Tolerance is how far the optimality conditions may be missed. The
	// default is 0.001.
	Tolerance float64
	// MaxIterations caps the steps for each pair of classes. The default is ten
	// million, or 100 for each row if that is more.
	MaxIterations int
	// CacheMB bounds the memory for kernel values, in units of 2²⁰ bytes. It is
	// taken only as needed, and changes speed alone. The default is 1024.
	CacheMB int

	fold *mlgo.Fold // Set by Share.
}

func (c Config) kernel() kernel.Kernel {
	if c.Kernel == nil {
		return kernel.RBF{}
	}
	return c.Kernel
}

// Fit trains a model. See [mlgo.Learner] for what cancellation does.
func (c Config) Fit(ctx context.Context, train *mlgo.Dataset) (*Model, error) {
	t, err := c.plan(train)
	if err != nil {
		return nil, err
	}
	var m *Model
	err = work.Watch(ctx, "Fitting the SVM", t.meter.fraction, func(ctx context.Context) (err error) {
		m, err = t.run(ctx)
		return err
	})
	return m, err
}

// plan checks the settings and the data, and fills in the defaults.
func (c Config) plan(train *mlgo.Dataset) (*training, error) {
	schema, class, err := learn.Classes(train)
	if err != nil {
		return nil, err
	}
	rows, cols := train.Dims()
	var errs [5]error
	t := &training{data: train, schema: schema}
	t.spec, errs[0] = kernel.ToSpec(c.kernel())
	t.c, errs[1] = learn.Positive("C", c.C, 1)
	t.tolerance, errs[2] = learn.Positive("Tolerance", c.Tolerance, 1e-3)
	t.maxIterations, errs[3] = learn.Positive("MaxIterations", c.MaxIterations, max(10_000_000, 100*rows))
	t.cacheBytes, errs[4] = learn.CacheBytes(c.CacheMB)
	if err := errors.Join(errs[:]...); err != nil {
		return nil, err
	}
	if c.fold != nil {
		t.cacheBytes /= max(1, c.fold.Fits)
	}
	if t.spec.Kind == gram.Precomputed {
		if rows != cols {
			return nil, fmt.Errorf("the precomputed Gram matrix is %d×%d, but training needs K(train, train), which is %d×%d", rows, cols, rows, rows)
		}
		t.schema.Features = nil
	}

	members := make([][]int, len(schema.Classes))
	for i, k := range class {
		members[k] = append(members[k], i)
	}
	t.order, t.starts = slices.Concat(members...), []int{0}
	for k, own := range members {
		t.starts = append(t.starts, t.starts[k]+len(own))
		t.limits = append(t.limits, t.c)
		if c.Balanced {
			t.limits[k] *= float64(rows) / float64(len(members)*len(own))
		}
	}
	for _, label := range slices.Sorted(maps.Keys(c.ClassWeights)) {
		k, weight := slices.Index(schema.Classes, label), c.ClassWeights[label]
		if k < 0 {
			return nil, fmt.Errorf("ClassWeights names %q, but the classes are %q", label, schema.Classes)
		}
		if t.limits[k] *= weight; !(t.limits[k] > 0) || math.IsInf(t.limits[k], 0) {
			return nil, fmt.Errorf("the weight of class %q is %v: it must be a number above 0", label, weight)
		}
	}
	return t, nil
}
