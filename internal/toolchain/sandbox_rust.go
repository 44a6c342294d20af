package toolchain

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/irrun/irrun/internal/support/files"
	"github.com/irrun/irrun/internal/support/outcome"
)

// rustc has no virtual file system, so it is confined in three ways:
//
//   - It compiles a copy of the crate, in which "mod name;" can find only the files that were copied.
//   - The crate is first searched for any other way of naming a file. rust_reads.go does that.
//   - Where the kernel has Landlock, that limits rustc's reads too, in case the search has missed a way.

// confineRustc returns a job that compiles a copy of the crate with no environment.
func (t Toolchain) confineRustc(ctx context.Context, rustc, path, scratch string) (job, error) {
	root, err := filepath.Abs(path)
	if err != nil {
		return job{}, err
	}
	c, err := t.readCrate(path)
	if err != nil {
		return job{}, err
	}
	// The copy lies one folder deeper for each ".." in the crate's paths, so no path can climb out of it.
	top, err := filepath.Abs(filepath.Join(scratch, "crate", strings.Repeat("_/", c.climbs)))
	if err != nil {
		return job{}, err
	}
	if err := c.copyTo(top); err != nil {
		return job{}, err
	}
	compile, err := bareRustc(ctx, rustc, t.RustFlags, scratch)
	if err != nil {
		return job{}, err
	}
	folder, _ := filepath.Split(path)
	copied := under(top, root)
	remap := "--remap-path-prefix=" + filepath.Dir(copied) + "=" + folder // for messages, file!() and debug info
	compile.command = append(compile.command, copied, remap)
	return compile, nil
}

// bareRustc returns a job that runs the real rustc, with no environment and with its reads limited.
//
// The rustc on PATH may be rustup's proxy, which needs environment variables and sets more. So the proxy is only asked
// where the real one is. It is asked from the scratch folder, since in a submission's folder it would obey a
// rust-toolchain.toml, which can name any program.
func bareRustc(ctx context.Context, rustc string, flags []string, scratch string) (job, error) {
	answer, _, err := job{command: []string{rustc, "--print=sysroot"}, folder: scratch}.run(ctx)
	if _, isRefused := errors.AsType[*Refusal](err); isRefused { // as by a rustup that has no toolchain
		return job{}, outcome.Mark(outcome.Unsupported, err)
	}
	if err != nil {
		return job{}, err
	}
	sysroot := strings.TrimSpace(string(answer))
	bare := job{command: []string{filepath.Join(sysroot, "bin", "rustc")}, environment: []string{}}
	bare.readable = append(systemLibraries(), bare.command[0], filepath.Join(sysroot, "lib"), scratch)
	for _, flag := range flags { // any flag may end in a path, as --extern=name=path does
		value := strings.TrimPrefix(strings.TrimPrefix(flag, "-L"), "@")
		bare.readable = append(bare.readable, value[strings.LastIndex(value, "=")+1:])
	}
	// If rustc cannot even start, the kernel has no Landlock, or rustc's libraries lie in some other folder.
	trial := bare
	trial.command = []string{bare.command[0], "--version"}
	if _, _, err := trial.run(ctx); err != nil {
		bare.readable = nil
	}
	return bare, nil
}

func systemLibraries() []string {
	return []string{"/etc/ld.so.cache", "/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/nix/store"}
}

// libraryFolders returns the folders that -L names.
func libraryFolders(flags []string) []string {
	var folders []string
	for i, flag := range flags {
		folder, isNamed := strings.CutPrefix(flag, "-L")
		if !isNamed {
			continue
		}
		if folder == "" && i+1 < len(flags) {
			folder = flags[i+1]
		}
		if _, afterKind, hasKind := strings.Cut(folder, "="); hasKind {
			folder = afterKind
		}
		folders = append(folders, folder)
	}
	return folders
}

// A crate is the files that one Rust input reaches.
type crate struct {
	allowed  territory
	dependOn func(paths ...string)
	sources  map[string]*rustSource // by absolute name
	order    []*rustSource          // as they were found
	climbs   int                    // how many ".." its paths have in all
}

// readCrate reads a crate from its root file. It refuses one that could name a file by anything but a relative path.
func (t Toolchain) readCrate(path string) (*crate, error) {
	source, err := files.RealPath(path)
	if err != nil {
		return nil, err
	}
	allowed := territoryOf(append(t.Sandbox.sourceFolders(), libraryFolders(t.RustFlags)...))
	c := &crate{allowed: allowed, dependOn: t.dependOn, sources: map[string]*rustSource{}}
	if err := c.add(rustFile{name: path, source: source, ownsFolder: true}); err != nil {
		return nil, err
	}
	return c, refuseComputedReads(c.order)
}

type rustFile struct {
	name       string // as the crate reaches it
	source     string // its real path
	ownsFolder bool   // its modules lie beside it, and not in a folder of its name
}

type rustSource struct {
	rustFile
	text   string
	tokens rustTokens
}

// refusal turns a mistake into an error that has its line and column.
func (s *rustSource) refusal(mistake *rustMistake) error {
	before := s.text[:mistake.offset]
	line := strings.Count(before, "\n") + 1
	column := len(before) - strings.LastIndex(before, "\n")
	return outcome.Errorf(mistake.outcome, "%s:%d:%d: %s", s.name, line, column, mistake.message)
}

// maxCrateFiles stops a crate that reaches the same files again and again through links.
const maxCrateFiles = 10_000

// add reads a file and those that it names. A named file that is missing or forbidden is left out of the crate,
// and rustc will report that it cannot find it.
func (c *crate) add(file rustFile) error {
	absolute, err := filepath.Abs(file.name)
	if err != nil || c.sources[absolute] != nil {
		return err
	}
	if len(c.order) == maxCrateFiles {
		return outcome.Errorf(outcome.Unsupported, "--sandbox takes a crate of at most %d files", maxCrateFiles)
	}
	data, err := os.ReadFile(file.source)
	if err != nil {
		return err
	}
	source := &rustSource{rustFile: file, text: string(data)}
	c.sources[absolute] = source
	c.order = append(c.order, source)

	tokens, mistake := lexRust(source.text)
	if mistake != nil {
		return source.refusal(mistake)
	}
	source.tokens = tokens
	reads, mistake := source.reads()
	if mistake != nil {
		return source.refusal(mistake)
	}
	c.climbs += reads.climbs
	for _, named := range reads.files {
		c.dependOn(named.name)
		target, info, ok := c.allowed.resolve(named.name)
		if !ok || !info.Mode().IsRegular() || files.KindByName(target) != files.Rust {
			continue
		}
		named.source = target
		if err := c.add(named); err != nil {
			return err
		}
	}
	return nil
}

func (c *crate) copyTo(top string) error {
	for absolute, source := range c.sources {
		path := under(top, absolute)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(source.text), 0o600); err != nil {
			return err
		}
	}
	return nil
}

// under returns where an absolute path lies in a copy of the whole file system.
func under(top, absolute string) string {
	return filepath.Join(top, strings.TrimPrefix(absolute, filepath.VolumeName(absolute)))
}
