// Package docker holds the container image's files, and their tests. See docs/install.md.
package docker
