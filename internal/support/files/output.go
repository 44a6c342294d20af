package files

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// An Output is a file that irrun has been asked to write. One with no path has not been asked for.
type Output struct {
	Path string
	Kind Kind
}

// Check refuses outputs that would destroy one of the inputs, other work of the user's, or each other.
func Check(inputs []string, outputs ...Output) error {
	var earlier []Output
	for _, output := range outputs {
		if output.Path == "" || isStream(output.Path) {
			continue
		}
		if err := output.check(inputs); err != nil {
			return err
		}
		for _, other := range earlier {
			if Destination(output.Path) == Destination(other.Path) || IsAmong(output.Path, []string{other.Path}) {
				return fmt.Errorf("the %v and the %v would both be written to %s; give each its own file",
					other.Kind, output.Kind, output.Path)
			}
		}
		earlier = append(earlier, output)
	}
	return nil
}

func (o Output) check(inputs []string) error {
	if len(o.Path) > 1 && strings.HasPrefix(o.Path, "-") {
		return fmt.Errorf("%s looks like a flag, not a file to write; if it is a file, call it ./%[1]s", o.Path)
	}
	info, err := os.Stat(o.Path)
	if err != nil || !info.Mode().IsRegular() {
		return nil // there is nothing to lose, and the write will say what else is wrong
	}
	if err := CheckIsNoInput(o.Path, inputs); err != nil {
		return err
	}
	if kind := KindByName(o.Path); !o.mayReplace(kind) {
		return refusal(o.Path, "is "+kind.String())
	}
	links := hardLinksOf(o.Path, info, inputs)
	for _, name := range append(links, Destination(o.Path)) {
		if kind := KindByName(name); !o.mayReplace(kind) {
			return refusal(o.Path, fmt.Sprintf("is a link to %s, which is %v", name, kind))
		}
	}
	content := KindByContent(o.Path)
	if !o.mayReplace(content) {
		return refusal(o.Path, "holds "+content.String())
	}
	if hasUnseenLinks := uint64(len(links)) < linkCount(info); hasUnseenLinks && content != o.Kind && info.Size() > 0 {
		return refusal(o.Path, "has a hard link elsewhere that may be a source")
	}
	return nil
}

// CheckIsNoInput is the one rule of [Check] that holds even for an output that may be a source.
func CheckIsNoInput(path string, inputs []string) error {
	if IsRegular(path) && IsAmong(path, inputs) {
		return refusal(path, "is an input")
	}
	return nil
}

func (o Output) mayReplace(kind Kind) bool {
	if kind == IR || kind == Bitcode {
		return o.Kind == IR
	}
	return !kind.IsSource()
}

func refusal(path, reason string) error {
	return fmt.Errorf("%s %s, and would be overwritten; name another file to write", path, reason)
}

// hardLinksOf returns a file's names in its own folder, the current one and those of the inputs.
// No system can list them all.
func hardLinksOf(path string, info os.FileInfo, inputs []string) []string {
	if linkCount(info) == 1 {
		return []string{Destination(path)}
	}
	var names []string
	searched := map[string]bool{}
	for _, neighbour := range append([]string{path, filepath.Base(path)}, inputs...) {
		folder := filepath.Dir(Destination(neighbour))
		if searched[folder] {
			continue
		}
		searched[folder] = true
		entries, _ := os.ReadDir(folder) // names that cannot be listed count as unseen
		for _, entry := range entries {
			if other, err := entry.Info(); err == nil && os.SameFile(info, other) {
				names = append(names, filepath.Join(folder, entry.Name()))
			}
		}
	}
	return names
}

// Write gives the file these contents, or leaves it as it was. It refuses what [Check] refuses,
// since a file may have appeared while the program ran.
func (o Output) Write(data []byte) error {
	if err := Check(nil, o); err != nil {
		return err
	}
	if err := write(o.Path, data); err != nil || o.Kind != Program || isStream(o.Path) {
		return err
	}
	return makeExecutable(o.Path)
}

// makeExecutable lets whoever may read a file run it.
func makeExecutable(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if mode := info.Mode() | info.Mode()&0o444>>2; mode != info.Mode() {
		return os.Chmod(path, mode)
	}
	return nil
}
