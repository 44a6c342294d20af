package repl

import (
	"context"
	"errors"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/irrun/irrun/internal/debug"
	"github.com/irrun/irrun/ir"
)

// A backslash, a # and an apostrophe are all common in paths, so these are not a shell's words.
var pathWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"[^"]+"|'[^']+'|\S+`) })

func unquoted(path string) string {
	if last := len(path) - 1; last > 1 && (path[0] == '"' || path[0] == '\'') && path[last] == path[0] {
		return path[1:last]
	}
	return path
}

func (s *session) load(argument string) error {
	var paths []string
	for _, word := range pathWord().FindAllString(argument, -1) {
		paths = append(paths, unquoted(word))
	}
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
	defer s.console.OnInterrupt(func() { cancel(debug.ErrInterrupted) })()
	module, err := s.options.Load(ctx, paths)
	if err == nil {
		err = ir.Verify(module)
	}
	if err != nil {
		return err
	}
	s.out.Forget()
	s.err.Forget()
	if err := s.restart(program{paths: paths, module: module, types: typesIn(module)}); err != nil {
		return err
	}
	s.out.Say("Loaded %s.", strings.Join(paths, ", "))
	return nil
}

// typesIn returns the text of each named type in a module's source, which may span lines.
func typesIn(module *ir.Module) map[string]string {
	types, text := map[string]string{}, module.Source().Text
	for _, found := range patterns().typeDefinition.FindAllStringSubmatchIndex(text, -1) {
		var definition draft
		for line := range strings.Lines(text[found[0]:]) {
			if definition.add(strings.TrimRight(line, "\r\n")); definition.depth <= 0 {
				break
			}
		}
		types[text[found[2]:found[3]]] = strings.Join(definition.lines, "\n")
	}
	return types
}
