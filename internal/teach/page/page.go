// Package page writes a trace as one HTML file that plays it, with no server and no network.
//
// The page is assets/index.html with every style sheet and script of assets/ inside it, both in
// order of name. Scripts are ES modules: an import map holds each as a data URL, so they import
// one another by bare name, as in `import { player } from "player"`, and need no build step.
//
// All that comes from the program is in one JSON element, and scripts show it only as text.
package page

import (
	"embed"
	"encoding/base64"
	"encoding/json"
	"io"
	"io/fs"
	"path"
	"strings"
	"text/template"

	"github.com/irrun/irrun/internal/teach/trace"
)

//go:embed assets
var assets embed.FS

// contents is what index.html is filled with.
type contents struct {
	Trace   *trace.Trace
	Styles  string
	Modules map[string]string // data URLs, by the name that imports them
}

// Write writes the page that plays t.
func Write(w io.Writer, t *trace.Trace) error {
	functions := template.FuncMap{"json": scriptJSON}
	index, err := template.New("index.html").Funcs(functions).ParseFS(assets, "assets/index.html")
	if err != nil {
		return err
	}
	c := contents{Trace: t, Modules: map[string]string{}}
	if err := fs.WalkDir(assets, "assets", c.add); err != nil {
		return err
	}
	return index.Execute(w, c)
}

// add takes in a file if it is a style sheet or a script.
func (c *contents) add(file string, entry fs.DirEntry, err error) error {
	if err != nil || entry.IsDir() {
		return err
	}
	text, err := assets.ReadFile(file)
	if err != nil {
		return err
	}
	switch path.Ext(file) {
	case ".css":
		c.Styles += string(text)
	case ".js":
		name := strings.TrimSuffix(entry.Name(), ".js")
		c.Modules[name] = "data:text/javascript;charset=utf-8;base64," + base64.StdEncoding.EncodeToString(text)
	}
	return nil
}

// scriptJSON is JSON that cannot end its script element, as Marshal escapes every '<'.
// Package html/template would do this itself, but it takes an import map for plain text.
func scriptJSON(value any) (string, error) {
	text, err := json.Marshal(value)
	return string(text), err
}
