package diagnose

import (
	"regexp"
	"sync"

	"github.com/irrun/irrun/internal/source/symbol"
	"github.com/irrun/irrun/ir"
)

// rustc links other crates into the module only when it is asked for an executable or a library as well.
const fatLTOHint = "a module holds std and the other crates only under fat LTO; build it with " +
	"`rustc -Clto=fat --emit=llvm-ir,link prog.rs` or " +
	"`cargo rustc --config profile.dev.lto=true -- --emit=llvm-ir=prog.ll`, and a library with --crate-type=cdylib too"

var rustSymbol = sync.OnceValue(func() *regexp.Regexp {
	const (
		v0        = `_R[NI]\w*C(s\w*_)?\d+\w+`
		legacy    = `_ZN.+17h[0-9a-f]{16}E`
		unmangled = `__rust_\w+|rust_eh_personality|rust_begin_unwind`
	)
	return regexp.MustCompile(`^(` + v0 + `|` + legacy + `|` + unmangled + `)(\..*)?$`)
})

// isFromRustCrate reports whether a declaration stands for a part of a Rust crate, such as std.
func isFromRustCrate(global ir.Global) bool { return rustSymbol().MatchString(global.Name()) }

func (d *Describer) explainMissingCrate(global ir.Global) error {
	message := "`" + symbol.Readable(global.Name(), true) + "` is in a Rust crate that this module lacks"
	return &UnsupportedError{Message: message, Hint: fatLTOHint, Stack: d.stack()}
}
