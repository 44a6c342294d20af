package shape

import (
	"fmt"
	"strings"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/support/spell"
)

// meaning prints what a record of a library stands for.
func (f *Formatter) meaning(s *Shape, data memory.Contents) string {
	switch means := s.means(); {
	case means.container != nil:
		return f.container(means.container, data)
	case means.handle != nil:
		return f.handle(means.handle, data)
	case means.choice != nil:
		return f.choice(means.choice, data)
	default:
		f.Parts++ // a wrapper takes no room
		return f.value(means.wrapped.Shape, means.wrapped.In(data))
	}
}

func (f *Formatter) handle(h *Handle, data memory.Contents) string {
	switch referent := h.Follow(f.Memory, data); {
	case referent.IsUnwritten:
		return Unknown
	case referent.Counts != nil:
		return fmt.Sprintf("%s <count %s>", f.Pointer(referent.First), referent.Counts)
	default:
		return f.Pointer(referent.First)
	}
}

// choice prints a variant as Rust writes it: None, Some(1) or Rect {w = 1, h = 2}.
func (f *Formatter) choice(c *Choice, data memory.Contents) string {
	active, ok := c.Active(data)
	if !ok {
		return Unknown
	}
	switch variant := c.Variants[active]; {
	case len(variant.Fields) == 0:
		return variant.Name
	case variant.Name == "":
		return f.value(variant.Fields[0].Shape, variant.Fields[0].In(data))
	case variant.Fields[0].IsNumbered():
		return variant.Name + "(" + f.members(variant.Fields, data) + ")"
	default:
		return variant.Name + " {" + f.members(variant.Fields, data) + "}"
	}
}

// container prints a sequence in brackets, and a set or a map in braces.
func (f *Formatter) container(c *Container, data memory.Contents) string {
	found := c.Open(f.Memory, memory.Null, data, uint64(max(f.Parts, 0)))
	switch {
	case found.IsUnwritten:
		return Unknown
	case found.IsDamaged && len(found.Runs) == 0:
		return f.damage(found)
	case c.Kind == Text && found.Count == 0:
		return `""`
	case c.Kind == Text && found.Within.Shape != nil:
		return f.text(found.Within.In(data))
	case found.Within.Shape != nil:
		return f.elements(found.Within.Shape, found.Within.In(data))
	case c.Kind == Text:
		return f.text(f.Memory.Read(found.Runs[0].First, min(found.Count, uint64(f.mostLetters())+1)))
	case c.isContiguous && found.Count > 0:
		array := Field{Shape: ArrayOf(c.Elem, int64(found.Count))}
		return f.elements(array.Shape, array.At(f.Memory, found.Runs[0].First))
	}
	var texts []string
	for p, element := range c.Each(found) {
		if f.Parts <= 0 {
			break
		}
		texts = append(texts, f.element(c, element.At(f.Memory, p)))
	}
	switch left := found.Count - uint64(len(texts)); {
	case found.IsDamaged:
		found.Count = left
		texts = append(texts, f.damage(found))
	case left > 0:
		texts = append(texts, andMore(found.SpellCount(uint64(len(texts)))))
	}
	if c.Kind == Sequence {
		return "[" + strings.Join(texts, ", ") + "]"
	}
	return "{" + strings.Join(texts, ", ") + "}"
}

// damage stands for the elements that cannot be found.
func (f *Formatter) damage(found Elements) string {
	if found.Count == 0 {
		return fmt.Sprintf("<damaged at %s>", f.Pointer(found.Damage))
	}
	return fmt.Sprintf("<%s at %s>", spell.Count(found.Count, "unreadable element"), f.Pointer(found.Damage))
}

func (f *Formatter) element(c *Container, data memory.Contents) string {
	if c.Kind != Map {
		return f.value(c.Elem, data)
	}
	key, value := c.Entry()
	return f.value(key.Shape, key.In(data)) + ": " + f.value(value.Shape, value.In(data))
}
