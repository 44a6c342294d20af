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
