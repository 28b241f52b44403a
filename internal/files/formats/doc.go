// Package formats decodes data files. It knows a format by its content.
//
// A file holds either a [Table] of cells or some named [Array] values. Which
// part is the label is not decided here, but in package datasets.
//
// Every reader measures before it allocates: a size that a file claims is
// believed only once the bytes have been seen. That takes two passes, so a
// file is a [Source] that can be read again.
package formats
