// Package big allocates large slices that are about to be filled.
package big
