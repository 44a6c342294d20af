// Package containers is what the containers, algorithms, smart pointers and function objects leave out
// of line: linking nodes, hashing, sizing hash tables, sorting numbers, counting owners, and memory resources.
//
// All their state is in the program's memory, where a stray store can reach it. So
// every walk along links is bounded, and one that would never end is a fault.
package containers

import (
	"fmt"
	"math"
	"math/big"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
)

// Libraries returns the headers that this package serves.
func Libraries(of abi.CxxLibrary) []guest.Library {
	if of == abi.Libcxx {
		return []guest.Library{
			libcxxAlgorithmH(), libcxxValarrayH(), libcxxFunctionalH(), libcxxMemoryH(), libcxxMemoryResourceH(),
			libcxxChecks(), iteratorChecks(),
		}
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

// placeholders returns so many of those of std::bind, which hold nothing.
func placeholders(count int) (variables []*guest.Variable) {
	for i := range count {
		variables = append(variables, itanium.Table(fmt.Sprint("std::placeholders::_", i+1), itanium.Word{}))
	}
	return variables
}

func isPrime(n uint64) bool {
	if n > math.MaxUint32 { // where trial division is slow, and this test is still exact
		return new(big.Int).SetUint64(n).ProbablyPrime(0)
	}
	for divisor := uint64(2); divisor*divisor <= n; divisor++ {
		if n%divisor == 0 {
			return false
		}
	}
	return true
}
