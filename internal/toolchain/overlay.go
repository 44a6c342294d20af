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

// An overlay is a virtual file system for clang, which opens every file through it. Each entry shows a real file or
// folder, its source, under a name. clang removes "." and ".." from a name before it looks the name up. Its messages
// and debug info use the name, and never the source.
type overlay struct {
	scratch  string // a folder for the overlay's own files
	entries  []overlayEntry
	isShown  map[string]bool // by absolute name
	isClosed bool            // files that have no entry do not exist
}

type overlayEntry struct {
	Type   string  `json:"type"`
	Name   rawPath `json:"name"`
	Source rawPath `json:"external-contents"`
}

// A rawPath is a path that is written to JSON byte for byte. In a plain string, encoding/json would replace
// any bytes that are not UTF-8, and the path would name another file.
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

// show adds an entry, unless the name already has one.
func (o *overlay) show(kind, name, source string) {
	name, err := filepath.Abs(name)
	if err != nil || o.isShown[name] {
		return
	}
	o.isShown[name] = true
	o.entries = append(o.entries, overlayEntry{Type: kind, Name: rawPath(name), Source: rawPath(source)})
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

// writeIndex writes the overlay in the form that clang's -ivfsoverlay reads, and returns the file's path.
func (o *overlay) writeIndex() (string, error) {
	description, err := json.Marshal(map[string]any{
		"version":            0,
		"use-external-names": false,
		"case-sensitive":     runtime.GOOS != "darwin" && runtime.GOOS != "windows",
		"fallthrough":        !o.isClosed,
		"roots":              o.entries,
	})
	if err != nil {
		return "", err
	}
	index := filepath.Join(o.scratch, "overlay.json")
	return index, os.WriteFile(index, description, 0o600)
}

// readIfNotUTF8 returns the bytes of a source that must be decoded for clang. For any other it returns nil.
func readIfNotUTF8(path string) []byte {
	if !files.IsRegular(path) { // a pipe can be read only once
		return nil
	}
	data, _ := os.ReadFile(path) // if it cannot be read, clang will say why
	if utf8.Valid(data) {
		return nil
	}
	return data
}
