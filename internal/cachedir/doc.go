// Package cachedir says where disposable files go.
package cachedir
