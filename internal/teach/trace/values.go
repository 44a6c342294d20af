package trace

import (
	"fmt"
	"strings"

	"github.com/irrun/irrun/internal/debug"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/shape"
)

// A cellValue is what a cell shows. The zero value is that of one which has had no change, or of an absent element.
type cellValue struct {
	isSet bool
	Content
}

func textCell(text string) cellValue { return cellValue{true, Content{Text: text, Target: None}} }

var unwrittenCell = textCell(shape.Unknown)

func (r *recorder) formatter() shape.Formatter {
	const maxParts = 40
	return shape.Formatter{Pointer: r.nameOfTarget, Memory: &r.memory, Parts: maxParts}
}

// nameOfTarget spells a pointer within a text. It says nothing that would change while the pointer does not.
func (r *recorder) nameOfTarget(p memory.Pointer) string {
	target, ok := debug.TargetOf(r.Space(), p)
	switch {
	case !ok:
		return shape.SpellAddress(p)
	case target.Offset == 0:
		return debug.NameOf(&r.View, target.Object)
	}
	return fmt.Sprintf("%s%+d", debug.NameOf(&r.View, target.Object), target.Offset)
}

// plainValue reads what has no meaning besides its bytes, or a choice as one text.
func (r *recorder) plainValue(of *shape.Shape, at memory.Pointer, data memory.Contents) cellValue {
	switch {
	case data.Size() > 0 && data.UnwrittenRun() == data.Size():
		return unwrittenCell
	case of.IsPointer() && data.Size() >= of.Size:
		return r.pointerCell(of.Pointing(data))
	case isOpaque(of):
		return textCell(r.describeOpaque(of, at))
	}
	return textCell(r.formatter().Format(of, data))
}

// pointerCell has the text that a pointer leads to, if that is a literal or has no box.
func (r *recorder) pointerCell(referent shape.Referent) cellValue {
	if referent.IsUnwritten {
		return unwrittenCell
	}
	p := referent.First
	target, offset := r.targetOf(referent)
	value := textCell("")
	if target != nil {
		r.learned.isPointedAt[target.serial] = true
	}
	if target != nil && target.index != None {
		value.Target, value.Offset = target.index, offset
	}
	if value.Target == None || target.First.After(uint64(offset)).Address != p.Address {
		value.Address = p.Address
	}
	isCharacters := referent.Shape != nil && referent.Shape.Kind == shape.Character
	isLiteral := target != nil && target.Region == memory.Global && r.declarationOf(target.Object).isLiteral
	switch {
	case (isLiteral || isCharacters && value.Target == None) && r.memory.Room(p) > 0:
		value.Text = r.formatter().CString(p)
	case value.Target == None:
		value.Text = strings.TrimPrefix(debug.DescribePointer(&r.View, p), "→ ")
	}
	return value
}

// follow reads a smart pointer, and takes note of its blocks. The holder may be nil.
func (r *recorder) follow(handle *shape.Handle, data memory.Contents, holder *object) shape.Referent {
	referent := handle.Follow(&r.memory, data)
	r.claim(referent.Blocks, holder)
	return referent
}

// handleCell does not take a weak pointer that has outlived its object for one that dangles.
func (r *recorder) handleCell(referent shape.Referent) cellValue {
	if referent.Counts != nil && referent.Counts.Strong == 0 && r.memory.Room(referent.First) == 0 {
		return textCell("expired")
	}
	return r.pointerCell(referent)
}

func countCell(referent shape.Referent) cellValue {
	switch {
	case referent.Counts != nil:
		return textCell(referent.Counts.String())
	case referent.IsUnwritten || !referent.First.IsNull():
		return unwrittenCell
	}
	return textCell("0")
}

// open reads a container, and takes note of its blocks. The value is its text, or else the number of its elements.
func (r *recorder) open(
	of *shape.Shape, at memory.Pointer, data memory.Contents, most uint64, holder *object,
) (shape.Elements, cellValue) {
	found := of.Container().Open(&r.memory, at, data, most)
	r.claim(found.Blocks, holder)
	if found.Lead > 0 {
		r.learnOriginOfNodes(found.Blocks)
	}
	switch {
	case found.IsUnwritten:
		return found, unwrittenCell
	case found.IsDamaged:
		if target, ok := debug.TargetOf(r.Space(), found.Damage); ok && target.State != memory.Live {
			return found, textCell("(" + debug.FateOf(target.Object) + ")")
		}
		return found, textCell("(damaged)")
	case of.Container().Kind == shape.Text:
		return found, textCell(r.formatter().Format(of, data))
	}
	return found, textCell(found.SpellCount(0))
}

// variantCell names what a choice holds.
func variantCell(variant shape.Variant) cellValue {
	if variant.Name == "" {
		return textCell("has a value")
	}
	return textCell(variant.Name)
}

// labelInVariant is that of a field, beside the cell that names its variant.
func labelInVariant(variant shape.Variant, field shape.Field) string {
	if variant.Name == "" {
		return "value"
	}
	return field.Name
}
