// Package paths compares file names.
package paths
