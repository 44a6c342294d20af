package toolchain

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/support/files"
)

// A Sandbox lets the compilers read the inputs, the headers and Rust modules that lie with them or in folders named by
// flags, and the compilers' own headers. Any other file is hidden before a compiler starts, so that it cannot be quoted
// or waited for, and its being there cannot be told. docs/limits.md has the rule in full.
type Sandbox struct {
	Inputs []string
}

// Admit refuses an input that is not what its name says, as when a submission is a link to a file of the grader's.
func (s *Sandbox) Admit(path string) error {
	kind := files.KindByName(path)
	if s == nil || !kind.IsInput() {
		return nil
	}
	target, err := files.RealPath(path)
	if err != nil || !files.IsRegular(path) || files.KindByName(target) != kind {
		return fmt.Errorf("--sandbox wants it to be an ordinary file, or a link to one that is also named as %v", kind)
	}
	return nil
}

// folders returns those that hold the inputs, as the inputs spell them.
func (s *Sandbox) folders() []string {
	var folders []string
	for _, input := range s.Inputs {
		if Handles(input) {
			folder, _ := filepath.Split(input) // unlike Dir, this leaves ".." for the system to resolve
			folders = append(folders, folder+".")
		}
	}
	return folders
}

// explain adds the rule to a compiler's complaint that something is missing, since it may only be hidden.
func (s *Sandbox) explain(err error) error {
	failure, failed := errors.AsType[*Failure](err)
	if s == nil || !failed {
		return err
	}
	for _, complaint := range []string{"file not found", "couldn't read", "not defined at compile time"} {
		if strings.Contains(failure.Output, complaint) {
			return fmt.Errorf("%w\n%s", err, sandboxRule)
		}
	}
	return err
}

const sandboxRule = "note: --sandbox hides from the compiler the environment, and every file but the inputs and\n" +
	"the headers and Rust modules that lie with them or in folders named by flags"

// A territory is some folders with all that lies under them, by their real paths.
type territory []string

func territoryOf(folders []string) territory {
	var t territory
	for _, folder := range folders {
		if path, err := files.RealPath(folder); err == nil {
			t = append(t, path)
		}
	}
	return t
}

func (t territory) contains(realPath string) bool {
	return slices.ContainsFunc(t, func(folder string) bool {
		relative, err := filepath.Rel(folder, realPath)
		return err == nil && filepath.IsLocal(relative)
	})
}

// resolve follows the links in a path, and reports whether they end within the territory.
func (t territory) resolve(path string) (realPath string, info os.FileInfo, ok bool) {
	realPath, err := files.RealPath(path)
	if err != nil || !t.contains(realPath) {
		return "", nil, false
	}
	info, err = os.Stat(realPath)
	return realPath, info, err == nil
}
