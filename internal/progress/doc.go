// Package progress carries a progress listener in a context, from whoever
// shows progress to whoever makes it.
package progress
