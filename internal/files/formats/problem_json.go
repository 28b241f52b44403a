package formats

import (
	"encoding/json"
	"errors"
	"io/fs"
)

// A problem crosses from the helper program to a cell as JSON. These errors keep their identity.
var knownErrors = map[string]error{
	"not exist":  fs.ErrNotExist,
	"permission": fs.ErrPermission,
	"limit":      ErrLimit,
}

// problemFields is a Problem without its methods.
type problemFields Problem

type problemJSON struct {
	*problemFields
	Is string `json:",omitempty"`
}

// MarshalJSON implements json.Marshaler.
func (p *Problem) MarshalJSON() ([]byte, error) {
	out := problemJSON{problemFields: (*problemFields)(p)}
	for name, known := range knownErrors {
		if errors.Is(p.Err, known) {
			out.Is = name
		}
	}
	return json.Marshal(out)
}

// UnmarshalJSON implements json.Unmarshaler.
func (p *Problem) UnmarshalJSON(data []byte) error {
	in := problemJSON{problemFields: (*problemFields)(p)}
	err := json.Unmarshal(data, &in)
	p.Err = knownErrors[in.Is]
	return err
}
