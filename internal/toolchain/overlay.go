package toolchain

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"unicode/utf8"

	"github.com/irrun/irrun/internal/saved"
)

// undecoded returns the bytes of a source that clang may not read as it stands, or nil.
func undecoded(path string) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() { // a pipe can be read only once
		return nil
	}
	data, _ := os.ReadFile(path) // clang will say why not
	if utf8.Valid(data) {
		return nil
	}
	return data
}

// overlay returns the flags that show clang a source's decoded text under the source's own
// name, so that its includes and its debug info are those of a file saved as UTF-8.
func overlay(scratch, path string, data []byte) ([]string, error) {
	decoded, index := filepath.Join(scratch, "source"), filepath.Join(scratch, "overlay.json")
	text, textErr := saved.Text(data)
	name, nameErr := filepath.Abs(path)
	mapping, mappingErr := json.Marshal(map[string]any{
		"version":            0,
		"use-external-names": false,
		"roots":              []map[string]string{{"type": "file", "name": name, "external-contents": decoded}},
	})
	return []string{"-ivfsoverlay", index}, errors.Join(textErr, nameErr, mappingErr,
		os.WriteFile(decoded, []byte(text), 0o600), os.WriteFile(index, mapping, 0o600))
}
