package locale

import (
	"strings"
	"unicode/utf8"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/libc"
)

// The fields of ctype<char>.
const (
	llvmTableField = 16
	llvmOwnsField  = 24
)

func llvmCtype(char chartype.Type) *standardFacet {
	describe := llvmNarrowCtype
	if char == chartype.Wide {
		describe = llvmWideCtype
	}
	f := describe()
	f.byName.Size += 8 // for its locale_t
	f.addDarwinNames()
	f.byName.addDarwinNames()
	return f.refusingByName()
}

func llvmNarrowCtype() *standardFacet {
	r := repertoire{char: chartype.Narrow}
	f := libcxx.newFacet(r.char, "ctype", ofChar, 32, ctypeCategory, r.conversions()...)
	f.fill = func(p *guest.Process, this, _ guest.Pointer) {
		p.StorePointer(this.Plus(llvmTableField), classicTable(p))
		p.StoreUint(this.Plus(llvmOwnsField), 1, 0)
	}
	f.members = []guest.Function{
		guest.Func0("__classic_lower_table()", func(p *guest.Process) guest.Pointer {
			_, lower, _ := libc.CharacterTables(p)
			return lower
		}),
		guest.Func0("__classic_upper_table()", func(p *guest.Process) guest.Pointer {
			_, _, upper := libc.CharacterTables(p)
			return upper
		}),
	}
	f.keepTable(llvmOwnsField)
	return f.withByName(r.caseMappings()...)
}

func llvmWideCtype() *standardFacet {
	const char = chartype.Wide
	plain := repertoire{char: char, widen: promoteChar}
	named := repertoire{char: char, hasCLocale: true, widen: widenToEOF}
	noClass := func(*guest.Process, guest.Pointer, rune) uint32 { return 0 }
	f := libcxx.newFacet(char, "ctype", ofChar, 16, ctypeCategory, wideVirtuals(byTableOr(noClass), plain)...)
	f.withByName(wideVirtuals(byTableOr(byCLocale), named)...).byName.fill = keepCLocale
	return f
}

// byTableOr returns a classifier that leaves only what is beyond ASCII to another.
func byTableOr(other classifier) classifier {
	return func(p *guest.Process, this guest.Pointer, c rune) uint32 {
		if uint32(c) >= utf8.RuneSelf {
			return other(p, this, c)
		}
		size := masksOn(p.Target).size
		return uint32(p.LoadUint(classicTable(p).Plus(int(c)*size), size))
	}
}

// addDarwinNames gives each function that takes a mask the name that it has where a mask is an unsigned int.
func (f *standardFacet) addDarwinNames() {
	for _, functions := range [][]guest.Function{f.Virtuals, f.members} {
		for i, each := range functions {
			if name := strings.Replace(each.Name, "unsigned short", "unsigned int", 1); name != each.Name {
				functions[i] = each.Also(f.Name + "::" + name)
			}
		}
	}
}
