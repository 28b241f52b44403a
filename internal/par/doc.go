// Package par spreads numbered jobs over the cores.
package par
