package opt

import (
	"fmt"

	"github.com/irrun/irrun/internal/analysis/escape"
	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/internal/source/symbol"
	"github.com/irrun/irrun/ir"
)

// PlaceOf returns FILE:LINE, in the source if debug info gives it and otherwise in the IR.
func PlaceOf(in *ir.Instruction) string {
	if locations := debuginfo.Locations(in); len(locations) > 0 && locations[0].Line > 0 {
		return fmt.Sprintf("%s:%d", locations[0].File, locations[0].Line)
	}
	if pos := in.Pos(); pos.Source != nil {
		return fmt.Sprintf("%s:%d", pos.Source.Name, pos.Line)
	}
	return "code that an earlier pass wrote"
}

// NameOf returns a callee's name as its author wrote it.
func NameOf(callee ir.Value) string {
	if global, ok := callee.(ir.Global); ok {
		return symbol.Readable(global.Name(), false)
	}
	return "a function called through a pointer"
}

// DescribeCapture says where and how a pointer escapes, in words that follow "it escapes".
func DescribeCapture(trail *escape.Trail) string {
	last := trail.Last
	how := "where the analysis cannot follow it through " + last.Op().String()
	switch {
	case last.Op() == ir.Store:
		how = "where it is stored in memory"
		if global, ok := last.Operand(1).(ir.Global); ok {
			how = "where it is stored in the global " + NameOf(global)
		}
	case last.Op() == ir.PtrToInt:
		how = "where it becomes an integer"
	case escape.IsPrintf(last):
		how = "where " + NameOf(last.Callee()) + " may print its address"
	case last.IsCall():
		how = "where it goes to " + NameOf(last.Callee()) + ", which may keep it"
	}
	if trail.Inner != nil {
		return fmt.Sprintf("through the call of %s at %s, to %s, %s",
			NameOf(trail.First.Callee()), PlaceOf(trail.First), PlaceOf(last), how)
	}
	return fmt.Sprintf("at %s, %s", PlaceOf(last), how)
}
