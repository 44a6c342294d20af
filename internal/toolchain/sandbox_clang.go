package toolchain

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/shlex"

	"github.com/irrun/irrun/internal/support/files"
)

// clang is confined by an overlay that has only the files it may read. These flags close the ways around that.
var confinedClangFlags = []string{
	// Either feature would start the assembler, whose .include and .incbin do not go through the overlay.
	"-fno-asm-blocks", "-fno-lto",
	// A pragma can crash clang, which would then leave files behind.
	"-fno-crash-diagnostics",
}

// maxSearchedEntries bounds the search for headers under one folder, which may be a user's whole home.
const maxSearchedEntries = 50_000

// confineClang fills an overlay with all that a command may read, and closes it.
func (s *Sandbox) confineClang(ctx context.Context, command []string, view *overlay) error {
	search, err := askSearchPath(ctx, command)
	if err != nil {
		return err
	}
	view.isClosed = true
	for _, folder := range search.own {
		if source, err := files.RealPath(folder); err == nil {
			view.showFolder(folder, source)
		}
	}
	for _, file := range slices.Concat(s.Inputs, search.files) {
		if source, err := files.RealPath(file); err == nil && files.IsRegular(source) {
			view.showFile(file, source)
		}
	}
	folders := append(s.sourceFolders(), search.named...)
	allowed := territoryOf(folders)
	slices.Sort(folders)
	for _, folder := range slices.Compact(folders) {
		showHeaders(ctx, view, folder, allowed)
	}
	return context.Cause(ctx)
}

// showHeaders adds the headers in and under a folder to the overlay. The search is breadth first, so the nearest
// headers are found even if it is cut short. Hidden folders, such as .git, are not searched.
func showHeaders(ctx context.Context, view *overlay, top string, allowed territory) {
	type folder struct{ name, source string }
	source, _, ok := allowed.resolve(top)
	if !ok {
		return
	}
	searched := 0
	queue := []folder{{name: top, source: source}}
	for len(queue) > 0 {
		if searched > maxSearchedEntries || ctx.Err() != nil {
			return
		}
		parent := queue[0]
		queue = queue[1:]
		entries, _ := os.ReadDir(parent.source) // clang will say what it cannot find
		searched += len(entries)
		for _, entry := range entries {
			name := filepath.Join(parent.name, entry.Name())
			source := filepath.Join(parent.source, entry.Name())
			mode := entry.Type()
			if mode == fs.ModeSymlink {
				target, info, ok := allowed.resolve(source)
				if !ok {
					continue
				}
				source = target
				mode = info.Mode()
			}
			switch {
			case mode.IsDir() && !strings.HasPrefix(entry.Name(), "."):
				queue = append(queue, folder{name: name, source: source})
			case mode.IsRegular() && files.IsHeader(source):
				view.showFile(name, source)
			}
		}
	}
}

// A searchPath is where a compile will look for files.
type searchPath struct {
	own    []string // the compiler's folders
	system []string // those of them that #include searches, in order
	named  []string // folders that flags or variables such as CPATH name
	files  []string // named by flags such as -include
}

// askSearchPath learns the search path from the command that clang's driver would run.
// Under -### the driver only prints that command, and reads no source.
func askSearchPath(ctx context.Context, command []string) (*searchPath, error) {
	_, said, err := job{command: append(slices.Clone(command), "-###")}.run(ctx)
	if err != nil {
		return nil, err
	}
	if words := frontEndCommandIn(said); words != nil {
		return searchPathOf(words), nil
	}
	return nil, errors.New("--sandbox cannot confine " + command[0] + ", which does not answer -### as clang does")
}

// frontEndCommandIn finds the "clang -cc1" command in what the driver says under -### or -v. It may return nil.
func frontEndCommandIn(said string) []string {
	for line := range strings.Lines(said) {
		if words, err := shlex.Split(line); err == nil && slices.Contains(words, "-cc1") {
			return words
		}
	}
	return nil
}

// searchPathOf reads the words of a "clang -cc1" command.
func searchPathOf(words []string) *searchPath {
	var search searchPath
	lists := map[string]*[]string{
		"-resource-dir": &search.own, "-internal-isystem": &search.own, "-internal-externc-isystem": &search.own,
		"-internal-iframework": &search.own,

		"-I": &search.named, "-iquote": &search.named, "-isystem": &search.named, "-idirafter": &search.named,
		"-c-isystem": &search.named, "-cxx-isystem": &search.named,

		"-include": &search.files, "-imacros": &search.files, "-include-pch": &search.files,
	}
	for i, word := range words[:len(words)-1] {
		if word == "-internal-isystem" || word == "-internal-externc-isystem" {
			search.system = append(search.system, words[i+1])
		}
		if list, ok := lists[word]; ok {
			*list = append(*list, words[i+1])
		} else if folder, ok := strings.CutPrefix(word, "-I"); ok {
			search.named = append(search.named, folder)
		} else if file, ok := strings.CutPrefix(word, "-fsanitize-ignorelist="); ok {
			search.files = append(search.files, file)
		}
	}
	return &search
}
