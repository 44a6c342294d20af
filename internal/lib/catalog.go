// Package lib is the library that programs link with: C's in libc, and C++'s in cxx.
// The engine knows it only as a [guest.Catalog].
package lib

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/libc"
)

// Catalog finds the functions and variables of both libraries. It holds no state of any process's.
type Catalog struct{ cxx abi.CxxLibrary }

// For implements [guest.Catalog].
func (Catalog) For(target *abi.Target) guest.Catalog { return Catalog{cxx: target.Cxx} }

// A registry finds a library's functions and variables by name.
type registry struct {
	first     int // the number of its first function
	functions []*guest.Function
	numbers   map[string]int
	variables map[string]*guest.Variable
}

// The C++ library is listed only once a program asks for something that C lacks, which spares the others the time.
var (
	cLibrary     = sync.OnceValue(func() *registry { return newRegistry(0, libc.Headers()) })
	cxxLibraries = [...]func() *registry{abi.Libstdcxx: listLater(abi.Libstdcxx), abi.Libcxx: listLater(abi.Libcxx)}
)

func listLater(library abi.CxxLibrary) func() *registry {
	return sync.OnceValue(func() *registry { return newRegistry(len(cLibrary().functions), cxx.Headers(library)) })
}

func newRegistry(first int, headers []guest.Library) *registry {
	const roughCount = 2048
	r := &registry{first: first, numbers: make(map[string]int, roughCount), variables: map[string]*guest.Variable{}}
	for _, header := range headers {
		r.add(header)
	}
	return r
}

func (r *registry) add(header guest.Library) {
	for i := range header.Functions {
		function, number := &header.Functions[i], r.first+len(r.functions)
		r.numbers[function.Name] = number
		for _, alias := range function.Aliases {
			r.numbers[alias] = number
		}
		r.functions = append(r.functions, function)
	}
	for _, variable := range header.Variables {
		r.variables[variable.Name] = variable
	}
}

// Function implements [guest.Catalog].
func (c Catalog) Function(number int) *guest.Function {
	r := cLibrary()
	if number >= len(r.functions) {
		r = cxxLibraries[c.cxx]()
	}
	return r.functions[number-r.first]
}

// FindFunction implements [guest.Catalog].
func (c Catalog) FindFunction(name string) (int, bool) {
	return find(c, name, func(r *registry) map[string]int { return r.numbers })
}

// FindVariable implements [guest.Catalog].
func (c Catalog) FindVariable(name string) (*guest.Variable, bool) {
	return find(c, name, func(r *registry) map[string]*guest.Variable { return r.variables })
}

// Serves implements [guest.Catalog].
func (Catalog) Serves(name string, target *abi.Target) bool { return itanium.Serves(name, target) }

// CFunctionNames lists the C library's functions in order, to suggest one for a misspelt name.
func CFunctionNames() []string { return slices.Sorted(maps.Keys(cLibrary().numbers)) }

func find[T any](c Catalog, name string, tableOf func(*registry) map[string]T) (T, bool) {
	found, ok := tableOf(cLibrary())[name]
	if ok || !mayBeOfCxx(name) {
		return found, ok
	}
	for row := range itanium.RowNames(name) {
		found, ok = tableOf(cxxLibraries[c.cxx]())[row]
		if ok {
			break
		}
	}
	return found, ok
}

// mayBeOfCxx holds for a symbol such as _Znwm or __cxa_throw, and a row's name such as std::terminate().
func mayBeOfCxx(name string) bool {
	return strings.HasPrefix(name, "_") || strings.ContainsAny(name, ": ")
}
