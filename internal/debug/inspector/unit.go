package inspector

import (
	"errors"
	"slices"
	"strings"

	"github.com/irrun/irrun/ir"
)

// A Unit is IR that was typed, within the text that makes it a module.
type Unit struct {
	Typed string
	// Text is the module. From its second line on it has Typed, in which spaces may stand for the name of a result.
	Text string
	// MendsDominance lets a use that is not dominated pass, as [ir.MendDominance] does.
	MendsDominance bool
}

const (
	// InputName is what messages call typed IR.
	InputName = "<input>"
	// LineName is the name of the function that stands for a typed line.
	LineName = "(top level)"
)

// A unit's source is named InputName, this separator, and the typed text. So showTyped can find it from any position.
const nameSeparator = "\x00"

// Parse parses and verifies the unit. Its errors point into what was typed.
func (u Unit) Parse() (*ir.Module, error) {
	module, err := ir.Parse(InputName+nameSeparator+u.Typed, []byte(u.Text))
	switch {
	case err != nil:
	case u.MendsDominance:
		_, err = ir.MendDominance(module)
	default:
		err = ir.Verify(module)
	}
	return module, showTypedIn(err)
}

// showTyped moves a position in a unit to the text that was typed.
func showTyped(pos ir.Pos) ir.Pos {
	if pos.Source == nil {
		return pos
	}
	name, typed, isUnit := strings.Cut(pos.Source.Name, nameSeparator)
	if !isUnit {
		return pos
	}
	lastLine := int32(strings.Count(typed, "\n") + 1)
	pos.Source = &ir.Source{Name: name, Text: typed}
	pos.Line--
	if pos.Line < 1 || pos.Line > lastLine { // it is in the text around, so point at the end of what was typed
		pos.Line = lastLine
		pos.Column = int32(len(typed) - strings.LastIndexByte(typed, '\n'))
	}
	return pos
}

// showTypedIn rewrites an error in place, so that it shows nothing of the text around what was typed.
func showTypedIn(err error) error {
	list, _ := errors.AsType[ir.ErrorList](err)
	for _, mistake := range list {
		mistake.Message = strings.ReplaceAll(mistake.Message, ` in @"`+LineName+`"`, "")
		mistake.Pos = showTyped(mistake.Pos)
		mistake.Notes = slices.DeleteFunc(mistake.Notes, func(note ir.Note) bool { return !wasTyped(note.Pos) })
		for i := range mistake.Notes {
			mistake.Notes[i].Pos = showTyped(mistake.Notes[i].Pos)
		}
	}
	return err
}

// wasTyped reports whether a position lies in the typed part of a unit, which showTyped only moves up a line.
func wasTyped(pos ir.Pos) bool { return showTyped(pos).Line == pos.Line-1 }
