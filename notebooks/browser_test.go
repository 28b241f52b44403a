package notebooks_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/gonbml/gonb-ml/internal/app/report"
	. "github.com/gonbml/gonb-ml/internal/testenv"
)

// browse starts Chromium. Complaints returns its console's messages and its network requests.
func browse(t *testing.T) (ctx context.Context, complaints func() []string) {
	options := []chromedp.ExecAllocatorOption{chromedp.ExecPath(Program(t, "chromium")), chromedp.WSURLReadTimeout(time.Minute)}
	for _, flag := range strings.Fields("headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update disable-sync disable-dev-shm-usage") {
		options = append(options, chromedp.Flag(flag, true))
	}
	ctx, stop := context.WithTimeout(context.Background(), 5*time.Minute)
	ctx, exit := chromedp.NewExecAllocator(ctx, options...) // As root, it turns the sandbox off itself.
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(func() { closeTab(); exit(); stop() })
	heard, console, requests := make(chan string, 1000), chromedp.Console(ctx), chromedp.Events(ctx, network.RequestWillBeSent)
	go func() {
		for message := range console {
			heard <- message.Text
		}
	}()
	go func() {
		for e, err := range requests {
			if err == nil && !strings.HasPrefix(e.Request.URL, "data:") && e.Type != network.ResourceTypeDocument {
				heard <- e.Request.URL
			}
		}
	}()
	return ctx, func() (all []string) {
		// One complaint of each kind, on purpose, shows that both are heard to the end.
		eval[any](ctx, `new Image().src = 'file:///dev/null?the-end'; console.error('the-end'); 0`)
		for ends := 0; ends < 2; {
			select {
			case text := <-heard:
				if strings.HasSuffix(text, "the-end") {
					ends++
				} else {
					all = append(all, text)
				}
			case <-ctx.Done():
				t.Fatal("the test's own complaints were not heard")
			}
		}
		return all
	}
}

func eval[T any](ctx context.Context, script string) T {
	return Must(chromedp.Run(ctx, chromedp.Evaluate[T](script)))
}

func TestEverySliderOfTheReportMoves(t *testing.T) {
	if testing.Short() {
		t.Skip("skipped: it starts a browser")
	}
	ctx, complaints := browse(t)
	do := func(actions ...chromedp.Action[chromedp.Void]) { Must(0, chromedp.Do(ctx, actions...)) }
	// visible returns the pictures that each group of sliders shows.
	visible := func() []string {
		return eval[[]string](ctx, `[...document.querySelectorAll('.mlgo-sliders')].map(g =>
			[...g.querySelectorAll('img')].filter(i => i.offsetParent && i.naturalWidth).map(i => i.src).join(' '))`)
	}
	for _, name := range names[:5] {
		entry, path := report.Entry{Name: name, Notebook: stored(name)}, filepath.Join(t.TempDir(), "page.html")
		Must(0, os.WriteFile(path, Must(report.Page(entry, []report.Entry{entry})), 0o666))
		do(chromedp.EmulateViewport(375, 700), chromedp.Navigate("file://"+path))
		overflows := eval[bool](ctx, `document.documentElement.scrollWidth > innerWidth`)
		groupOf := eval[[]int](ctx, `[...document.querySelectorAll('.mlgo-sliders')].flatMap((g, n) => [...g.querySelectorAll('input')].map(_ => n))`)
		hasSliders := strings.Contains(string(Must(entry.Notebook.Bytes())), "nb.Sliders(")
		if hasSliders != (len(groupOf) > 0) || overflows {
			t.Fatalf("%s has %d sliders; wider than a phone: %v", name, len(groupOf), overflows)
		}
		for i, group := range groupOf {
			slider := fmt.Sprintf(`document.querySelectorAll('input')[%d]`, i)
			do(chromedp.Evaluate[chromedp.Void](slider+".focus()"), chromedp.KeyEvent(kb.Home))
			before := visible()
			do(chromedp.KeyEvent(kb.ArrowRight))
			for g, now := range visible() {
				if changed := now != before[g]; changed != (g == group) || strings.Count(now, "data:") != 1 {
					t.Errorf("%s, slider %d: group %d changed: %v, and shows %d pictures", name, i, g, changed, strings.Count(now, "data:"))
				}
			}
			do(chromedp.KeyEvent(kb.End))
			atEnd := visible()
			do(chromedp.KeyEvent(kb.ArrowLeft), chromedp.Evaluate[chromedp.Void](slider+`.parentNode.querySelector('button').click()`),
				chromedp.Poll[chromedp.Void](slider+`.parentNode.querySelector('button').textContent == 'Play'`, chromedp.WithPollingInterval(50*time.Millisecond)))
			if !slices.Equal(visible(), atEnd) {
				t.Errorf("%s, slider %d: Play did not reach the last frame", name, i)
			}
		}
	}
	if heard := complaints(); heard != nil {
		t.Errorf("Chromium reported %q", heard)
	}
}
