package locale

import (
	"cmp"
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
)

func llvmCollate(char chartype.Type) *standardFacet {
	const overriders = 2 // the hash is the same for every name
	plain := collation{compare: compareValues, hashIn: elfHash}
	named := collation{compare: compareTexts, hashIn: elfHash, endsAtNUL: true}
	f := libcxx.newFacet(char, "collate", ofChar, 16, collateCategory, plain.virtuals(char)...)
	f.withByName(named.virtuals(char)[:overriders]...).refusingByName()
	f.byName.Size, f.byName.fill = f.Size+8, keepCLocale
	if char == chartype.Wide {
		f.byName.refusal += "(size_t refs)"
	}
	return f
}

// compareValues puts the chars beyond ASCII first, where they are negative.
func compareValues(p *guest.Process, char chartype.Type, a, b []byte) int32 {
	return int32(slices.CompareFunc(char.Decode(a), char.Decode(b), func(x, y rune) int {
		return cmp.Compare(valueOf(p, char, x), valueOf(p, char, y))
	}))
}

// elfHash adds a character to Weinberger's hash, which folds its top four bits back in.
func elfHash(hash uint64, c rune) uint64 {
	hash = hash<<4 + uint64(c)
	top := hash >> 60 << 60
	return hash ^ (top | top>>56)
}
