package compile

import (
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/ir"
)

// A program that reaches into glibc's FILE would read a zero in most fields, where glibc keeps the state
// of the stream. So such code is refused. A field shows in a getelementptr until the optimiser has
// made that a bare offset, and then in the !tbaa of the load or store.

// servedFileFields numbers the fields that are safe to use: those of glibc's own inline functions and of
// std::print, and _fileno. The two read pointers are always equal, as in a stream that has read nothing ahead.
var servedFileFields = []int{
	0,  // _flags
	1,  // _IO_read_ptr
	2,  // _IO_read_end
	5,  // _IO_write_ptr
	6,  // _IO_write_end
	8,  // _IO_buf_end
	14, // _fileno
}

func refuseHiddenFileField(field int) {
	if !slices.Contains(servedFileFields, field) {
		link.Refuse("this reaches into glibc's FILE, for a field that irrun does not keep; use stdio_ext.h")
	}
}

// checkFileAddress looks at the field that a getelementptr selects.
func (c *codegen) checkFileAddress(gep *ir.Instruction) {
	const glibcSize = 216 // tells it from a program's own struct of that name
	t := gep.ElemType()
	if t.Kind() != ir.StructKind || len(gep.Operands()) < 3 || c.Layout.SizeOf(t) != glibcSize {
		return
	}
	if !strings.HasPrefix(t.String(), "%struct._IO_FILE") {
		return
	}
	if field, ok := gep.Operand(2).(ir.ConstInt); ok {
		refuseHiddenFileField(int(field.Uint64()))
	}
}

// checkFileAccess looks at the field that the tag of a load or a store names:
//
//	tag:    !{struct, field's type, offset}
//	struct: !{!"_IO_FILE", type, offset, type, offset, ...}
func checkFileAccess(access *ir.Instruction) {
	tag := access.Attachments().Find("tbaa")
	if tag == nil || len(tag.Fields()) < 3 {
		return
	}
	record, _ := tag.Fields()[0].Value.(*ir.Node)
	offsets := glibcFileOffsets(record)
	if field := slices.Index(offsets, offsetIn(tag.Fields()[2])); field >= 0 {
		refuseHiddenFileField(field)
	}
}

// glibcFileOffsets returns the offset of each field, or nil if the type is any but glibc's FILE.
func glibcFileOffsets(record *ir.Node) (offsets []int64) {
	if record == nil || len(record.Fields()) == 0 {
		return nil
	}
	parts := record.Fields()
	if name, _ := parts[0].Value.(ir.MetadataString); name != "_IO_FILE" && name != "_ZTS8_IO_FILE" {
		return nil
	}
	for i := 2; i < len(parts); i += 2 {
		offsets = append(offsets, offsetIn(parts[i]))
	}
	// These two tell it from another struct of that name, such as musl's.
	const flags2Field, flags2Offset = 15, 116
	if len(offsets) <= flags2Field || offsets[flags2Field] != flags2Offset {
		return nil
	}
	return offsets
}

// offsetIn returns -1 for what is no integer.
func offsetIn(part ir.Field) int64 {
	wrapped, _ := part.Value.(ir.MetadataValue)
	if offset, ok := wrapped.Value.(ir.ConstInt); ok {
		return offset.Int64()
	}
	return -1
}
