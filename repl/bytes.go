package repl

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/irrun/irrun/internal/debug/expression"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/shape"
	"github.com/irrun/irrun/ir"
)

// splitCount takes a number off the end of an argument, as in "buffer 32".
func splitCount(argument string) (text string, n uint64, hasCount bool) {
	space := strings.LastIndexAny(argument, " \t")
	if space < 0 {
		return argument, 0, false
	}
	text = strings.TrimSpace(argument[:space])
	n, err := strconv.ParseUint(argument[space+1:], 0, 64)
	if isAfterCast := strings.HasSuffix(text, "*)"); err != nil || isAfterCast {
		return argument, 0, false
	}
	return text, n, true
}

func (x *examiner) showBytes(argument string) error {
	const usual, most = 256, 1 << 16
	text, wanted, hasCount := splitCount(argument)
	if wanted > most {
		return errors.New("that is more bytes than can be shown at once")
	}
	o, err := x.values.Evaluate(text)
	if err != nil {
		return err
	}
	p, isPointer, err := x.values.Target(text, o)
	if err != nil {
		return err
	}
	firstByte := expression.At(shape.OfIR(ir.I8, x.debugger.Layout()), p)
	if _, err := x.values.Read(firstByte); err != nil {
		return expression.Unreadable(text, err)
	}

	data := x.space.ShownRest(p)
	available := data.Size()
	if !hasCount {
		wanted = usual
		if hasOwnSize := !isPointer && !o.IsBlock && o.Size() > 0 && !o.Shape.IsOpenEnded(); hasOwnSize {
			available = min(available, o.Size())
		}
	}
	object, _ := x.space.Find(p)
	x.out.Say("%s, %s at %#x", x.nameOf(object), byteCount(object.Size), object.First.Address)
	x.dump(p.Sub(object.First), data.First(min(wanted, available)))
	switch {
	case hasCount && wanted > available:
		x.out.Say("  The object ends there.")
	case !hasCount && wanted < available:
		x.out.Say("  ... and %d more, which :x %s %d shows", available-wanted, text, min(available, most))
	}
	return nil
}

// dump shows bytes in hexadecimal and as ASCII, after their offset in their object.
func (x *examiner) dump(offset uint64, data memory.Contents) {
	const perRow = 16
	width := len(strconv.FormatUint(offset+data.Size(), 10))
	for done := uint64(0); done < data.Size(); done += perRow {
		row := data.From(done).First(min(perRow, data.Size()-done))
		half := min(row.Size(), perRow/2)
		digits := shape.SpellBytes(row.First(half)) + "  " + shape.SpellBytes(row.From(half))
		x.out.Say("  +%-*d  %-48s  |%s|", width, offset+done, digits, lettersOf(row))
		for i := range row.Size() {
			if unwritten := row.UnwrittenAt(i); unwritten != 0 && unwritten != 0xff {
				x.out.Say("   %*s  byte %d has the bits %s", width, "", offset+done+i, bitsOf(row.Bytes[i], unwritten))
			}
		}
	}
}

func lettersOf(row memory.Contents) []byte {
	letters := slices.Clone(row.Bytes)
	for i, c := range letters {
		if row.UnwrittenAt(uint64(i)) != 0 {
			letters[i] = '?'
		} else if c < ' ' || c > '~' {
			letters[i] = '.'
		}
	}
	return letters
}

// bitsOf prints a byte in binary, as in ?????101.
func bitsOf(value, unwritten byte) []byte {
	digits := fmt.Appendf(nil, "%08b", value)
	for i := range digits {
		if unwritten&(0x80>>i) != 0 {
			digits[i] = '?'
		}
	}
	return digits
}
