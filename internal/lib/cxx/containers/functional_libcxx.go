package containers

import (
	"math"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
)

// nextPrime sizes a hash table. It leaves one with no buckets so.
func nextPrime(p *guest.Process, n uint64) uint64 {
	const largestPrime = math.MaxUint64 - 58
	switch {
	case n == 0:
		return 0
	case n > largestPrime:
		itanium.ThrowMessage(p, itanium.OverflowError, "__next_prime overflow")
	}
	n = max(n, 2)
	for !isPrime(n) {
		n++
	}
	return n
}

func hashMemory(p *guest.Process, at guest.Pointer, size uint64) uint64 {
	return cityText(p.Read(at, size)).hash()
}

// libcxxException returns a class in std::__1 whose objects all say the same.
func libcxxException(name, what string) *itanium.Class {
	return itanium.FixedException("std::"+name, chartype.InLibcxx(name), itanium.Exception, what)
}

func libcxxFunctionalH() guest.Library {
	library := guest.Library{Header: "functional", Variables: placeholders(10), Functions: []guest.Function{
		guest.Func1("std::__next_prime(unsigned long)", nextPrime),
		guest.Func2("std::__hash_memory(void const*, unsigned long)", hashMemory),
	}}
	itanium.Define(&library, libcxxException("bad_function_call", "std::bad_function_call"))
	return library
}
