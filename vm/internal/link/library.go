package link

import (
	"iter"
	"maps"
	"sync"

	"github.com/irrun/irrun/vm/internal/guest"
	"github.com/irrun/irrun/vm/internal/libc"
)

// A Registry finds the library's functions and variables by name.
type Registry struct {
	Functions []*guest.Function
	indices   map[string]int
	variables map[string]*guest.Variable
}

// Library returns everything that irrun defines for programs.
var Library = sync.OnceValue(func() *Registry {
	const roughCount = 2048
	r := &Registry{indices: make(map[string]int, roughCount), variables: map[string]*guest.Variable{}}
	for _, header := range libc.Headers() {
		r.add(header)
	}
	return r
})

func (r *Registry) add(header guest.Library) {
	for i := range header.Functions {
		function := &header.Functions[i]
		r.indices[function.Name] = len(r.Functions)
		for _, alias := range function.Aliases {
			r.indices[alias] = len(r.Functions)
		}
		r.Functions = append(r.Functions, function)
	}
	for _, variable := range header.Variables {
		r.variables[variable.Name] = variable
	}
}

// Function returns the index of a function.
func (r *Registry) Function(name string) (int, bool) {
	index, ok := r.indices[name]
	return index, ok
}

// Names yields the name of every function.
func (r *Registry) Names() iter.Seq[string] { return maps.Keys(r.indices) }
