// Package gonbml is the root of gonb-ml: machine-learning tutorials that you run
// and tinker with in Go, and the library that they are built on.
//
// The course is in the folder notebooks. It goes from a perceptron that learns OR,
// by way of margins and kernels, to a network with a hidden layer.
//
// In the library, data flows one way:
//
//	data, err := datasets.Load("mine.csv")             // a file becomes a Dataset
//	train, test, err := data.SplitStratified(0.8, 1)
//	model, err := svm.Config{C: 10}.Fit(ctx, train)    // a Learner gives a Model
//	report, err := mlgo.Evaluate(model, test)          // which is scored
//	err = plotting.Confusion(report).Save("mine.png")  // and drawn
//
// Start at package mlgo, which has the vocabulary. Below it are datasets, the
// learners (perceptron, svm with kernel, and mlp), tune for choosing settings, and nb
// for showing things in a notebook. Package plotting draws the figures. Whatever
// takes one of our kernels or learners takes yours: see kernel.OfDistance and
// mlgo.LearnerFunc.
//
// This package itself only carries the library's source, for the mlgo command to
// write into a workspace and for nb.Memo to tell one version from another.
package gonbml
