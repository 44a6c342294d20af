package link

import (
	"strings"
	"sync"

	"github.com/irrun/irrun/vm/internal/cxx"
	"github.com/irrun/irrun/vm/internal/cxx/itanium"
	"github.com/irrun/irrun/vm/internal/guest"
	"github.com/irrun/irrun/vm/internal/libc"
)

// A registry finds a library's functions and variables by name.
type registry struct {
	first     int // the number of its first function
	functions []*guest.Function
	numbers   map[string]int
	variables map[string]*guest.Variable
}

// The C++ library is listed only once a program asks for something that C lacks, which spares the others the time.
var (
	cLibrary   = sync.OnceValue(func() *registry { return newRegistry(0, libc.Headers()) })
	cxxLibrary = sync.OnceValue(func() *registry { return newRegistry(len(cLibrary().functions), cxx.Headers()) })
)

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

// LibraryFunction returns the function that [FindFunction] has given a number for.
func LibraryFunction(number int) *guest.Function {
	r := cLibrary()
	if number >= len(r.functions) {
		r = cxxLibrary()
	}
	return r.functions[number-r.first]
}

// FindFunction returns the number of a library function, given its symbol or the name in its row.
func FindFunction(name string) (int, bool) {
	return find(name, func(r *registry) map[string]int { return r.numbers })
}

// FindVariable is like [FindFunction].
func FindVariable(name string) (*guest.Variable, bool) {
	return find(name, func(r *registry) map[string]*guest.Variable { return r.variables })
}

func find[T any](name string, in func(*registry) map[string]T) (T, bool) {
	found, ok := in(cLibrary())[name]
	if ok || !strings.HasPrefix(name, "_") && !strings.ContainsAny(name, ": ") {
		return found, ok
	}
	for row := range itanium.RowNames(name) {
		if found, ok = in(cxxLibrary())[row]; ok {
			break
		}
	}
	return found, ok
}
