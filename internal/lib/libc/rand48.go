package libc

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
)

// The generator of drand48's family is a congruence. Its numbers have 48 bits, kept in three shorts.
const rand48Size = 6

// Its state is laid out as the argument of lcong48.
const (
	multiplierField = rand48Size
	addendField     = 2 * rand48Size
	congruenceSize  = addendField + 2
)

var congruence = unguarded(&guest.Variable{
	Name: "the state of drand48", Size: func(*abi.Target) int { return congruenceSize }, Init: initCongruence,
}, "erand48, nrand48 or jrand48, with a seed for each thread")

func initCongruence(p *guest.Process, at guest.Pointer) {
	var value uint64
	if p.Target.System == abi.Darwin {
		value = 0x1234abcd330e
	}
	storeStandardCongruence(p, at, value)
}

func storeStandardCongruence(p *guest.Process, at guest.Pointer, value uint64) {
	p.StoreUint(at, rand48Size, value)
	p.StoreUint(at.Plus(multiplierField), rand48Size, 0x5deece66d)
	p.StoreUint(at.Plus(addendField), 2, 0xb)
}

func advance48(p *guest.Process, number guest.Pointer) uint64 {
	state := p.AddressOf(congruence)
	value := p.LoadUint(number, rand48Size) * p.LoadUint(state.Plus(multiplierField), rand48Size)
	value = (value + p.LoadUint(state.Plus(addendField), 2)) & (1<<48 - 1)
	p.StoreUint(number, rand48Size, value)
	return value
}

// rand48Pair makes the function that advances the library's number, and the one that advances the caller's.
func rand48Pair[R guest.Result](shared, own string, result func(uint64) R) []guest.Function {
	return []guest.Function{
		guest.Func0(shared, func(p *guest.Process) R { return result(advance48(p, p.AddressOf(congruence))) }),
		guest.Func1(own, func(p *guest.Process, at guest.Pointer) R { return result(advance48(p, at)) }),
	}
}

func srand48(p *guest.Process, seed uint32) {
	storeStandardCongruence(p, p.AddressOf(congruence), uint64(seed)<<16|0x330e)
}

var previousSeed = staticBuffer("the result of seed48", rand48Size)

func seed48(p *guest.Process, seed guest.Pointer) guest.Pointer {
	state, previous := p.AddressOf(congruence), p.AddressOf(previousSeed)
	value := p.LoadUint(seed, rand48Size) // before the store, since seed may be the last result
	p.Move(previous, state, rand48Size)
	storeStandardCongruence(p, state, value)
	return previous
}

func lcong48(p *guest.Process, parameters guest.Pointer) {
	p.Store(p.AddressOf(congruence), p.Read(parameters, congruenceSize))
}

func rand48H() guest.Library {
	return guest.Library{Header: "stdlib.h", Functions: slices.Concat(
		rand48Pair("drand48", "erand48", func(value uint64) float64 { return float64(value) / (1 << 48) }),
		rand48Pair("lrand48", "nrand48", func(value uint64) int32 { return int32(value >> 17) }),
		rand48Pair("mrand48", "jrand48", func(value uint64) int32 { return int32(value >> 16) }),
		[]guest.Function{
			guest.Proc1("srand48", srand48),
			guest.Func1("seed48", seed48),
			guest.Proc1("lcong48", lcong48),
		},
	)}
}
