package toolchain

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/irrun/irrun/internal/support/files"
)

// A Sandbox limits the files that the compilers can read. It allows the inputs, the compilers' own headers, and the
// headers and Rust modules that lie with the inputs or in folders named by flags. docs/sandbox.md has the rule in full.
//
// Every other file is hidden before a compiler starts. So a submission cannot have it quoted in a message,
// block the compiler on it, or even learn that it exists.
type Sandbox struct {
	Inputs []string
	// MaxMemory, unless 0, bounds the real memory of a compiler and its children. It holds only on Linux.
	MaxMemory uint64

	turn sync.Mutex // under MaxMemory, compilers run one at a time, so that it bounds them together
}

// Admit refuses an input that is not what its name says, as when a submission is a link to a file of the grader's.
// A nil Sandbox admits anything.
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

// sourceFolders returns the folder of each input that is a source, spelt as in the input's path.
func (s *Sandbox) sourceFolders() []string {
	var folders []string
	for _, input := range s.Inputs {
		if Handles(input) {
			folder, _ := filepath.Split(input) // unlike Dir, this leaves ".." for the system to resolve
			folders = append(folders, folder+".")
		}
	}
	return folders
}

// explain adds the sandbox's rule to a compiler's complaint that something is missing, since it may only be hidden.
func (s *Sandbox) explain(err error) error {
	failure, failed := errors.AsType[*Refusal](err)
	if s == nil || !failed {
		return err
	}
	for _, complaint := range []string{"file not found", "couldn't read", "not defined at compile time"} {
		if strings.Contains(failure.messages, complaint) {
			return fmt.Errorf("%w\n%s", err, sandboxRule)
		}
	}
	return err
}

const sandboxRule = "note: --sandbox hides from the compiler the environment, and every file but the inputs and\n" +
	"the headers and Rust modules that lie with them or in folders named by flags"

// A territory is a set of folders, with everything under them. It holds their real paths, which have no links.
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
