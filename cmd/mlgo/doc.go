// Mlgo runs the notebooks of gonb-ml, and its learners on a file of yours.
//
//	mlgo run                  execute the notebooks and write an HTML report
//	mlgo svm FILE             fit and score a support vector machine
//	mlgo perceptron FILE      fit and score a perceptron
//	mlgo mlp FILE             fit and score a neural network
//	mlgo predict MODEL FILE   apply a saved model
//	mlgo inspect FILE         show what the loader sees
//	mlgo init DIR             write a workspace with the notebooks
//	mlgo lab                  check the set-up and start JupyterLab
//
// The exit status is 0 when done, 1 for bad input or a failed cell, and 2 for
// wrong usage. See docs/cli.md.
package main
