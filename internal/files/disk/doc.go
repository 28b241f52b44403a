// Package disk says where disposable files go, and writes the files that users ask for.
package disk
