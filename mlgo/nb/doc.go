// Package nb shows results in a GoNB notebook.
//
//	var ctx = nb.Context()
//
//	%%
//	train, test := nb.Must2(datasets.Digits().SplitPerClass(0.8))
//	model := nb.Must(svm.Config{}.Fit(ctx, train))
//	report := nb.Must(mlgo.Evaluate(model, test))
//	nb.Show(report, plotting.Confusion(report))
//
// Each call returns once the notebook has the output, so there is nothing to
// flush or defer. GoNB's own gonbui works beside it, but not from another
// goroutine at the same moment.
//
// Wrong input ends the cell with one message, as [Must] does.
//
// Outside GoNB, tables print as text, and figures and sliders become files in
// the folder mlgo-figures, whose paths are printed.
package nb
