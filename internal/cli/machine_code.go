package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/support/files"
	"github.com/irrun/irrun/internal/support/outcome"
	"github.com/irrun/irrun/internal/toolchain"
	"github.com/irrun/irrun/internal/toolchain/linker"
	"github.com/irrun/irrun/vm"
)

// isMachineCode reports whether a file is assembly, or a native object, library or executable.
func isMachineCode(path string) bool {
	if files.KindByName(path) == files.Assembly {
		return files.IsRegular(path)
	}
	return files.KindByContent(path) == files.Object && !linker.HoldsObjects(path)
}

// excuseUndefined lifts the blame for an undefined name if the command has machine code that irrun left out,
// since a native build may have found the name there.
func (inv *invocation) excuseUndefined(err error, args []string) error {
	isUndefined := outcome.Of(err) == outcome.CompileError && errors.As(err, new(*vm.UnsupportedError))
	if isUndefined && (slices.ContainsFunc(args, isMachineCode) || inv.flagsLinkMachineCode()) {
		return outcome.Mark(outcome.Unsupported, err)
	}
	return err
}

func (inv *invocation) flagsLinkMachineCode() bool {
	for words := range toolchain.WithValues(inv.tools.Flags) {
		flag := strings.Join(words, "")
		if library, isLibrary := strings.CutPrefix(flag, "-l"); isLibrary && !linker.Supplies(library) {
			return true
		}
		if isMachineCode(flag) && !linker.IsSupplied(flag) {
			return true
		}
	}
	return false
}
