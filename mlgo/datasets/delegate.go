package datasets

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/gonbml/gonb-ml/mlgo"
)

// delegate has internal/files/loadfile read a file, or else a stream, whose reader
// this program lacks. That command's doc sets out what passes between them.
func (o Options) delegate(path string, stream []byte) (*mlgo.Dataset, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("cannot load %s: a notebook reads this format from a file, not from a pipe", path)
	}
	dir, errDir := os.Getwd()
	request, err := json.Marshal(map[string]any{"Options": o, "Dir": dir, "Path": path, "Stream": stream, "PIMA": o.recipeLabel != ""})
	if err = errors.Join(errDir, err); err != nil {
		return nil, err
	}
	_, here, _, _ := runtime.Caller(0)
	var stderr strings.Builder
	cmd := exec.Command("go", "run", "-tags=", "../../internal/files/loadfile")
	cmd.Dir, cmd.Stdin, cmd.Stderr = filepath.Dir(here), bytes.NewReader(request), &stderr
	cmd.Env = append(cmd.Environ(), "GOWORK=off", "GOGC=")
	out, err := cmd.Output()
	line, body, _ := bytes.Cut(out, []byte("\n"))
	var reply struct {
		Error   string
		Dataset *mlgo.Dataset
		Rows    int
	}
	if err = errors.Join(err, json.Unmarshal(line, &reply)); err != nil {
		return nil, fmt.Errorf("a program built with the tag minimal needs Go and the library's source to read this format: %w\n%s", err, &stderr)
	}
	if reply.Error != "" {
		return nil, errors.New(reply.Error)
	}
	values := make([]float64, len(body)/8)
	for i := range values {
		values[i] = math.Float64frombits(binary.LittleEndian.Uint64(body[8*i:]))
	}
	reply.Dataset.X = mat.NewDense(reply.Rows, len(values)/reply.Rows, values)
	return reply.Dataset, nil
}
