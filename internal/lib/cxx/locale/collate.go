package locale

import (
	"bytes"
	"cmp"
	"math/bits"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/stdstring"
	"github.com/irrun/irrun/internal/lib/libc/charset"
)

// collateFacet orders characters by their codes, as the C locale does.
func collateFacet(char chartype.Type) *standardFacet {
	const span = "CHAR const*, CHAR const*"
	f := newFacet(char, "std::collate<CHAR>", "NSt7__cxx117collateI@EE", 24, collateCategory,
		guest.Func5("do_compare("+span+", "+span+") const",
			func(p *guest.Process, this, first, last, otherFirst, otherLast guest.Pointer) int32 {
				charset.Collation.RequireIn(p, regionOf(p, this))
				return compareTexts(char, char.ReadRange(p, first, last), char.ReadRange(p, otherFirst, otherLast))
			}),
		guest.Proc4("do_transform("+span+") const", func(p *guest.Process, result, this, first, last guest.Pointer) {
			charset.Collation.RequireIn(p, regionOf(p, this))
			stdstring.At(p, result, char).Construct(char.Range(p, first, last))
		}),
		guest.Func3("do_hash("+span+") const", func(p *guest.Process, _, first, last guest.Pointer) uint64 {
			return hashRange(p, char, first, last)
		}),
	)
	f.byName = char.Spell("NSt7__cxx1114collate_bynameI@EE")
	f.fill = keepCLocale
	return f.withPublicMembers()
}

func compareTexts(char chartype.Type, a, b []byte) int32 {
	if char == chartype.Narrow {
		return int32(bytes.Compare(a, b))
	}
	for i := range min(len(a), len(b)) / char.Size() {
		if order := cmp.Compare(char.At(a, i), char.At(b, i)); order != 0 {
			return int32(order)
		}
	}
	return int32(cmp.Compare(len(a), len(b)))
}

func hashRange(p *guest.Process, char chartype.Type, first, last guest.Pointer) (hash uint64) {
	for at := first; at.Address < last.Address; at = at.Plus(char.Size()) {
		hash = bits.RotateLeft64(hash, 7) + uint64(p.LoadInt(at, char.Size()))
	}
	return hash
}
