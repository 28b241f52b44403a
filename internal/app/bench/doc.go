// Bench times the library beside NumPy, scikit-learn, scikit-learn-intelex and
// pandas, checks that the predictions agree, and prints the table of
// docs/performance.md:
//
//	go run ./internal/app/bench [-only TEXT] [-python PATH]
//
// Without -python it installs the peers from conda-forge into the cache folder,
// with micromamba, mamba or conda. Every measurement has a process of its own.
package main
