package locale

import (
	"math/bits"

	"github.com/irrun/irrun/internal/lib/cxx/chartype"
)

func gnuCollate(char chartype.Type) *standardFacet {
	order := collation{
		compare: compareTexts,
		hashIn:  func(hash uint64, c rune) uint64 { return bits.RotateLeft64(hash, 7) + uint64(c) },
	}
	f := libstdcxx.newFacet(char, "collate", ofChar, 24, collateCategory, order.virtuals(char)...)
	f.fill = keepCLocale
	return f.withPublicMembers().withByName()
}
