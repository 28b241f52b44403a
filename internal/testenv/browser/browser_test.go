package browser

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	. "github.com/gonbml/gonb-ml/internal/testenv"
)

func TestBothBrowsersMoveASlider(t *testing.T) {
	dir := t.TempDir()
	page, picture := filepath.Join(dir, "a page.html"), filepath.Join(dir, "page.png")
	html := `<!doctype html><meta charset="utf-8"><input type="range" max="9"><script>console.warn("hello")</script>`
	Must(0, os.WriteFile(page, []byte(html), 0o666))
	try := func(t *testing.T, tab *Tab) {
		tab.Open(page)
		tab.Run(`document.querySelector('input').focus()`)
		tab.Press(End, Left)
		tab.Wait(`document.querySelector('input').value == 8`)
		if got := fmt.Sprint(Eval[[]int](tab, `Promise.resolve([1, 2])`)); got != "[1 2]" {
			t.Errorf("got %s", got)
		}
		tab.Screenshot(picture)
		if !bytes.HasPrefix(Must(os.ReadFile(picture)), []byte("\x89PNG")) {
			t.Error("the screenshot is no PNG")
		}
	}
	t.Run("Firefox", func(t *testing.T) { try(t, Firefox(t)) })
	t.Run("Chromium", func(t *testing.T) {
		tab := Chromium(t)
		try(t, tab.Tab)
		if got := fmt.Sprint(tab.Complaints(), tab.Complaints()); got != "[hello] []" {
			t.Errorf("got the complaints %s", got)
		}
	})
}
