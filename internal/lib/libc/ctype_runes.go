package libc

import (
	"unicode/utf8"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/number"
)

// Darwin's headers test characters by a table of their own, the rune locale.

// runeType returns a character's classes as Darwin writes them, with a digit's value in the low byte.
func runeType(p *guest.Process, c uint32) (bits uint32) {
	class := wideClass(p, c)
	for _, named := range &namedClasses {
		if class&named.class != 0 {
			bits |= named.darwin
		}
	}
	if class&hexDigitClass != 0 {
		bits |= uint32(number.Digit(byte(c)))
	}
	return bits
}

func maskrune(p *guest.Process, c, mask uint32) uint32 { return runeType(p, c) & mask }

func initRuneLocale(p *guest.Process, at guest.Pointer) {
	const encodingOffset, functionsOffset, tableSize = 8, 40, 4 * 256
	p.Store(at, []byte("RuneMagA"))
	storeText(p, at.Plus(encodingOffset), "NONE")
	invalidRune := pointerSlot(p, at.Plus(functionsOffset), 2)
	p.StoreUint(invalidRune, 4, utf8.RuneError)
	for c := range uint32(256) {
		entry := invalidRune.Plus(4 + 4*int(c))
		p.StoreUint(entry, 4, uint64(runeType(p, c)))
		p.StoreUint(entry.Plus(tableSize), 4, uint64(asciiLower(c)))
		p.StoreUint(entry.Plus(2*tableSize), 4, uint64(asciiUpper(c)))
	}
}
