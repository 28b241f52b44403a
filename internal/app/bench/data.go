package main

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"unsafe"

	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/mlgo"
	"github.com/gonbml/gonb-ml/mlgo/datasets"
)

func makeData(ctx context.Context, name string) (train, test *mlgo.Dataset, err error) {
	if rows, ok := map[string]int{"mnist": 10_000, "raw": 10_000, "all": 60_000, "kaggle": 42_000, "few": 3000}[name]; ok {
		train, test = must(datasets.MNIST(ctx, rows)), must(datasets.MNISTTest(ctx))
		if name == "raw" || name == "kaggle" {
			return train, test, nil
		}
		return must(train.Divide(255)), must(test.Divide(255)), nil
	}
	switch name {
	case "iris":
		return datasets.Iris().SplitPerClass(0.8)
	case "bits":
		d := clouds(12_000, 500, 2, 0.1)
		d.X.Apply(func(_, _ int, v float64) float64 { return float64(min(1, max(0, int(v)))) }, d.X)
		return d.SplitPerClass(0.5)
	}
	shape := map[string]struct {
		rows, features, classes int
		apart                   float64
	}{
		"normal": {4000, 784, 2, 0}, "narrow": {20_000, 8, 3, 0.7}, "wide": {400, 20_000, 4, 0.04},
		"two": {10_000, 100, 2, 0.2}, "overlap": {3000, 20, 2, 0.3}, "many": {6000, 64, 100, 0.6},
	}[name]
	return clouds(2*shape.rows, shape.features, shape.classes, shape.apart).SplitPerClass(0.5)
}

// clouds draws a standard normal cloud for each class, round a centre whose
// features have the standard deviation apart.
func clouds(rows, features, classes int, apart float64) *mlgo.Dataset {
	rng := rand.New(rand.NewPCG(1, 2))
	centres, x, labels := mat.NewDense(classes, features, nil), mat.NewDense(rows, features, nil), make([]int, rows)
	centres.Apply(func(_, _ int, _ float64) float64 { return apart * rng.NormFloat64() }, centres)
	x.Apply(func(i, j int, _ float64) float64 { return centres.At(i%classes, j) + rng.NormFloat64() }, x)
	for i := range labels {
		labels[i] = i % classes
	}
	return &mlgo.Dataset{X: x, Y: mlgo.Labels(labels...)}
}

// A data set is two files of float64 in the machine's byte order: NAME.x and NAME.y.

func writeData(base string, d *mlgo.Dataset) error {
	return errors.Join(
		os.WriteFile(base+".x", must(binary.Append(nil, binary.NativeEndian, d.X.RawMatrix().Data)), 0o666),
		os.WriteFile(base+".y", must(binary.Append(nil, binary.NativeEndian, numbers(d.Y))), 0o666))
}

func readData(base string) *mlgo.Dataset {
	floats := func(path string) []float64 { // Without a copy, which would count as the library's memory.
		file := must(os.ReadFile(path))
		return unsafe.Slice((*float64)(unsafe.Pointer(&file[0])), len(file)/8)
	}
	x, y := floats(base+".x"), floats(base+".y")
	d := &mlgo.Dataset{X: mat.NewDense(len(y), len(x)/len(y), x)}
	for _, v := range y {
		d.Y = append(d.Y, mlgo.Labels(int(v))...)
	}
	return d
}

func numbers(labels []mlgo.Label) (values []float64) {
	for _, l := range labels {
		v, _ := l.Int() // All labels here are numbers.
		values = append(values, float64(v))
	}
	return values
}

// writeCSV writes pixels as Kaggle's train.csv has them.
func writeCSV(dir string, d *mlgo.Dataset) error {
	f := must(os.Create(filepath.Join(dir, "train.csv")))
	w, line := bufio.NewWriter(f), []byte("label")
	for j := range d.Row(0) {
		line = fmt.Appendf(line, ",pixel%d", j)
	}
	for i, label := range d.Y {
		must(w.Write(append(line, '\n')))
		line = append(line[:0], label...)
		for _, v := range d.Row(i) {
			line = fmt.Appendf(line, ",%d", int(v))
		}
	}
	must(w.Write(append(line, '\n')))
	return errors.Join(w.Flush(), f.Close())
}
