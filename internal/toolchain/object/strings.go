package object

import (
	"encoding/binary"
	"strings"

	"github.com/irrun/irrun/ir"
)

// stringsIn returns the text in a module's arrays, a run to a line, as strings(1) would find it in a native object.
// CMake learns the compiler's name, its byte order and the sizes of types by searching its output for such text.
func stringsIn(module *ir.Module) string {
	const shortest = 4
	isNotText := func(r rune) bool { return r < ' ' || r > '~' }
	var found strings.Builder
	found.WriteByte('\n')
	for _, global := range module.Globals() {
		variable, isVariable := global.(*ir.Variable)
		if !isVariable || variable.IsDeclaration() {
			continue
		}
		for run := range strings.FieldsFuncSeq(bytesOfArray(variable.Initializer()), isNotText) {
			if len(run) >= shortest {
				found.WriteString(run + "\n")
			}
		}
	}
	return found.String()
}

// bytesOfArray returns the contents of an array of chars or shorts, and nothing for any other constant.
func bytesOfArray(constant ir.Constant) string {
	switch constant := constant.(type) {
	case ir.ConstString:
		return constant.Text()
	case *ir.Composite:
		var contents []byte
		for _, element := range constant.Operands() {
			short, isInt := element.(ir.ConstInt)
			if !isInt || short.Type() != ir.I16 {
				return ""
			}
			contents = binary.LittleEndian.AppendUint16(contents, uint16(short.Uint64()))
		}
		return string(contents)
	}
	return ""
}
