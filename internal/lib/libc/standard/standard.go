// Package standard knows the names that a native program gets from the system without asking for a library.
// It tells what irrun lacks from what the user has forgotten to link.
package standard

import (
	_ "embed" // for the list
	"slices"
	"strings"
	"sync"
)

// names has what glibc and its libm export, and what the linker defines, but for the reserved names. It is sorted.
//
//go:embed names.txt
var names string

var sorted = sync.OnceValue(func() []string { return strings.Fields(names) })

// Has reports whether a name is the C library's.
func Has(name string) bool {
	_, found := slices.BinarySearch(sorted(), name)
	return found
}

// IsReserved reports whether C keeps a name for the compiler and its libraries,
// as it does __cpu_model and _Unwind_GetIP.
func IsReserved(name string) bool {
	rest, hasUnderscore := strings.CutPrefix(name, "_")
	if !hasUnderscore || rest == "" || rest[0] == 'Z' || rest[0] == 'R' { // those two begin the symbols of C++ and Rust
		return false
	}
	return rest[0] == '_' || 'A' <= rest[0] && rest[0] <= 'Z'
}
