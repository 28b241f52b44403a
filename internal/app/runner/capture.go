package runner

import (
	"context"
	"encoding/base64"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/gonbml/gonb-ml/internal/app/ipynb"
	"github.com/gonbml/gonb-ml/internal/notebook/pipe"
)

func init() { // What the kernel lets a message hold.
	gob.Register(map[string]any{})
	gob.Register(map[string]int{})
	gob.Register([]any{})
}

// process returns a command in a process group of its own. When ctx ends, the
// group is interrupted, and five seconds later the command is killed.
func (s *session) process(ctx context.Context, dir, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = dir, append(slices.Clone(s.env), "PWD="+dir), 5*time.Second
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGINT) }
	return cmd
}

// A recorder adds a process's output to a cell. Standard output and error go
// to files, which it reads up before each display, so the order is exact.
type recorder struct {
	cell       *ipynb.Cell
	streams    [2]*os.File
	read       [2]int64
	shown      map[string]int // The place of each display that has an ID.
	onProgress func(string, float64)
}

// capture runs a program, and adds what it prints and displays to the cell.
func (s *session) capture(ctx context.Context, c *ipynb.Cell, dir, name string, args ...string) (err error) {
	scratch, err := os.MkdirTemp(s.build, "_io")
	if err != nil {
		return err
	}
	var files []*os.File
	open := func(name string, flag int) *os.File {
		f, errOpen := os.OpenFile(filepath.Join(scratch, name), flag, 0o600)
		files, err = append(files, f), errors.Join(err, errOpen)
		return f
	}
	defer func() {
		for _, f := range files {
			_ = f.Close() // Scratch files, one of them closed already.
		}
	}()
	fifo, back := filepath.Join(scratch, "pipe"), filepath.Join(scratch, "back")
	if err := errors.Join(syscall.Mkfifo(fifo, 0o600), syscall.Mkfifo(back, 0o600)); err != nil {
		return err
	}
	const fresh = os.O_RDWR | os.O_CREATE | os.O_APPEND
	r := recorder{cell: c, streams: [2]*os.File{open("out", fresh), open("err", fresh)}, shown: map[string]int{}, onProgress: s.OnProgress}
	open("back", os.O_RDWR)           // Gonbui waits for a writer there.
	writer := open("pipe", os.O_RDWR) // It keeps the pipe from ending before the program does.
	if err != nil {
		return err
	}
	reader := open("pipe", os.O_RDONLY)
	cmd := s.process(ctx, dir, name, args...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(cmd.Env, "GONB_PIPE="+fifo, "GONB_PIPE_BACK="+back), r.streams[0], r.streams[1]
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return err
	}
	killAll := func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) } // They may all have ended.
	decoded := make(chan error)
	go func() {
		err := r.decode(reader)
		if err != nil {
			killAll()
		}
		decoded <- err
	}()
	errRun := cmd.Wait()
	killAll()
	err = errors.Join(writer.Close(), <-decoded, r.catchUp())
	c.Outputs = slices.DeleteFunc(c.Outputs, ipynb.Output.Blank)
	if err != nil {
		return err
	}
	return errRun
}

func (r *recorder) catchUp() error {
	const limit = 4 << 20
	for i, name := range []string{"stdout", "stderr"} {
		text, err := io.ReadAll(io.NewSectionReader(r.streams[i], r.read[i], limit-r.read[i]))
		if err != nil {
			return err
		}
		if r.read[i] += int64(len(text)); r.read[i] == limit && len(text) > 0 {
			text = append(text, "\n(The output is cut off at 4 MB.)\n"...)
		}
		r.cell.Print(name, string(text))
	}
	return nil
}

func (r *recorder) decode(from io.Reader) error {
	for decoder := gob.NewDecoder(from); ; {
		var m pipe.Message
		if err := decoder.Decode(&m); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("mlgo run cannot show what the cell sent. If it has a widget or asks for input, tag it %s: %w", ipynb.SkipTag, err)
		}
		if report, ok := m.Data[pipe.ProgressType].(string); ok {
			number, task, _ := strings.Cut(report, " ")
			if fraction, err := strconv.ParseFloat(number, 64); err == nil && r.onProgress != nil {
				r.onProgress(task, fraction)
			}
			continue
		}
		if err := r.catchUp(); err != nil {
			return err
		}
		r.display(m)
	}
}

func (r *recorder) display(m pipe.Message) {
	o := ipynb.Output{Type: "display_data", Data: ipynb.Bundle{}, Metadata: map[string]any{}}
	for mime, content := range m.Data {
		switch content := content.(type) {
		case string:
			o.Data[mime] = ipynb.Text(content)
		case []byte:
			o.Data[mime] = base64.StdEncoding.EncodeToString(content)
		}
	}
	if m.Metadata != nil {
		o.Metadata = m.Metadata
	}
	if at, again := r.shown[m.DisplayID]; again && m.DisplayID != "" {
		r.cell.Outputs[at] = o
		return
	}
	r.shown[m.DisplayID], r.cell.Outputs = len(r.cell.Outputs), append(r.cell.Outputs, o)
}
