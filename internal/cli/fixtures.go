package cli

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/irrun/irrun/vm"
)

// fixtures are the files that a sandboxed program is given, and where they go afterwards.
type fixtures struct {
	from, saveTo string
}

// defineFlags defines those of every command that makes a machine.
func (f *fixtures) defineFlags(flags *flag.FlagSet) {
	flags.Func("files", "with --sandbox, start in a copy of `DIR` that is kept in memory", folderName(&f.from))
}

// defineRunFlags defines those of a plain run.
func (f *fixtures) defineRunFlags(flags *flag.FlagSet) {
	flags.Func("save-files", "with --files, write that copy to a new `DIR` after the run", folderName(&f.saveTo))
}

// folderName refuses an empty name, which is how a script's unset variable looks.
func folderName(name *string) func(string) error {
	return func(text string) error {
		switch {
		case text == "":
			return errors.New("want the name of a folder")
		case strings.HasPrefix(text, "-"):
			return fmt.Errorf("it looks like a flag; if it is a folder, call it ./%s", text)
		}
		*name = text
		return nil
	}
}

// openFixtures checks the flags, and sets the files in the options. It comes before any command runs.
func (inv *invocation) openFixtures() error {
	from, saveTo := inv.fixtures.from, inv.fixtures.saveTo
	switch {
	case from == "" && saveTo == "":
		return nil
	case from == "":
		return errors.New(
			"--save-files needs --sandbox and --files=DIR; if the program reads no files, DIR may be empty")
	case !inv.sandbox:
		return errors.New("--files needs --sandbox; without that, the program uses your real files")
	}
	// The slash keeps the open from waiting, should the name be that of a FIFO.
	root, err := os.OpenRoot(from + string(filepath.Separator))
	if err != nil {
		return fmt.Errorf("cannot use %s for --files: %w", from, withoutPath(err))
	}
	inv.options.Files = fixtureFolder{root}
	if saveTo == "" {
		return nil
	}
	return cannotSave(saveTo, checkSaveFolder(saveTo, from, inv.reportPath, inv.profilePath))
}

// saveFixtures comes after a run, however that has ended.
func (inv *invocation) saveFixtures(result *vm.Result) error {
	// With no run there is no folder, so that the untouched fixtures cannot pass for a result.
	if inv.fixtures.saveTo == "" || result.Files == nil {
		return nil
	}
	return cannotSave(inv.fixtures.saveTo, saveFolder(inv.fixtures.saveTo, result.Files))
}

func cannotSave(folder string, err error) error {
	if err != nil {
		return fmt.Errorf("cannot save the files to %s: %w", folder, err)
	}
	return nil
}

// A fixtureFolder is like [os.Root.FS], but takes names that are not UTF-8,
// and does not wait on a FIFO that has taken a file's place.
type fixtureFolder struct{ root *os.Root }

func (f fixtureFolder) Open(name string) (fs.File, error) {
	opened, err := f.root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	return opened, nil
}

func (f fixtureFolder) Lstat(name string) (fs.FileInfo, error) { return f.root.Lstat(name) }

func (f fixtureFolder) ReadLink(name string) (string, error) {
	target, err := f.root.Readlink(name)
	return filepath.ToSlash(target), err
}
