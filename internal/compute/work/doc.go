// Package work spreads numbered jobs over the cores, and reports how far long
// work has got to whoever listens in its context.
package work
