//go:build unix

package pipe

import (
	"bytes"
	"encoding/gob"
	"os"
	"path/filepath"
	"reflect"
	"syscall"
	"testing"
	"time"

	. "github.com/gonbml/gonb-ml/internal/testenv"
)

func init() { gob.Register(map[string]any{}) }

// Package gob plays both the kernel and gonbui.
func TestSharesAStreamWithGob(t *testing.T) {
	theirs := Message{Data: map[string]any{"text/html": "<b>"}, Metadata: map[string]any{"a": map[string]any{"n": 1}}}
	ours := Message{
		Data:      map[string]any{"text/plain": "σ", "image/png": bytes.Repeat([]byte{200}, 70_000), "empty": ""},
		Metadata:  map[string]any{"image/png": map[string]any{"width": 560, "negative": -129, "alt": "x"}},
		DisplayID: "id",
	}
	for _, id := range []int{1 << 20, 1<<30 + 1<<20} {
		var stream bytes.Buffer
		gonbui := gob.NewEncoder(&stream)
		stream.Write(defineMessage(id))
		for i := range 2 {
			stream.Write(encodeMessage(id, ours))
			stream.Write(defineMap(id+2+i, receiptName))
			Must(0, gonbui.Encode(theirs))
		}
		kernel := gob.NewDecoder(&stream)
		for i, want := range []Message{ours, theirs, ours, theirs} {
			var got Message
			if err := kernel.Decode(&got); err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("message %d differs: %v", i, err)
			}
		}
	}
}

func fifo(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "pipe")
	Must(0, syscall.Mkfifo(path, 0o600))
	return path
}

func TestSendReturnsOnlyOnceASlowKernelHasPublished(t *testing.T) {
	path, published := fifo(t), make(chan string, 100)
	reader := Must(os.OpenFile(path, os.O_RDWR, 0))
	go func() {
		for kernel := gob.NewDecoder(reader); ; {
			var m Message
			if kernel.Decode(&m) != nil {
				return
			}
			time.Sleep(3 * time.Millisecond)
			published <- m.DisplayID
		}
	}()
	p := Must(Open(path))
	for i := range cap(published) {
		Must(0, p.Send(Message{Data: map[string]any{"image/png": make([]byte, i*i*20)}}))
		if len(published) != i+1 {
			t.Fatalf("after %d sends, %d are published", i+1, len(published))
		}
	}
	Must(0, reader.Close())
}

func TestADeafKernelIsAnError(t *testing.T) {
	if len(receiptName) > 100 {
		t.Skip("skipped: only Linux can tell that a FIFO is unread")
	}
	defer func(old time.Duration) { patience = old }(patience)
	patience = 20 * time.Millisecond
	_, err := Open(fifo(t))
	WantError(t, err, "no longer takes displays")
}
