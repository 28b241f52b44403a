package datasets_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/gonbml/gonb-ml/internal/testenv"
	"github.com/gonbml/gonb-ml/mlgo/datasets"
)

func BenchmarkLoadCSV(b *testing.B) {
	pixels := strings.Repeat(",0,0,0,0,0,17,253", 112) + "\n"
	for _, rows := range []int{4200, 42_000} {
		path := filepath.Join(b.TempDir(), "train.csv")
		Must(0, os.WriteFile(path, []byte(strings.Repeat("1"+pixels+"2"+pixels, rows/2)), 0o666))
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			for b.Loop() {
				Must(datasets.Options{Label: "first"}.Load(path))
			}
		})
	}
}
