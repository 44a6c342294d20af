package toolchain

// This file has what irrun cc needs of clang, beyond what a run does.

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A Source is C or C++ that a build compiles.
type Source struct {
	Path     string // "-" for standard input
	Input    []byte // what standard input holds
	Language string // as -x names it
	// DependencyFlags have clang list the headers for make. They lack -MF.
	DependencyFlags []string
}

// Built is what clang has made of a [Source].
type Built struct {
	IR, Dependencies []byte
	Messages         string // as clang wrote them
}

// Build compiles a source whose IR is to be stored, and so may be run from any folder.
func (t Toolchain) Build(ctx context.Context, source Source) (built Built, err error) {
	folder, err := os.Getwd()
	if err != nil {
		return built, err
	}
	// clang shortens a path by the folders that it shares with this one. With "." after the root, it shares none.
	volume := filepath.VolumeName(folder)
	unshared := volume + string(filepath.Separator) + "." + folder[len(volume):]
	t.Flags = slices.Concat([]string{"-fdebug-compilation-dir=" + unshared}, t.Flags)
	t.onMessages = func(messages string) { built.Messages = messages }
	t.Cache = nil // make decides what to compile again
	if source.DependencyFlags == nil {
		built.IR, err = t.compileC(ctx, source)
		return built, err
	}
	built.Dependencies, err = inScratch(func(scratch string) ([]byte, error) {
		list := filepath.Join(scratch, "dependencies")
		t.Flags = slices.Concat(t.Flags, source.DependencyFlags, []string{"-MF", list})
		if built.IR, err = t.compileC(ctx, source); err != nil {
			return nil, err
		}
		return os.ReadFile(list)
	})
	return built, err
}

// FlagsLikeBuild adapts flags as [Toolchain.Build] does, so that a header that is preprocessed or precompiled
// with them agrees with the sources.
func FlagsLikeBuild(flags []string, language string) []string {
	adapted, _ := adaptFlags(flags, language)
	return slices.Concat(clangLanguageFlags, adapted)
}

// Forward runs clang with some words, for work that gives nothing for irrun to run, such as -E or --version.
func (t Toolchain) Forward(ctx context.Context, words []string, input []byte) (output []byte, said string, err error) {
	clang, err := t.clang("stand in for the compiler")
	if err != nil {
		return nil, "", err
	}
	forwarded := job{command: slices.Concat(clang, words), input: input, sandbox: t.Sandbox}
	if t.Sandbox == nil {
		return forwarded.run(ctx)
	}
	output, err = inScratch(func(scratch string) ([]byte, error) {
		if forwarded.command, err = t.withOverlay(ctx, forwarded.command, newOverlay(scratch)); err != nil {
			return nil, err
		}
		output, said, err = forwarded.run(ctx)
		return output, t.Sandbox.explain(err)
	})
	return output, said, err
}

// NativeLibrary returns the path at which the system has a library such as "libz.so", or "".
func (t Toolchain) NativeLibrary(ctx context.Context, name string) string {
	t.Sandbox = nil // no source is read
	answer, _, _ := t.Forward(ctx, []string{"-print-file-name=" + name}, nil)
	if path := strings.TrimSpace(string(answer)); filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return ""
}

// UndefinedNatively returns those of some C names that the system's C library lacks, by linking a program that needs
// them. irrun's library has the functions of several systems, and a build that probes for one must get the answer
// that suits its headers. If there is no linker for the target, it returns none.
func (t Toolchain) UndefinedNatively(ctx context.Context, triple string, names []string) (undefined []string) {
	clang, err := t.clang("link")
	if err != nil || len(names) == 0 {
		return nil
	}
	var probe strings.Builder
	for _, name := range names {
		fmt.Fprintf(&probe, "extern char %s[];\nvoid *use_of_%[1]s = %[1]s;\n", name)
	}
	probe.WriteString("int main(void) { return 0; }\n")
	flags := []string{"-w", "-fno-builtin", "-std=c99", "-x", "c", "-", "-lm", "-pthread"}
	if triple != "" {
		flags = append(flags, "--target="+triple)
	}
	said, _ := inScratch(func(scratch string) ([]byte, error) {
		link := job{command: slices.Concat(clang, flags, []string{"-o", filepath.Join(scratch, "probe")})}
		link.input = []byte(probe.String())
		link.environment = append(environmentFor(clang[0]), "LC_ALL=C")
		_, said, _ := link.run(ctx)
		return []byte(said), nil
	})
	// These are the words of GNU ld and gold, of lld and mold, and of Apple's linker.
	complaint := regexp.MustCompile(
		"undefined reference to [`'](\\w+)|undefined symbol: (\\w+)|\"_(\\w+)\", referenced")
	for _, found := range complaint.FindAllStringSubmatch(string(said), -1) {
		undefined = append(undefined, strings.Join(found[1:], ""))
	}
	return undefined
}
