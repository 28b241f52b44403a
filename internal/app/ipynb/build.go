package ipynb

// OfCode returns a GoNB notebook with a code cell for each source.
func OfCode(sources ...string) *Notebook {
	n := &Notebook{Format: 4, Minor: 4, Metadata: map[string]any{
		"kernelspec": map[string]any{"name": "gonb", "language": "go", "display_name": "Go (gonb)"},
	}}
	for _, source := range sources {
		n.Cells = append(n.Cells, &Cell{
			Type:     "code",
			Count:    Count("null"),
			Metadata: map[string]any{},
			Outputs:  []Output{},
			Source:   Text(source),
		})
	}
	return n
}
