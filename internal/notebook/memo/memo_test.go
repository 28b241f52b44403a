package memo

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"gonum.org/v1/gonum/mat"

	. "github.com/gonbml/gonb-ml/internal/testenv"
)

func keyOf(v any) (Key, error) { return newDigest(nil, nil).keyOf([]any{v}) }

func TestKeysTellValuesApart(t *testing.T) {
	type hidden struct{ n int }
	wide := mat.NewDense(2, 3, []float64{1, 2, 0, 3, 4, 0})
	seen := map[Key]any{}
	for _, v := range []any{
		nil, []int(nil), []int{}, 1, 1.0, "1", int64(1), true, hidden{1}, hidden{2}, &hidden{1}, []string{"a", "b"}, []string{"a b"}, []string{"ab", ""},
		map[string]int{"a": 1, "b": 2}, map[string]int{"a": 2, "b": 1}, [][]int{{1}, {}}, [][]int{{}, {1}},
		mat.NewDense(1, 4, []float64{1, 2, 3, 4}), mat.NewDense(2, 2, []float64{1, 2, 3, 4}), wide,
	} {
		k := Must(keyOf(v))
		if old, clash := seen[k]; clash || k != Must(keyOf(v)) {
			t.Errorf("%#v has the key of %#v, or no steady one", v, old)
		}
		seen[k] = v
	}
	if _, same := seen[Must(keyOf(wide.Slice(0, 2, 0, 2)))]; !same {
		t.Error("a view of a matrix has another key than its copy")
	}
	if _, err := keyOf(struct{ f func() }{func() {}}); !errors.Is(err, ErrCode) {
		t.Errorf("a function gives %v", err)
	}
	loop := []any{nil}
	loop[0] = loop
	_, err := keyOf(loop)
	WantError(t, err, "refers to itself")
}

func TestTornAndForeignEntriesAreMisses(t *testing.T) {
	s, a, b := Store{t.TempDir(), 1000}, Key{1}, Key{2}
	Must(0, s.Put(a, []byte("value")))
	entry := Must(os.ReadFile(s.path(a)))
	for _, content := range [][]byte{nil, entry[:10], entry[:len(entry)-1], append(bytes.Clone(entry), 0)} {
		Must(0, os.WriteFile(s.path(a), content, 0o666))
		if _, ok := s.Get(a); ok {
			t.Errorf("an entry of %d bytes is a hit", len(content))
		}
	}
	Must(0, os.WriteFile(s.path(b), entry, 0o666))
	if _, ok := s.Get(b); ok {
		t.Error("an entry under another name is a hit")
	}
}

func TestTheLeastRecentlyUsedGoes(t *testing.T) {
	s := Store{t.TempDir(), 300}
	has := func(k byte) bool { _, ok := s.Get(Key{k}); return ok }
	for k := range byte(2) {
		Must(0, s.Put(Key{k}, make([]byte, 100)))
		Must(0, os.Chtimes(s.path(Key{k}), time.Time{}, time.Unix(int64(k)+1, 0)))
	}
	has(0)
	Must(0, s.Put(Key{2}, make([]byte, 100)))
	Must(0, s.Put(Key{3}, make([]byte, 400)))
	if got := [4]bool{has(0), has(1), has(2), has(3)}; got != [4]bool{true, false, true, false} {
		t.Errorf("present: %v", got)
	}
}

func TestWritersAtOnce(t *testing.T) {
	s := Store{t.TempDir(), 1 << 20}
	var wg sync.WaitGroup
	for writer := range byte(4) {
		wg.Go(func() {
			for range 10 {
				Must(0, s.Put(Key{}, bytes.Repeat([]byte{writer}, 10_000)))
				if got, ok := s.Get(Key{}); !ok || bytes.Count(got, got[:1]) != 10_000 {
					t.Error("a reader saw no whole entry")
				}
			}
		})
	}
	wg.Wait()
}

func TestAWriterKilledHalfwayLosesNothing(t *testing.T) {
	value := bytes.Repeat([]byte("v"), 16<<20)
	if dir := os.Getenv("MLGO_TEST_CHILD"); dir != "" {
		for {
			Must(0, Store{dir, 1 << 30}.Put(Key{1}, value))
		}
	}
	s := Store{t.TempDir(), 1 << 30}
	Must(0, errors.Join(s.Put(Key{1}, value), s.Put(Key{2}, []byte("other"))))
	midWrite := func() bool { return len(Must(os.ReadDir(s.Dir))) > 2 }
	for tries := 0; !midWrite(); tries++ { // Until a kill has left a writer's file behind.
		if tries == 20 {
			t.Fatal("no kill came during a write")
		}
		cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		cmd.Env = append(cmd.Environ(), "MLGO_TEST_CHILD="+s.Dir)
		Must(0, cmd.Start())
		for start := time.Now(); !midWrite() && time.Since(start) < 3*time.Second; {
			time.Sleep(100 * time.Microsecond)
		}
		Must(0, cmd.Process.Kill())
		_ = cmd.Wait() // It reports the kill.
	}
	first, _ := s.Get(Key{1})
	if second, _ := s.Get(Key{2}); !bytes.Equal(first, value) || string(second) != "other" {
		t.Error("an entry was lost")
	}
}
