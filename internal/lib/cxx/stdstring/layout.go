package stdstring

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
)

// A layout is what a library has of its own: the fields of a string, its capacities, and a few manners.
type layout interface {
	size() int
	data(s String) guest.Pointer
	length(s String) uint64
	// contents reads all the fields in one call, for the edits that are hot.
	contents(s String) (data guest.Pointer, length, capacity uint64)
	block(s String) (block guest.Pointer, isLong bool)

	// makeLocal starts a short string, and returns where its characters go. The caller must set the length.
	makeLocal(s String) guest.Pointer
	// setBlock starts a long one, likewise.
	setBlock(s String, block guest.Pointer, capacity uint64)
	// setLength is told where the characters lie, and so whether the string is long.
	setLength(s String, data guest.Pointer, length uint64)
	// rebase mends a string whose bytes were copied from another.
	rebase(s, from String)

	localCapacity(char chartype.Type) uint64
	maxSize(char chartype.Type) uint64
	// rounded returns the capacity of the block that is allocated for so many characters.
	rounded(char chartype.Type, wanted uint64) uint64
	// reserved returns the capacity that reserve gives when more is wanted.
	reserved(s String, wanted, old uint64) uint64

	// complaint returns the message of an exception, given one that tells everything.
	complaint(detailed string) string
	// compareLengths is the result of compare when one string begins with the other.
	compareLengths(left, right uint64) int32
}

// A layoutKind stands for a layout in one byte, which lets a String stay in registers.
type layoutKind uint8

const (
	ofLibstdcxx layoutKind = iota
	ofLibcxx
	ofAppleIntel
	ofAppleSilicon
)

var layouts = [...]layout{
	ofLibstdcxx: &libstdcxxLayout{}, ofLibcxx: libcxxDefault,
	ofAppleIntel: appleDefault, ofAppleSilicon: appleAlternate,
}

func layoutOf(target *abi.Target) layoutKind {
	switch {
	case target.Cxx == abi.Libstdcxx:
		return ofLibstdcxx
	case target.System != abi.Darwin:
		return ofLibcxx
	case target.HasAlternateString():
		return ofAppleSilicon
	}
	return ofAppleIntel
}
