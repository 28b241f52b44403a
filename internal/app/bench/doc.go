// Bench times the library beside its Python peers, checks that the answers
// agree, and prints the table of docs/performance.md:
//
//	go run ./internal/app/bench [-only TEXT] [-python PATH] [-solo] [-against COMMIT]
//
// Without -python it installs the peers from conda-forge into the cache folder,
// with micromamba, mamba or conda. Every measurement has a process of its own.
package main
