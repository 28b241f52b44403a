package report

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html"
	"html/template"
	"net/url"
	"strings"

	"github.com/alecthomas/chroma/v2"
	chromahtml "github.com/alecthomas/chroma/v2/formatters/html"
	"github.com/alecthomas/chroma/v2/lexers"
	"github.com/alecthomas/chroma/v2/styles"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/gonbml/gonb-ml/internal/app/ipynb"
)

// Mark is in every page, and tells ours from a user's.
const Mark = `<meta name="generator" content="mlgo run">`

// An Entry is one notebook of a report.
type Entry struct {
	// Name is the file name without its ending.
	Name     string
	Notebook *ipynb.Notebook
}

// Title returns the notebook's heading, or else its name.
func (e Entry) Title() string {
	if title := e.Notebook.Title(); title != "" {
		return title
	}
	return e.Name
}

// Link returns the address of the entry's file with an ending.
func (e Entry) Link(ending string) string { return "./" + url.PathEscape(e.Name) + ending }

// Failed reports whether a cell failed.
func (e Entry) Failed() bool {
	return e.firstOutput(func(o ipynb.Output) bool { return o.Type == "error" }) != nil
}

// Cover returns the notebook's first picture, if it has one.
func (e Entry) Cover() (template.HTML, error) {
	if o := e.firstOutput(func(o ipynb.Output) bool { return o.Data.Get("image/png") != "" }); o != nil {
		return output(*o)
	}
	return "", nil
}

func (e Entry) firstOutput(is func(ipynb.Output) bool) *ipynb.Output {
	for _, c := range e.Notebook.Cells {
		for _, o := range c.Outputs {
			if is(o) {
				return &o
			}
		}
	}
	return nil
}

//go:embed page.html
var pageTemplate string

//go:embed page.css
var pageCSS string

var (
	highlighter = chromahtml.New(chromahtml.WithClasses(true), chromahtml.TabWidth(4))
	codeStyle   = styles.Get("github")
	pages       = template.Must(template.New("").Funcs(template.FuncMap{"code": code, "output": output, "prose": prose, "css": css}).Parse(pageTemplate))
)

// Page renders one entry of a report.
func Page(e Entry, all []Entry) ([]byte, error) {
	data := struct {
		Entry
		All  []Entry
		Next *Entry
	}{Entry: e, All: all}
	for i, other := range all[:len(all)-1] {
		if other.Name == e.Name {
			data.Next = &all[i+1]
		}
	}
	var page bytes.Buffer
	err := pages.ExecuteTemplate(&page, "notebook", data)
	return page.Bytes(), err
}

// Index renders the list of a report's entries.
func Index(all []Entry) ([]byte, error) {
	var page bytes.Buffer
	err := pages.ExecuteTemplate(&page, "index", all)
	return page.Bytes(), err
}

func css() (template.CSS, error) {
	var b strings.Builder
	err := highlighter.WriteCSS(&b, codeStyle)
	return template.CSS(b.String() + pageCSS), err
}

func code(source ipynb.Text) (template.HTML, error) {
	tokens, err := chroma.Coalesce(lexers.Get("go")).Tokenise(nil, string(source))
	if err != nil {
		return "", err
	}
	var b strings.Builder
	err = highlighter.Format(&b, codeStyle, tokens)
	return template.HTML(b.String()), err
}

// markdown leaves out raw HTML.
func markdown(source string) (template.HTML, error) {
	var b strings.Builder
	err := goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert([]byte(source), &b)
	return template.HTML(b.String()), err
}

// prose renders a text cell with its attachments, and points its links at the report's pages.
func prose(c *ipynb.Cell, all []Entry) (template.HTML, error) {
	var swaps []string
	for _, e := range all {
		swaps = append(swaps, "]("+e.Name+".ipynb)", "]("+e.Link(".html")+")")
	}
	for name, bundle := range c.Attachments {
		for mime := range bundle {
			swaps = append(swaps, "(attachment:"+name+")", "("+dataURI(mime, bundle.Get(mime))+")")
		}
	}
	return markdown(strings.NewReplacer(swaps...).Replace(string(c.Source)))
}

func dataURI(mime, inBase64 string) string {
	return "data:" + mime + ";base64," + strings.ReplaceAll(inBase64, "\n", "")
}

// output renders the richest form of an output. HTML that a cell made is shown as it is.
func output(o ipynb.Output) (template.HTML, error) {
	pre := func(class, text string) (template.HTML, error) {
		return template.HTML(`<pre class="` + html.EscapeString(class) + `">` + html.EscapeString(text) + "</pre>"), nil
	}
	img := func(mime, inBase64 string) (template.HTML, error) {
		width := ""
		if about, ok := o.Metadata[mime].(map[string]any); ok && about["width"] != nil {
			width = fmt.Sprintf(` width="%s" style="--width:%[1]spx"`, template.HTMLEscaper(about["width"]))
		}
		return template.HTML(`<img src="` + html.EscapeString(dataURI(mime, inBase64)) + `" alt="` + html.EscapeString(o.Data.Get("text/plain")) + `"` + width + ">"), nil
	}
	switch get := o.Data.Get; {
	case o.Type == "stream":
		return pre(o.Stream, string(o.Text))
	case o.Type == "error":
		return pre("stderr", "This cell failed, and the cells after it were not run: "+o.Error)
	case get("text/html") != "":
		return template.HTML(get("text/html")), nil
	case get("text/markdown") != "":
		return markdown(get("text/markdown"))
	case get("image/png") != "":
		return img("image/png", get("image/png"))
	case get("image/jpeg") != "":
		return img("image/jpeg", get("image/jpeg"))
	case get("image/svg+xml") != "":
		return img("image/svg+xml", base64.StdEncoding.EncodeToString([]byte(get("image/svg+xml"))))
	}
	return pre("stdout", o.Data.Get("text/plain"))
}
