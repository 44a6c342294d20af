package cli

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/irrun/irrun/internal/toolchain"
	"github.com/irrun/irrun/internal/toolchain/cache"
)

const (
	cacheVariable     = "IRRUN_CACHE" // a folder, or "off"
	cacheSizeVariable = "IRRUN_CACHE_SIZE"
)

func (s *settings) defineInputFlags(flags *flag.FlagSet) {
	flags.Func("cc",
		"the `COMMAND` that compiles C and C++ (default: clang, also under a versioned name)",
		words(&s.tools.Compiler))
	flags.Func("cflags", "more `FLAGS` for the compiler, such as '-O2 -DDEBUG'", words(&s.tools.Flags))
	flags.Func("rustflags", "more `FLAGS` for rustc, such as '--edition=2024'", words(&s.tools.RustFlags))
}

func (inv *invocation) noteIgnoredFlags() {
	if ignored := inv.tools.IgnoredFlags(); ignored != nil {
		inv.printer.Say("irrun: note: leaving out %s, for which irrun has no runtime", strings.Join(ignored, " "))
	}
}

// toolsFor returns the compilers, confined to some inputs if --sandbox is given.
func (inv *invocation) toolsFor(inputs []string) (tools toolchain.Toolchain, err error) {
	tools = inv.tools
	if inv.sandbox {
		tools.Sandbox = &toolchain.Sandbox{Inputs: inputs}
	}
	tools.Cache, err = usersCache()
	return tools, err
}

// usersCache returns nil if it is turned off, or if the user has no folder for caches.
func usersCache() (*cache.Cache, error) {
	var maxBytes uint64
	if err := size(&maxBytes)(cmp.Or(os.Getenv(cacheSizeVariable), "1GiB")); err != nil {
		return nil, fmt.Errorf("%s: %w", cacheSizeVariable, err)
	}
	folder := os.Getenv(cacheVariable)
	if parent, err := os.UserCacheDir(); err == nil && folder == "" {
		folder = filepath.Join(parent, "irrun")
	}
	if folder == "" || folder == "off" {
		return nil, nil
	}
	return &cache.Cache{Folder: folder, MaxBytes: int64(maxBytes)}, nil
}
