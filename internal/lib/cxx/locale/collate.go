package locale

import (
	"bytes"
	"cmp"
	"math/bits"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/stdstring"
	"github.com/irrun/irrun/internal/lib/libc/charset"
)

// collate orders characters by their codes, as the C locale does.
func (char Char) collate() *standardFacet {
	const span = "CHAR const*, CHAR const*"
	f := char.facet("std::collate<CHAR>", "NSt7__cxx117collateI@EE", 24, collateCategory,
		guest.Func5("do_compare("+span+", "+span+") const", char.compare),
		guest.Proc4("do_transform("+span+") const", func(p *guest.Process, result, this, first, last guest.Pointer) {
			charset.Collation.RequireIn(p, regionOf(p, this))
			stdstring.At(p, result, stdstring.Width(char)).Construct(char.span(p, first, last))
		}),
		guest.Func3("do_hash("+span+") const", char.hash),
	)
	f.byName, f.fill = char.Spell("NSt7__cxx1114collate_bynameI@EE"), keepCLocale
	return f.withPublicMembers()
}

func (char Char) compare(p *guest.Process, this, first, last, otherFirst, otherLast guest.Pointer) int32 {
	charset.Collation.RequireIn(p, regionOf(p, this))
	a, b := char.span(p, first, last), char.span(p, otherFirst, otherLast)
	if char == Narrow {
		return int32(bytes.Compare(a, b))
	}
	for i := range min(len(a), len(b)) / int(char) {
		if order := cmp.Compare(char.At(a, i), char.At(b, i)); order != 0 {
			return int32(order)
		}
	}
	return int32(cmp.Compare(len(a), len(b)))
}

func (char Char) hash(p *guest.Process, _, first, last guest.Pointer) (hash uint64) {
	for at := first; at < last; at = at.Plus(int(char)) {
		hash = bits.RotateLeft64(hash, 7) + uint64(p.LoadInt(at, int(char)))
	}
	return hash
}
