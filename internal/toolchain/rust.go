package toolchain

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/support/files"
	"github.com/irrun/irrun/internal/support/outcome"
)

func (t Toolchain) compileRust(ctx context.Context, path string) ([]byte, error) {
	rustc, err := exec.LookPath("rustc")
	if err != nil {
		return nil, outcome.Errorf(outcome.Unsupported, "irrun needs rustc to compile %s, and there is none on PATH; "+
			"install it with rustup or apt install rustc", path)
	}
	return inScratch(func(scratch string) ([]byte, error) {
		compile := job{command: []string{rustc, path}}
		if t.Sandbox != nil {
			compile, err = t.confineRustc(ctx, rustc, path, scratch)
			if err != nil {
				return nil, err
			}
		}
		compile.sandbox = t.Sandbox
		compile.command = slices.Concat(compile.command, t.defaultRustFlags(path), t.rustWarningFlags(),
			t.RustFlags)
		made, err := t.cached(
			func() *fingerprint { return t.surveyRust(ctx, compile, path, scratch) },
			func() (product, error) { return runRustc(ctx, compile, scratch) },
		)
		if err != nil {
			return nil, t.Sandbox.explain(err)
		}
		t.passOn(rustWarningsIn(made.messages))
		return made.text, nil
	})
}

// runRustc makes a module that has all of std in it, which rustc does only if it is asked to link. The link itself
// is not wanted, and would fail on a function that another input defines. So rustc is given a linker that does not
// exist, and its complaint about that counts as success.
func runRustc(ctx context.Context, compile job, scratch string) (product, error) {
	module := filepath.Join(scratch, "program.ll")
	noLinker := filepath.Join(scratch, "no-linker")
	compile.command = slices.Concat(compile.command,
		[]string{"--out-dir", scratch, "--emit=link,llvm-ir=" + module, "-Clinker=" + noLinker})
	_, said, err := compile.run(ctx)
	reachedLink := strings.Contains(said, noLinker) && files.IsRegular(module)
	if err != nil && !reachedLink {
		return product{}, err
	}
	text, err := os.ReadFile(module)
	return product{text, said}, err
}

// defaultRustFlags returns irrun's flags, except for options that the user's flags or the source already set.
func (t Toolchain) defaultRustFlags(path string) []string {
	userFlags := t.RustFlags
	mentions := func(option string) bool {
		return slices.ContainsFunc(userFlags, func(flag string) bool {
			return strings.Contains(strings.ReplaceAll(flag, "_", "-"), option)
		})
	}
	flags := []string{"-Clto=fat"}
	switch {
	case slices.Contains(userFlags, "-g"):
	case t.ShowsVariables:
		flags = append(flags, "-Cdebuginfo=2")
	default:
		flags = append(flags, "-Cdebuginfo=1")
	}
	if !t.ShowsVariables && !slices.Contains(userFlags, "-O") && !mentions("opt-level=") {
		// A plain rustc build has debug assertions, which include the overflow checks. -O alone would turn them off.
		flags = append(flags, "-O", "-Cdebug-assertions=on")
	}
	if !mentions("--edition") {
		flags = append(flags, "--edition=2021") // rustc's own default is 2015
	}
	var source []byte
	if files.IsRegular(path) { // a pipe can be read only once
		source, _ = os.ReadFile(path) // if it cannot be read, rustc will say why
	}
	if !mentions("--crate-name") && !hasCrateAttribute(source, "crate_name") {
		flags = append(flags, "--crate-name="+crateNameFor(path))
	}
	if !mentions("--crate-type") && hasCrateAttribute(source, "crate_type") {
		flags = append(flags, "--crate-type="+crateTypeFor(source))
	}
	return flags
}

func hasCrateAttribute(source []byte, name string) bool {
	tokens, _ := lexRust(string(source)) // if it is malformed, rustc will say how
	for i, token := range tokens {
		if token.is(name) && token.isInAttribute && tokens.at(i+1).is("=") {
			return true
		}
	}
	return false
}

// crateNameFor names a crate after its file, as rustc does. It replaces the characters that rustc would refuse.
func crateNameFor(path string) string {
	stem := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	if stem == "" {
		return "program"
	}
	return regexp.MustCompile(`[^\pL\p{Nd}_]`).ReplaceAllString(stem, "_")
}

// crateTypeFor chooses a type of crate whose module includes std. Most types of library leave std out.
func crateTypeFor(source []byte) string {
	if regexp.MustCompile(`(?m)^(pub\s+)?fn\s+main\s*\(`).Match(source) {
		return "bin"
	}
	return "cdylib"
}
