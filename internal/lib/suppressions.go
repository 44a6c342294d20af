package lib

import (
	"slices"
	"strings"
)

// usersOfUnwritten has how the symbols begin of other projects' functions that use unwritten bits on purpose.
// Only what its own source exempts from MSan belongs here; that attribute leaves no mark in plain IR.
// No wider rule would do, since any other function that prints an unwritten byte may be showing a bug.
var usersOfUnwritten = []string{
	// GoogleTest prints an object that has no operator<< in hexadecimal, padding and all.
	// An optimiser inlines the first of these into the second.
	"_ZN7testing12_GLOBAL__N_126PrintByteSegmentInObjectToE",
	"_ZN7testing8internal20PrintBytesInObjectToE",
}

// MayUseUnwritten implements [guest.Catalog].
func (Catalog) MayUseUnwritten(symbol string) bool {
	return slices.ContainsFunc(usersOfUnwritten, func(start string) bool { return strings.HasPrefix(symbol, start) })
}

// MayReadUnordered implements [guest.Catalog]. It is true of the members of libstdc++'s atomic<shared_ptr>,
// which unlock by a relaxed update if they have only read, and tell TSan that this is a release.
func (Catalog) MayReadUnordered(symbol string) bool {
	return strings.HasPrefix(symbol, "_ZNKSt10_Sp_atomicI") || strings.HasPrefix(symbol, "_ZNSt10_Sp_atomicI")
}
