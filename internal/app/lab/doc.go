// Package lab checks what GoNB notebooks need, and starts JupyterLab on them.
package lab
