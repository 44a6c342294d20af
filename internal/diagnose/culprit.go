package diagnose

import (
	"fmt"
	"strings"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/ir"
)

// A culprit is the part of an object that was never written.
type culprit struct {
	object   memory.Object
	variable Variable // unless it is on the heap
	// offset is that of the byte to blame, and bit is within that. They are not known in a very large object.
	offset, bit   uint64
	isOffsetKnown bool
	part          debuginfo.Part // with no type if there is no debug info
	name          string         // of the part in the source, such as "cards[2].suit", or ""
}

func (d *Describer) culpritIn(object memory.Object, bit uint64) *culprit {
	c := &culprit{object: object, variable: d.VariableOf(object), offset: bit / 8, bit: bit % 8}
	c.isOffsetKnown = c.offset < object.Size && 8*object.Size <= memory.MaxPosition
	switch {
	case !c.isOffsetKnown:
	case object.Region == memory.Heap:
		c.findPartIn(d.typeOfBlock(object.Origin), bit)
	case c.variable.SourceType != nil && c.variable.Name != "":
		c.part = c.variable.SourceType.PartAt(bit)
		c.name = c.variable.Name + c.part.Path
	case d.isResultSlot(c.variable.Storage):
		c.part = debuginfo.ResultOf(c.variable.Storage.(*ir.Instruction).Block().Function()).PartAt(bit)
	default:
		c.part = classOfTemporary(c.variable.Storage, object.Size).PartAt(bit)
	}
	return c
}

// classOfTemporary goes by the constructor that is called on a local. It returns nil if there is none.
func classOfTemporary(storage ir.Value, size uint64) *debuginfo.Type {
	for _, call := range usersOf(storage, ir.Call, ir.Invoke) {
		callee := calleeOf(call)
		if callee == nil || len(call.Args()) == 0 || call.Args()[0] != storage {
			continue
		}
		class := debuginfo.ClassOf(callee)
		if class.Size() == size && debuginfo.IsConstructor(callee) {
			return class
		}
	}
	return nil
}

func (c *culprit) findPartIn(block blockType, bit uint64) {
	start, size := uint64(block.start), block.elem.Size()
	if size == 0 || 8*size/8 != size || c.offset < start {
		return
	}
	bit -= 8 * start
	room := c.object.Size - start
	switch {
	case block.elem.HasFlexibleArray(), room == size:
		c.part = block.elem.PartAt(bit)
		if block.pointer != "" && !isAggregate(block.elem) {
			c.name = "*" + block.pointer
		}
	case room%size == 0, !isAggregate(block.elem):
		c.part = block.elem.PartAt(bit % (8 * size))
		c.part.Path = fmt.Sprintf("[%d]%s", bit/8/size, c.part.Path)
		if block.pointer != "" {
			c.name = block.pointer + c.part.Path
		}
	case bit < 8*size: // a header, before something else
		c.part = block.elem.PartAt(bit)
	}
}

func isAggregate(t *debuginfo.Type) bool {
	switch t.Underlying().Kind() {
	case debuginfo.Struct, debuginfo.Class, debuginfo.Union, debuginfo.Array:
		return true
	}
	return false
}

// isInside reports whether the byte to blame lies somewhere within the part, so that the rest may be written.
func (c *culprit) isInside() bool {
	return c.part.Type != nil && (c.part.Bit >= 8 || isAggregate(c.part.Type))
}

// describeCulprit returns a phrase such as "`total`, a local of `main`" or "field `next` of heap block #2".
// It takes the load that first read the part, or nil.
func (d *Describer) describeCulprit(c *culprit, load *step) string {
	whole := d.nameOfWhole(c)
	var portion string
	switch {
	case c.part.IsPadding:
		portion = fmt.Sprintf("the padding at byte %d of ", c.part.Bit/8)
	case c.isInside():
		portion = fmt.Sprintf("byte %d of ", c.part.Bit/8)
	}
	switch loaded := d.nameLoadedBy(load); {
	case !c.isOffsetKnown:
		return "part of " + whole
	case c.name != "" && c.name == c.variable.Name:
		return fmt.Sprintf("%s`%s`, a %s", portion, c.name, c.variable.Kind)
	case c.name != "" && c.object.Region == memory.Heap:
		return fmt.Sprintf("%s`%s` in %s", portion, c.name, whole)
	case c.name != "":
		return fmt.Sprintf("%s`%s` (local to `%s`)", portion, c.name, c.variable.Owner)
	case loaded != "" && (c.part.Type == nil || c.isInside()):
		return fmt.Sprintf("`%s` at byte %d of %s", loaded, c.offset, whole)
	case c.part.Type != nil:
		return portion + describePath(c.part.Path) + whole
	case c.offset == 0 && d.isScalarLocal(c):
		return whole
	case c.bit != 0: // as of a bit-field, whose neighbours may be written
		return fmt.Sprintf("bit %d of byte %d of %s", c.bit, c.offset, whole)
	}
	return fmt.Sprintf("byte %d of %s", c.offset, whole)
}

func (d *Describer) nameOfWhole(c *culprit) string {
	switch {
	case d.isResultSlot(c.variable.Storage):
		return fmt.Sprintf("the result of `%s`", c.variable.Owner)
	case c.object.Region == memory.Heap && c.object.Size == 0:
		return nameOfBlock(c.object.Number)
	case c.object.Size == 0 && c.variable.Name != "":
		return fmt.Sprintf("`%s`, a %s", c.variable.Name, c.variable.Kind)
	case c.object.Size == 0:
		return "an object"
	}
	return d.nameOf(&c.object)
}

// describePath turns "[2].pos.x" into "field `pos.x` of element 2 of ".
func describePath(path string) string {
	indices, field, hasField := strings.Cut(path, ".")
	var phrase string
	if hasField {
		phrase = fmt.Sprintf("field `%s` of ", field)
	}
	if strings.Count(indices, "[") == 1 {
		indices = strings.Trim(indices, "[]")
	}
	if indices != "" {
		phrase += "element " + indices + " of "
	}
	return phrase
}

// nameLoadedBy spells what a load in the program's own code reads, or returns "".
func (d *Describer) nameLoadedBy(load *step) string {
	if load == nil || load.stack.innermost().Library || !isAsWritten(load.in.Block().Function()) {
		return ""
	}
	in, layout := load.in, d.program.Layout
	return debuginfo.ScalarAt(in.Block().Function(), layout, in.Operand(0), layout.StoreSize(in.Type())).Name
}

func (d *Describer) isScalarLocal(c *culprit) bool {
	alloca := instructionOf(c.variable.Storage, ir.Alloca)
	if alloca == nil || alloca.ElemType().IsAggregate() {
		return false
	}
	return d.program.Layout.SizeOf(alloca.ElemType()) == c.object.Size
}
