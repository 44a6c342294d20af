package repl

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/debug"
	"github.com/irrun/irrun/ir"
)

// splitPaths cuts a text into words, any of which may be in quotes. These are not a shell's rules, since a backslash,
// a # and an apostrophe are all common in paths: nothing is escaped, and a quote counts only at the start of a word.
func splitPaths(text string) (paths []string) {
	const spaces = " \t\n\f\r"
	for {
		text = strings.TrimLeft(text, spaces)
		if text == "" {
			return paths
		}
		end := quotedLength(text)
		if end == 0 {
			end = strings.IndexAny(text+" ", spaces)
		}
		paths = append(paths, unquoted(text[:end]))
		text = text[end:]
	}
}

// quotedLength measures the quoted word that a text starts with. It returns 0 if there is none, or that is empty.
func quotedLength(text string) int {
	if !isQuote(text[0]) {
		return 0
	}
	inside := strings.IndexByte(text[1:], text[0])
	if inside <= 0 {
		return 0
	}
	return inside + len(`""`)
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }

func unquoted(path string) string {
	if last := len(path) - 1; last > 1 && isQuote(path[0]) && path[last] == path[0] {
		return path[1:last]
	}
	return path
}

func (s *session) load(argument string) error {
	paths := splitPaths(argument)
	switch {
	case paths == nil && s.program.paths == nil:
		return errors.New("name a file, as in :load list.c")
	case paths == nil:
		return s.loadFiles(s.program.paths)
	}
	err := s.loadFiles(paths)
	if errors.Is(err, fs.ErrNotExist) && len(paths) > 1 { // it may be one name with spaces, as Tab completes it
		if whole := s.loadFiles([]string{argument}); !errors.Is(whole, fs.ErrNotExist) {
			return whole
		}
	}
	return err
}

func (s *session) loadFiles(paths []string) error {
	if s.options.Load == nil {
		return errors.New("this session cannot load files")
	}
	if slices.Contains(paths, "-") {
		return errors.New("standard input belongs to the prompt; name a file")
	}
	ctx, cancel := context.WithCancelCause(context.Background())
	stopListening := s.console.OnInterrupt(func() { cancel(debug.ErrInterrupted) })
	defer stopListening()
	module, err := s.options.Load(ctx, paths)
	if err != nil {
		return err
	}
	if err := ir.Verify(module); err != nil {
		return err
	}
	s.out.Forget()
	s.err.Forget()
	if err := s.restart(program{paths: paths, module: module, types: typesIn(module.Source().Text)}); err != nil {
		return err
	}
	s.out.Say("Loaded %s.", strings.Join(paths, ", "))
	return nil
}

// typesIn returns the text of each named type in a module's source, which may span lines.
func typesIn(text string) map[string]string {
	types := map[string]string{}
	for name := range typeDefinitions(text) {
		indentStart := len(strings.TrimRight(text[:name.Offset], " \t"))
		var definition draft
		for line := range strings.Lines(text[indentStart:]) {
			definition.add(strings.TrimRight(line, "\r\n"))
			if definition.depth <= 0 {
				break
			}
		}
		types[name.Text] = definition.text()
	}
	return types
}
