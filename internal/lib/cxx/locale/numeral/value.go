package numeral

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// Take takes a call's next argument as a number to write. A float becomes a double.
func (t Type) Take(c *guest.Call) Value {
	switch {
	case t == Float:
		return Value{Type: Double, Float: c.Float().Convert(softfloat.Double)}
	case t.IsFloat():
		return Value{Type: t, Float: c.Float()}
	case t == Bool:
		return Value{Type: t, Whole: c.Uint(1) & 1}
	case t == Pointer:
		pointer := c.Pointer()
		return Value{Type: t, Whole: pointer.Address, Tag: pointer.Tag}
	case types[t].signed:
		return Value{Type: t, Whole: uint64(c.Int(types[t].size))}
	}
	return Value{Type: t, Whole: c.Uint(types[t].size)}
}

// Word returns an integer, a bool or a pointer as an argument.
func (v Value) Word() guest.Word { return guest.Pointer{Address: v.Whole, Tag: v.Tag}.Word() }

// Store writes the value to a variable of its type.
func (v Value) Store(p *guest.Process, at guest.Pointer) {
	if v.Type.IsFloat() {
		p.StoreFloat(at, v.Float)
	} else if !v.isAbsent {
		p.StoreUint(at, types[v.Type].size, v.Whole)
	}
}

// Format returns the encoding of a floating-point type.
func (t Type) Format(p *guest.Process) softfloat.Format {
	switch t {
	case Float:
		return softfloat.Single
	case Double:
		return softfloat.Double
	}
	return p.Target.LongDouble
}

// Promoted returns the value as a stream hands it to num_put, which takes no integer narrower than a long.
func (v Value) Promoted(flags Flags) Value {
	switch v.Type {
	case Short, Int:
		if flags.base() != 10 {
			v.Whole &= 1<<v.Type.bits() - 1
		}
		v.Type = Long
	case UnsignedShort, UnsignedInt:
		v.Type = UnsignedLong
	default:
	}
	return v
}

// Narrowed returns the value of a signed type that is nearest to a long, and fails unless they are equal.
func (t Type) Narrowed(long int64) (Value, State) {
	limit := int64(1) << (t.bits() - 1)
	nearest := min(max(long, -limit), limit-1)
	return Value{Type: t, Whole: uint64(nearest)}, stateOf(nearest == long, false)
}
