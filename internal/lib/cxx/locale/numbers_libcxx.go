package locale

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/locale/numeral"
)

// In libc++ a bool without a name goes through the virtual function for a long, which a program may have overridden.

func llvmNumPut(char chartype.Type) *standardFacet {
	f := libcxx.numPut(char)
	f.Virtuals[slices.Index(libcxx.putTypes, numeral.Bool)].Run = runWith(char, putBool)
	return f
}

func putBool(p *guest.Process, char chartype.Type, c *guest.Call) {
	this, to := c.Pointer(), takeOutput(p, char, c)
	ios, fill, value := c.Pointer(), takeCharacter(char, c), numeral.Bool.Take(c)
	if flagsOf(p, ios)&numeral.BoolAlpha != 0 {
		putPlainly(p, char, ios, to, fill, value)
	} else {
		to.putThrough(this, ios, fill, numeral.Value{Type: numeral.UnsignedLong, Whole: value.Whole})
	}
	c.ReturnWords(to.words()...)
}

func llvmNumGet(char chartype.Type) *standardFacet {
	f := libcxx.numGet(char)
	f.Virtuals[slices.Index(libcxx.getTypes, numeral.Bool)].Run = runWith(char, getBool)
	return f
}

func getBool(p *guest.Process, char chartype.Type, c *guest.Call) {
	this, from := c.Pointer(), takeInput(p, char, c)
	ios, state, result := c.Pointer(), c.Pointer(), c.Pointer()
	if flagsOf(p, ios)&numeral.BoolAlpha != 0 {
		addState(p, state, getPlainly(p, char, ios, from, numeral.Bool, result))
	} else {
		long := p.NewObject("what num_get stores", 8)
		p.StoreInt(long, 8, -1)
		from.passTo(this, slices.Index(libcxx.getTypes, numeral.Long), ios.Word(), state.Word(), long.Word())
		value := p.LoadUint(long, 8)
		p.FreeObject(long)
		p.StoreUint(result, 1, min(value, 1))
		if value > 1 {
			p.StoreUint(state, 4, uint64(numeral.Failed))
		}
	}
	c.ReturnWords(from.words()...)
}
