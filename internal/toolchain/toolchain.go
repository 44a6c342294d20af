// Package toolchain turns what users have, such as C source or bitcode, into IR text, with the compilers on PATH.
package toolchain

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A Toolchain says how to compile. The zero value finds clang by itself.
type Toolchain struct {
	Compiler  []string // a command to use in place of clang
	Flags     []string // follow irrun's own, so they can override them
	RustFlags []string // likewise, for rustc
}

// Handles reports whether a file's name marks it as something to convert.
func Handles(path string) bool {
	return slices.Contains([]string{".c", ".cc", ".cpp", ".rs", ".bc"}, Ending(path))
}

// Ending returns the part of a name that tells the language. Its case means nothing on Windows and macOS, so it does nowhere.
func Ending(path string) string { return strings.ToLower(filepath.Ext(path)) }

// ToIR returns the IR for a file that [Handles] accepts.
func (t Toolchain) ToIR(ctx context.Context, path string) ([]byte, error) {
	if strings.HasPrefix(path, "-") || strings.HasPrefix(path, "@") {
		path = "." + string(filepath.Separator) + path // or it would be taken for a flag
	}
	switch Ending(path) {
	case ".bc":
		return t.disassemble(ctx, path)
	case ".rs":
		return t.compileRust(ctx, path)
	}
	return t.compileC(ctx, path)
}

func (t Toolchain) compileC(ctx context.Context, path string) ([]byte, error) {
	clang, err := t.clang("compile " + path)
	if err != nil {
		return nil, err
	}
	// At -O0 clang leaves out lifetime markers unless this option asks for them.
	flags := []string{"-S", "-emit-llvm", "-g", "-O0", "-Xclang", "-fsanitize-address-use-after-scope", "-fno-discard-value-names"}
	// Or clang would cut from an absolute path what it shares with the current folder.
	flags = append(flags, "-fdebug-compilation-dir=.")
	if Ending(path) == ".c" && filepath.Ext(path) != ".c" { // clang takes .C for C++
		flags = append(flags, "-x", "c")
	}
	command, data := slices.Concat(clang, flags, t.Flags, []string{path, "-o", "-"}), undecoded(path)
	if data == nil {
		return run(ctx, command)
	}
	return inScratch(func(scratch string) ([]byte, error) {
		flags, err := overlay(scratch, path, data)
		if err != nil {
			return nil, err
		}
		return run(ctx, append(command, flags...))
	})
}

// inScratch does some work in a folder that is then removed.
func inScratch(work func(folder string) ([]byte, error)) ([]byte, error) {
	folder, err := os.MkdirTemp("", "irrun")
	if err != nil {
		return nil, err
	}
	text, err := work(folder)
	return text, errors.Join(err, os.RemoveAll(folder))
}

// compileRust has rustc link as well, since only then does it put all of std into the one module.
func (t Toolchain) compileRust(ctx context.Context, path string) ([]byte, error) {
	rustc, err := exec.LookPath("rustc")
	if err != nil {
		return nil, fmt.Errorf("irrun needs rustc to compile %s, and there is none on PATH; install it with rustup or apt install rustc", path)
	}
	flags := []string{"-O", "-Cpanic=abort", "-Clto=fat", "-Cdebuginfo=1", "--emit=llvm-ir,link", "--crate-name=program"}
	if !slices.ContainsFunc(t.RustFlags, func(flag string) bool { return strings.HasPrefix(flag, "--edition") }) {
		flags = append(flags, "--edition=2021") // rustc's own default is 2015
	}
	return inScratch(func(scratch string) ([]byte, error) {
		if _, err := run(ctx, slices.Concat([]string{rustc, "--out-dir", scratch}, flags, t.RustFlags, []string{path})); err != nil {
			return nil, err
		}
		return os.ReadFile(filepath.Join(scratch, "program.ll"))
	})
}

// disassemble tries each version that is installed, since none reads the bitcode of a later one.
func (t Toolchain) disassemble(ctx context.Context, path string) (text []byte, err error) {
	if t.Compiler == nil {
		for disassembler := range Installed("llvm-dis") {
			if text, err = run(ctx, []string{disassembler, path, "-o", "-"}); err == nil {
				return text, nil
			}
		}
		if err != nil {
			return nil, err
		}
	}
	clang, err := t.clang("read the bitcode in " + path)
	if err != nil {
		return nil, err
	}
	return run(ctx, slices.Concat(clang, []string{"-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes", path, "-o", "-"}))
}

func (t Toolchain) clang(purpose string) ([]string, error) {
	if t.Compiler != nil {
		return t.Compiler, nil
	}
	for path := range Installed("clang") {
		return []string{path}, nil
	}
	return nil, fmt.Errorf("irrun needs clang to %s, and there is none on PATH; install it "+
		"(apt install clang, xcode-select --install, or winget install LLVM.LLVM), or name it with --cc", purpose)
}

// Installed yields the paths of an LLVM tool: under its own name, then under versioned ones such as clang-22, newest first.
func Installed(tool string) iter.Seq[string] {
	const oldest, newest = 7, 40
	names := []string{tool}
	for version := newest; version >= oldest; version-- {
		names = append(names, fmt.Sprintf("%s-%d", tool, version))
	}
	return func(yield func(string) bool) {
		for _, name := range names {
			if path, err := exec.LookPath(name); err == nil && !yield(path) {
				return
			}
		}
	}
}

// A Failure is a compiler's refusal of its input.
type Failure struct {
	Tool   string
	Output string // what the tool said
}

func (f *Failure) Error() string { return f.Tool + " failed:\n" + f.Output }

// run returns a command's output. Its warnings are shown only if it fails.
func run(ctx context.Context, command []string) ([]byte, error) {
	var output, messages bytes.Buffer
	process := exec.CommandContext(ctx, command[0], command[1:]...)
	process.Stdout, process.Stderr = &output, &messages
	err := process.Run()
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if _, ran := errors.AsType[*exec.ExitError](err); ran {
		return nil, &Failure{filepath.Base(command[0]), strings.TrimSpace(messages.String())}
	}
	if err != nil {
		return nil, fmt.Errorf("cannot run %s: %w", command[0], err)
	}
	return output.Bytes(), nil
}
