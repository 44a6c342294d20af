package toolchain

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"unicode/utf8"

	"github.com/irrun/irrun/internal/support/files"
	"github.com/irrun/irrun/internal/support/textfile"
)

// An overlay is a virtual file system for clang, which opens every file through it. clang takes "." and ".." out of a
// name before it looks the name up, and calls each file by the name it asked for.
type overlay struct {
	scratch  string
	entries  []overlayEntry
	isShown  map[string]bool
	isClosed bool // nothing exists but the entries
}

type overlayEntry struct {
	Type   string  `json:"type"`
	Name   rawPath `json:"name"`
	Source rawPath `json:"external-contents"`
}

// A rawPath keeps bytes that are not UTF-8. As a string it would have them replaced, and so name another file.
type rawPath string

func (p rawPath) MarshalJSON() ([]byte, error) {
	text := []byte{'"'}
	for _, b := range []byte(p) {
		if b < ' ' || b == '"' || b == '\\' {
			text = fmt.Appendf(text, `\u%04x`, b)
		} else {
			text = append(text, b)
		}
	}
	return append(text, '"'), nil
}

func newOverlay(scratch string) *overlay {
	return &overlay{scratch: scratch, entries: []overlayEntry{}, isShown: map[string]bool{}}
}

func (o *overlay) showFile(name, source string) { o.show("file", name, source) }

func (o *overlay) showFolder(name, source string) { o.show("directory-remap", name, source) }

// show keeps the first entry for a name.
func (o *overlay) show(kind, name, source string) {
	name, err := filepath.Abs(name)
	if err != nil || o.isShown[name] {
		return
	}
	o.isShown[name] = true
	o.entries = append(o.entries, overlayEntry{kind, rawPath(name), rawPath(source)})
}

// showDecoded shows a source's decoded text under the source's own name, so that its includes and its debug info are
// those of a file saved as UTF-8.
func (o *overlay) showDecoded(path string, data []byte) error {
	text, err := textfile.Normalize(data)
	if err != nil {
		return err
	}
	decoded, err := filepath.Abs(filepath.Join(o.scratch, "source.utf8"))
	if err != nil {
		return err
	}
	o.showFile(path, decoded)
	return os.WriteFile(decoded, []byte(text), 0o600)
}

// flags writes the overlay out, and returns what makes clang use it.
func (o *overlay) flags() ([]string, error) {
	description, err := json.Marshal(map[string]any{
		"version":            0,
		"use-external-names": false,
		"case-sensitive":     runtime.GOOS != "darwin" && runtime.GOOS != "windows",
		"fallthrough":        !o.isClosed,
		"roots":              o.entries,
	})
	if err != nil {
		return nil, err
	}
	index := filepath.Join(o.scratch, "overlay.json")
	return []string{"-ivfsoverlay", index}, os.WriteFile(index, description, 0o600)
}

// undecoded returns the bytes of a source that clang may not read as it stands, or nil.
func undecoded(path string) []byte {
	if !files.IsRegular(path) { // a pipe can be read only once
		return nil
	}
	data, _ := os.ReadFile(path) // clang will say why not
	if utf8.Valid(data) {
		return nil
	}
	return data
}
