// Package containers is what libstdc++'s containers, smart pointers and function
// objects leave out of line: linking nodes, sizing hash tables, and memory resources.
//
// All their state is in the program's memory, where a stray store can reach it. So
// every walk along links is bounded, and one that would never end is a fault.
package containers

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
)

// Libraries returns the headers that this package serves.
func Libraries(of abi.CxxLibrary) []guest.Library {
	if of == abi.Libcxx {
		return []guest.Library{iteratorChecks()}
	}
	return []guest.Library{
		mapH(), listH(), unorderedMapH(), valarrayH(), functionalH(), memoryH(), memoryResourceH(), debugH(),
		iteratorChecks(),
	}
}

// links reads and writes the pointers that join nodes.
type links struct{ *guest.Process }

func (l links) link(node guest.Pointer, field int) guest.Pointer {
	return l.LoadPointer(node.Plus(field))
}

func (l links) setLink(node guest.Pointer, field int, to guest.Pointer) {
	l.StorePointer(node.Plus(field), to)
}

func (l links) corrupt(node guest.Pointer, container string) {
	l.Fault(fault.InvalidPointer, node, "the links between the nodes of %s are corrupt", container)
}
