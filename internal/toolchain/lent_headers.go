package toolchain

import (
	"embed"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/support/files"
	"github.com/irrun/irrun/internal/support/outcome"
)

// Few users have the C headers of any target but the host. But irrun's library follows glibc, whose headers are the
// same for every processor apart from a few small files. So the host lends its headers to the target, and irrun puts
// its own versions of those files in front of them.

//go:embed headers
var portableHeaders embed.FS

// A hostPlatform is what clang compiles for when no flag names a target.
type hostPlatform struct {
	*platform
	headers []string // the folders that #include searches, in order
}

// canLend reports whether the host's headers can describe a target. glibc's assume that a long holds a pointer,
// and they disagree with Windows even on standard C, as in time_t and RAND_MAX.
func (h *hostPlatform) canLend(target *abi.Target) bool {
	hasGlibc := func(folder string) bool { return files.IsRegular(filepath.Join(folder, "gnu", "libc-version.h")) }
	return target.System != abi.Windows && slices.ContainsFunc(h.headers, hasGlibc)
}

// lendHeaders returns the flags that have clang read the host's headers for a target. It writes under scratch.
func (h *hostPlatform) lendHeaders(target *abi.Target, language, scratch string) ([]string, error) {
	if err := os.CopyFS(scratch, portableHeaders); err != nil {
		return nil, err
	}
	flags := []string{"-nostdinc", "-nostdinc++"}
	for _, folder := range slices.Concat([]string{filepath.Join(scratch, "headers")}, h.headers) {
		// Unlike -isystem, this comes after the user's folders, and the sandbox takes it for the compiler's own.
		flags = append(flags, "-Xclang", "-internal-isystem", "-Xclang", folder)
	}
	if language == "c++" {
		flags = append(flags, "-D_GNU_SOURCE") // libstdc++ needs it, and clang defines it only for Linux
	}
	if target.System == abi.Darwin {
		// The source must choose the includes that exist, and glibc has its own uses for __nonnull and __block.
		flags = append(flags, "-U__APPLE__", "-U__MACH__", "-D__linux__", "-D__unix__", "-U__nonnull", "-fno-blocks")
	}
	return flags, nil
}

// processorBound matches the declarations of functions whose structs or numbers glibc defines for each processor.
const processorBound = `(?m)^declare [^@]*@"?(?:\\01_?)?([fl]?stat(?:at)?(?:64)?|syscall)"?\(`

// checkLentHeadersSuffice refuses IR that calls a function which the host's headers describe wrongly for the target.
func checkLentHeadersSuffice(text []byte, host, target *abi.Target) error {
	isX86 := func(t *abi.Target) bool { return t.Arch == abi.X8664 || t.Arch == abi.I386 } // one set serves both
	if host.System == target.System && isX86(host) && isX86(target) {
		return nil
	}
	if found := regexp.MustCompile(processorBound).FindSubmatch(text); found != nil {
		return outcome.Errorf(outcome.Unsupported,
			"it calls %s, which the host's headers describe only for the host; %s",
			found[1], adviseHeaders(target))
	}
	return nil
}

// adviseHeaders says what to do where the host cannot lend its headers.
func adviseHeaders(target *abi.Target) string {
	switch {
	case target.System == abi.Windows && target.PointerSize == 4: // MinGW's headers need a library that irrun lacks
		return "run irrun on Windows with Visual Studio's headers; or on Linux, name the source before the IR " +
			"and give --cflags=--target=i686-linux-gnu"
	case target.System == abi.Darwin:
		return "name a macOS SDK with --cflags='-isysroot FOLDER'"
	default:
		return "install the target's C headers and name their folder, as in " +
			"apt install libc6-dev-arm64-cross and --cflags=--sysroot=/usr/aarch64-linux-gnu"
	}
}
