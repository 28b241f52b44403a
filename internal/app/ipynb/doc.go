// Package ipynb reads, writes and compares Jupyter notebooks of format 4.
package ipynb
