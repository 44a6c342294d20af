// Package shadowstack holds the head of the list that functions marked gc "shadow-stack" keep their roots on.
package shadowstack

import "github.com/irrun/irrun/internal/engine/guest"

// chain stands in for the definition that LLVM adds to each module, in a program that has none of its own.
var chain = &guest.Variable{Name: "llvm_gc_root_chain", Size: guest.PointerSize}

// Library returns the variable, which no header declares.
func Library() guest.Library { return guest.Library{Variables: []*guest.Variable{chain}} }
