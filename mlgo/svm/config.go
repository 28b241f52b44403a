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

const defaultCacheMB = 1024

func (c Config) kernel() kernel.Kernel {
	if c.Kernel == nil {
		return kernel.RBF{}
	}
	return c.Kernel
}

// Fit trains a model. See [mlgo.Learner] for what cancellation does.
func (c Config) Fit(ctx context.Context, train *mlgo.Dataset) (*Model, error) {
	if ctx == nil {
		return nil, errors.New("the context is nil: use context.Background()")
	}
	t, err := c.plan(train)
	if err != nil {
		return nil, err
	}
	var m *Model
	err = work.Watch(ctx, "Fitting the SVM", t.progress.fraction, func(ctx context.Context) (err error) {
		m, err = t.run(ctx)
		return err
	})
	return m, err
}

// plan checks the settings and the shape of the data, and fills in the defaults.
func (c Config) plan(train *mlgo.Dataset) (*training, error) {
	schema, classOfRow, err := learn.Classes(train)
	if err != nil {
		return nil, err
	}
	rows, cols := train.Dims()
	t := &training{data: train, schema: schema, fold: c.fold}
	var errs [5]error
	var cacheMB int
	t.spec, errs[0] = kernel.ToSpec(c.kernel())
	t.c, errs[1] = learn.Positive("C", c.C, 1)
	t.tolerance, errs[2] = learn.Positive("Tolerance", c.Tolerance, 1e-3)
	t.maxIterations, errs[3] = learn.Positive("MaxIterations", c.MaxIterations, max(10_000_000, 100*rows))
	cacheMB, errs[4] = learn.Positive("CacheMB", c.CacheMB, defaultCacheMB)
	if err := errors.Join(errs[:]...); err != nil {
		return nil, err
	}
	t.cacheBytes = min(cacheMB, math.MaxInt>>20) << 20
	if t.spec.Kind == gram.Precomputed {
		if rows != cols {
			return nil, fmt.Errorf(
				"the precomputed Gram matrix is %d×%d, but training needs K(train, train), which is %d×%d",
				rows, cols, rows, rows)
		}
		t.schema.Features = nil
	}

	members := make([][]int, len(schema.Classes))
	for row, class := range classOfRow {
		members[class] = append(members[class], row)
	}
	t.starts = []int{0}
	for _, classRows := range members {
		t.order = append(t.order, classRows...)
		t.starts = append(t.starts, len(t.order))
		classC := t.c
		if c.Balanced {
			classC *= float64(rows) / float64(len(members)*len(classRows))
		}
		t.classC = append(t.classC, classC)
	}
	return t, t.weighClasses(c.ClassWeights)
}

// weighClasses multiplies each named class's C by its weight.
func (t *training) weighClasses(weights map[mlgo.Label]float64) error {
	for _, label := range slices.Sorted(maps.Keys(weights)) {
		class := slices.Index(t.schema.Classes, label)
		if class < 0 {
			return fmt.Errorf("ClassWeights names %q, but the classes are %q", label, t.schema.Classes)
		}
		t.classC[class] *= weights[label]
		if t.classC[class] <= 0 || !gram.Finite(t.classC[class]) {
			return fmt.Errorf("the weight of class %q is %v: it must be a number above 0", label, weights[label])
		}
	}
	return nil
}
