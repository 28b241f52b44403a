package nb

import (
	"context"
	"fmt"
	"html"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/gonbml/gonb-ml/internal/compute/work"
	"github.com/gonbml/gonb-ml/mlgo"
)

// maxFrames keeps a notebook to a size that a browser opens: about 10 MB of figures.
const maxFrames = 200

// Sliders shows what frame returns, under a slider with a play button for each
// of one to three parameters:
//
//	nb.Sliders(func(s mlgo.Setting) any {
//		model := nb.Must(svm.Config{C: s.Float("C")}.Fit(ctx, moons))
//		return plotting.Regions(model, moons)
//	}, mlgo.Vary("C", 0.1, 1, 10))
//
// Every frame is computed first, on all cores, so the sliders need no kernel:
// they work in exported HTML too. Frame must be safe to call concurrently. It
// may return anything that [Show] takes. A frame that fails or returns an error
// shows that error. More than 200 frames are refused before any work.
//
// A slider starts in the middle. One that counts 1, 2, 3, …, or is named for
// epochs, starts at its end. That frame is all that an untrusted notebook shows.
func Sliders[T any](frame func(mlgo.Setting) T, params ...mlgo.Param) {
	v, err := sliders(Context(), func(s mlgo.Setting) any { return frame(s) }, params)
	Check(err)
	if inNotebook() {
		Check(display(v, ""))
	} else {
		Check(saveAs("html", []byte(`<!doctype html><meta charset="utf-8"><title>Sliders</title><body style="font-family:sans-serif">`+v.html)))
	}
}

func sliders(ctx context.Context, frame func(mlgo.Setting) any, params []mlgo.Param) (view, error) {
	if len(params) < 1 || len(params) > 3 {
		return view{}, fmt.Errorf("sliders take one to three parameters, not %d", len(params))
	}
	settings, err := mlgo.Settings(params...)
	if err != nil {
		return view{}, err
	}
	if len(settings) > maxFrames {
		return view{}, fmt.Errorf("the sliders would have %d frames, and the limit is %d: give fewer values, or search them with package tune", len(settings), maxFrames)
	}
	frames := make([]view, len(settings))
	var done atomic.Int64
	fraction := func() float64 { return float64(done.Load()) / float64(len(frames)) }
	framing.Add(1)
	defer framing.Add(-1)
	err = work.Watch(ctx, "Drawing the frames", fraction, func(ctx context.Context) error {
		return work.For(ctx, work.Cores(), len(frames), func(_, i int) error {
			frames[i] = frameAt(frame, settings[i])
			done.Add(1)
			return ctx.Err()
		})
	})
	if err != nil {
		return view{}, fmt.Errorf("the sliders were stopped: %w", err)
	}

	// Handlers and styles are inline, and nothing has an ID: copies cannot clash,
	// and an untrusted notebook still hides all frames but one.
	page := []string{`<div class="mlgo-sliders ` + noMath + `">`}
	first := 0
	for _, p := range params {
		first = first*len(p.Values) + startOf(p)
		page = append(page, sliderHTML(p))
	}
	page = append(page, "<div>")
	for i, f := range frames {
		style := ` style="display:none"`
		if i == first {
			style = ""
		}
		page = append(page, "<div"+style+">"+f.asHTML()+"</div>")
	}
	return view{
		text: fmt.Sprintf("Sliders with %d frames. At %v:\n%s", len(frames), settings[first], frames[first].text),
		html: strings.Join(page, "\n") + "</div></div>",
	}, nil
}

func frameAt(frame func(mlgo.Setting) any, s mlgo.Setting) (v view) {
	defer func() {
		if p := recover(); p != nil {
			v = view{text: fmt.Sprintf("Error at %v: %v", s, p)}
		}
	}()
	value := frame(s)
	err, _ := value.(error)
	Check(err)
	return joined(Must(viewsOf(value)))
}

func startOf(p mlgo.Param) int {
	n := len(p.Values)
	counts := func(from int) bool {
		return slices.Equal(p.Texts(), mlgo.Vary("", mlgo.Range(from, from+n-1)...).Texts())
	}
	if counts(0) || counts(1) || strings.HasPrefix(strings.ToLower(p.Name), "epoch") {
		return n - 1
	}
	return (n - 1) / 2
}

const (
	// ownKeys keeps JupyterLab from taking the arrow keys. It works only on the focused element itself.
	ownKeys = `data-lm-suppress-shortcuts="true" `
	// onInput names the slider's value, and shows the frame that all the sliders pick.
	onInput = `var row=this.parentNode,root=row.parentNode,at=0,text=row.lastElementChild.children[this.value].textContent;` +
		`this.nextElementSibling.textContent=text;this.setAttribute('aria-valuetext',text);` +
		`for(var s of root.querySelectorAll('input'))at=at*(+s.max+1)+ +s.value;` +
		`Array.from(root.lastElementChild.children).forEach((f,i)=>f.style.display=i==at?'':'none')`
	// onPlay steps the slider to its end, or pauses it.
	onPlay = `var b=this,s=b.parentNode.querySelector('input'),stop=()=>{clearInterval(b.timer);b.timer=0;b.textContent='Play'},` +
		`go=v=>{s.value=v;s.dispatchEvent(new Event('input'));if(s.value==s.max)stop()};` +
		`if(b.timer)stop();else{b.textContent='Pause';b.timer=setInterval(()=>go(+s.value+1),450);if(s.value==s.max)go(0)}`
)

func sliderHTML(p mlgo.Param) string {
	texts, start := p.Texts(), startOf(p)
	for i, text := range texts {
		texts[i] = html.EscapeString(text)
	}
	return fmt.Sprintf(`<div style="display:flex;align-items:center;margin:0.3em 0;max-width:560px">`+
		`<span style="min-width:4.5em">%[1]s</span>`+
		`<input type="range" min="0" max="%[2]d" value="%[3]d" aria-label="%[1]s" aria-valuetext="%[4]s" autocomplete="off" `+ownKeys+
		`style="flex:1;min-width:0;margin:0 0.8em" oninput="%[5]s">`+
		`<span style="min-width:5em;font-weight:600">%[4]s</span>`+
		`<button type="button" `+ownKeys+`title="Step through %[1]s" style="min-width:4.5em" onclick="%[6]s">Play</button>`+
		`<span style="display:none"><span>%[7]s</span></span></div>`,
		html.EscapeString(p.Name), len(texts)-1, start, texts[start],
		html.EscapeString(onInput), html.EscapeString(onPlay), strings.Join(texts, "</span><span>"))
}
