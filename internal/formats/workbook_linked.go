//go:build !minimal

package formats

import "github.com/gonbml/gonb-ml/internal/xlsx"

var sheetToCSV = xlsx.ToCSV
