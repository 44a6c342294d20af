package repl

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/shape"
	"github.com/irrun/irrun/ir"
)

// target returns where an operand points, or else where it lies.
func (x *examiner) target(name string, o operand) (p memory.Pointer, isPointer bool, err error) {
	holding, holds, err := x.holding(name, o)
	switch {
	case o.isBlock || !holds && o.hasPlace && err == nil:
		return o.place, false, nil
	case err != nil:
		return 0, false, err
	case !holds:
		return 0, false, fmt.Errorf("%s is not a pointer, and is not in memory", name)
	case holding.First == 0:
		return 0, false, fmt.Errorf("%s is null, so it points at nothing", name)
	}
	return holding.First, true, nil
}

// splitCount takes a number off the end of an argument.
func splitCount(argument string) (text string, n uint64, hasCount bool) {
	if space := strings.LastIndexAny(argument, " \t"); space >= 0 {
		if n, err := strconv.ParseUint(argument[space+1:], 0, 64); err == nil {
			return strings.TrimSpace(argument[:space]), n, true
		}
	}
	return argument, 0, false
}

func (x *examiner) showBytes(argument string) error {
	const usual, most = 256, 1 << 16
	text, wanted, hasCount := splitCount(argument)
	if wanted > most {
		return errors.New("that is more bytes than can be shown at once")
	}
	o, err := x.find(text)
	if err != nil {
		return err
	}
	p, isPointer, err := x.target(text, o)
	if err != nil {
		return err
	}
	if _, err := x.read(placed(shape.OfIR(ir.I8, x.layout), p)); err != nil {
		return unreadable(text, err)
	}
	bytes := x.space.Rest(p)
	if !hasCount {
		if wanted = usual; !isPointer && !o.isBlock && o.Size() > 0 && !o.Shape.IsOpenEnded() {
			bytes = bytes[:min(o.Size(), uint64(len(bytes)))]
		}
	}
	object, _ := x.space.Find(p)
	x.out.Say("%s, %s at %#x", x.nameOf(object), count(object.Size, "byte"), object.First.Address())
	x.dump(uint64(p-object.First), bytes[:min(wanted, uint64(len(bytes)))])
	if left := uint64(len(bytes)); hasCount && wanted > left {
		x.out.Say("  The object ends there.")
	} else if !hasCount && wanted < left {
		x.out.Say("  ... and %d more, which :x %s %d shows", left-wanted, text, min(left, most))
	}
	return nil
}

func (x *examiner) dump(offset uint64, bytes []byte) {
	const across = 16
	width := len(strconv.FormatUint(offset+uint64(len(bytes)), 10))
	for row := range slices.Chunk(bytes, across) {
		letters := slices.Clone(row)
		for i, c := range letters {
			if c < ' ' || c > '~' {
				letters[i] = '.'
			}
		}
		half := min(len(row), across/2)
		x.out.Say("  +%-*d  %-48s  |%s|", width, offset, fmt.Sprintf("% x  % x", row[:half], row[half:]), letters)
		offset += across
	}
}
