// Package modelfile is the container that models are saved in, and the
// register of the kinds of model. The format is set out in docs/models.md.
package modelfile
