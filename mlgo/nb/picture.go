package nb

import (
	"encoding/base64"
	"fmt"
	"html"
	"image"
	"strings"
)

// panelsOf says where the panels of a figure are, so that the report can stack
// them on a phone. Each is "left,top,width,height", with spaces between them.
func panelsOf(f figure) string {
	panelled, ok := f.(interface{ PanelBounds() []image.Rectangle })
	if !ok {
		return ""
	}
	var panels []string
	for _, r := range panelled.PanelBounds() {
		panels = append(panels, fmt.Sprintf("%d,%d,%d,%d", r.Min.X, r.Min.Y, r.Dx(), r.Dy()))
	}
	return strings.Join(panels, " ")
}

// imageMetadata goes with a picture that is shown by itself.
func (v view) imageMetadata() map[string]any {
	metadata := map[string]any{"width": v.width, "height": v.height, "alt": v.text}
	if v.panels != "" {
		metadata["panels"] = v.panels
	}
	return metadata
}

// imageHTML is for a picture that is part of a larger display.
func (v view) imageHTML() string {
	attributes := fmt.Sprintf(`alt="%s" width="%d" height="%d"`, html.EscapeString(v.text), v.width, v.height)
	if v.panels != "" {
		attributes += ` data-panels="` + v.panels + `"`
	}
	source := "data:image/png;base64," + base64.StdEncoding.EncodeToString(v.png)
	return `<img src="` + source + `" ` + attributes + ` style="max-width:100%;height:auto">`
}
