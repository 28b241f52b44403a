// Package pipe sends displays to the GoNB kernel, through the FIFO that
// $GONB_PIPE names.
package pipe
