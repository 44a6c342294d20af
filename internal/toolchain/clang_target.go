package toolchain

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/ir"
)

var (
	// Flags that begin like these choose a target, and so overrule the IR inputs.
	targetFlags = []string{"--target", "-target", "-m16", "-m32", "-mx32", "-m64", "-arch"}
	// Flags that begin like these say where the target's headers are.
	sysrootFlags = []string{"--sysroot", "-isysroot", "-nostdlibinc"}
)

// compileForTarget compiles a source so that it can be linked with the IR inputs.
func (c compilation) compileForTarget(ctx context.Context) ([]byte, error) {
	if c.hasFlag(targetFlags) {
		return c.compileForChosenTarget(ctx)
	}
	if c.Target.triple == "" && !c.Target.isNarrow() {
		return c.run(ctx, nil)
	}
	host, wanted := c.askHost(ctx), c.platformOfIR(ctx)
	if host == nil || wanted == nil || c.prefersHost(wanted, host) {
		return c.run(ctx, nil)
	}
	text, err := c.compileFor(ctx, wanted, host)
	_, isRefused := errors.AsType[*Refusal](err)
	switch {
	case isRefused && wanted.isAsWideAs(host.platform): // then code for the host can at least be linked
		return c.run(ctx, nil)
	case err != nil:
		return nil, fmt.Errorf("cannot compile %s for %s, the target of the IR: %w", c.path, wanted.triple, err)
	}
	// For WebAssembly, clang renames a main that has parameters, and leaves it to the C library to call that name.
	text = bytes.ReplaceAll(text, []byte("@__main_argc_argv("), []byte("@main("))
	return c.Target.withPrevailingLayout(text, wanted.layout), nil
}

// prefersHost reports whether the program is served as well or better by compiling its sources for the host.
func (c compilation) prefersHost(wanted *platform, host *hostPlatform) bool {
	switch target := c.Target; {
	case wanted.hasTypesOf(host.platform):
		return true
	case wanted.isAsWideAs(host.platform):
		return target.followsSource && !target.hasConvention
	case target.layout == nil:
		// IR with no layout takes that of the sources. They stay 64-bit rather than lose their headers or libstdc++.
		return target.hasCXXSource || !host.canLend(wanted.types())
	}
	return false
}

// compileForChosenTarget serves a target that the user's flags name. The host lends headers only if it has none.
func (c compilation) compileForChosenTarget(ctx context.Context) ([]byte, error) {
	text, err := c.run(ctx, nil)
	if !lacksHeader(err) {
		return text, err
	}
	host, chosen := c.askHost(ctx), c.askPlatform(ctx, c.flags...)
	if host == nil || chosen == nil || chosen.triple == host.triple {
		return nil, err
	}
	chosen.flags = nil // every run has the user's flags
	return c.compileFor(ctx, chosen, host)
}

// compileFor compiles for a platform other than the host, with the host's headers if they can serve.
func (c compilation) compileFor(ctx context.Context, wanted *platform, host *hostPlatform) ([]byte, error) {
	if c.hasFlag(sysrootFlags) || slices.Contains(c.flags, "-nostdinc") {
		return c.run(ctx, wanted.flags)
	}
	if !host.canLend(wanted.types()) {
		return c.compileWithOwnHeaders(ctx, wanted, host.platform)
	}
	text, err := inScratch(func(scratch string) ([]byte, error) {
		lent, err := host.lendHeaders(wanted.types(), c.language, scratch)
		if err != nil {
			return nil, err
		}
		return c.run(ctx, slices.Concat(wanted.flags, lent))
	})
	if err != nil {
		return nil, err
	}
	return text, checkLentHeadersSuffice(text, host.types(), wanted.types())
}

// compileWithOwnHeaders leaves it to clang to find a platform's headers.
func (c compilation) compileWithOwnHeaders(ctx context.Context, wanted, host *platform) ([]byte, error) {
	flags := wanted.flags
	if host.types().System == abi.Linux && wanted.types().System != abi.Windows {
		// clang would search /usr/include, where a library such as musl has the host's sizes written in.
		flags = append(slices.Clone(flags), "-nostdlibinc")
	}
	text, err := c.run(ctx, flags)
	if lacksHeader(err) {
		return nil, fmt.Errorf("%w\nnote: if that is a system header, %s", err, adviseHeaders(wanted.types()))
	}
	return text, err
}

// platformOfIR returns the platform that suits the IR inputs, or nil if there is none that irrun can run.
func (c compilation) platformOfIR(ctx context.Context) *platform {
	target := c.Target
	var named *platform
	if target.triple != "" {
		named = c.askPlatform(ctx, "--target="+target.triple)
	}
	switch {
	case named != nil && (target.layout == nil || target.layout.PointerBits() == named.layout.PointerBits()):
		return named
	case target.isNarrow():
		return c.askPlatform(ctx, "--target="+target.standIn(), "-fsigned-char")
	}
	return nil
}

// askHost learns what clang compiles for by default. It returns nil if the compiler does not answer as clang does.
func (c compilation) askHost(ctx context.Context) *hostPlatform {
	host := c.askPlatform(ctx)
	search, err := askSearchPath(ctx, slices.Concat(c.clang, []string{"-fsyntax-only", "-x", c.language, "-"}))
	if host == nil || err != nil {
		return nil
	}
	return &hostPlatform{platform: host, headers: search.system}
}

// askPlatform learns what some flags have clang compile for, by compiling nothing with them.
// It returns nil if clang refuses them, or if irrun cannot run that platform's code.
func (c compilation) askPlatform(ctx context.Context, flags ...string) *platform {
	toIR := []string{"-S", "-emit-llvm", "-w", "-x", c.language}
	command := slices.Concat(c.clang, toIR, flags, []string{"-", "-o", "-"})
	text, _, err := job{command: command}.run(ctx)
	if err != nil {
		return nil
	}
	module, err := ir.Parse("", text)
	if err != nil || module.Layout().IsBigEndian() || module.Layout().PointerBits() < 32 {
		return nil
	}
	return &platform{triple: module.Triple(), layout: module.Layout(), flags: flags}
}

// hasFlag reports whether the user gave a flag that begins with one of some prefixes, in --cc or in --cflags.
func (c compilation) hasFlag(prefixes []string) bool {
	for words := range WithValues(slices.Concat(c.clang[1:], c.flags)) {
		if hasAnyPrefix(words[0], prefixes) {
			return true
		}
	}
	return false
}

func lacksHeader(err error) bool {
	failure, failed := errors.AsType[*Refusal](err)
	return failed && strings.Contains(failure.messages, "file not found")
}
