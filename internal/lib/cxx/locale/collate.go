package locale

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/stdstring"
	"github.com/irrun/irrun/internal/lib/libc/charset"
)

// A collation orders characters by their codes, as the C locale does.
type collation struct {
	compare func(p *guest.Process, char chartype.Type, a, b []byte) int32
	hashIn  func(hash uint64, c rune) uint64
	// endsAtNUL is set if the texts are natively handed to the C library.
	endsAtNUL bool
}

// virtuals returns those of a collate facet.
func (o collation) virtuals(char chartype.Type) []guest.Function {
	const span = "CHAR const*, CHAR const*"
	key := func(p *guest.Process, first, last guest.Pointer) chartype.Text {
		text := char.Range(p, first, last)
		if o.endsAtNUL {
			if length := slices.Index(char.Decode(text.Read(p)), 0); length >= 0 {
				return text.Head(char.Bytes(uint64(length)))
			}
		}
		return text
	}
	return spellAll(char,
		guest.Func5("do_compare("+span+", "+span+") const",
			func(p *guest.Process, this, first, last, otherFirst, otherLast guest.Pointer) int32 {
				charset.Collation.RequireIn(p, regionOf(p, this))
				return o.compare(p, char, key(p, first, last).Read(p), key(p, otherFirst, otherLast).Read(p))
			}),
		guest.Proc4("do_transform("+span+") const", func(p *guest.Process, result, this, first, last guest.Pointer) {
			charset.Collation.RequireIn(p, regionOf(p, this))
			stdstring.At(p, result, char).Construct(key(p, first, last))
		}),
		guest.Func3("do_hash("+span+") const", func(p *guest.Process, _, first, last guest.Pointer) (hash uint64) {
			for at := first; at.Address < last.Address; at = at.Plus(char.Size()) {
				hash = o.hashIn(hash, valueOf(p, char, char.Load(p, at)))
			}
			return hash
		}),
	)
}

// compareTexts is the order of strcmp and wcscmp.
func compareTexts(_ *guest.Process, char chartype.Type, a, b []byte) int32 {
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
