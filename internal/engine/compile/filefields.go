package compile

import (
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/ir"
)

// servedFileFields numbers the fields of glibc's FILE that irrun keeps up to date: those that glibc's own inline
// functions and std::print use, and _fileno.
var servedFileFields = []uint64{
	0,  // _flags
	1,  // _IO_read_ptr
	2,  // _IO_read_end
	5,  // _IO_write_ptr
	6,  // _IO_write_end
	8,  // _IO_buf_end
	14, // _fileno
}

// refuseHiddenFileField stops code that would read a zero where glibc keeps the state of a stream.
func (c *codegen) refuseHiddenFileField(gep *ir.Instruction) {
	const glibcSize = 216 // tells it from a program's own struct of that name
	t := gep.ElemType()
	if t.Kind() != ir.StructKind || len(gep.Operands()) < 3 || c.Layout.SizeOf(t) != glibcSize {
		return
	}
	if !strings.HasPrefix(t.String(), "%struct._IO_FILE") {
		return
	}
	if field, ok := gep.Operand(2).(ir.ConstInt); ok && !slices.Contains(servedFileFields, field.Uint64()) {
		link.Refuse("this reaches into glibc's FILE, for a field that irrun does not keep; use stdio_ext.h")
	}
}
