package libc

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
)

// A congruence is the generator of drand48's family. Its numbers have 48 bits, kept in three shorts.
type congruence struct{ value, multiplier, addend uint64 }

const rand48Size = 6

func standardCongruence(value uint64) congruence {
	return congruence{value: value, multiplier: 0x5deece66d, addend: 0xb}
}

var rand48 = guest.NewState(func(p *guest.Process) *congruence {
	start := standardCongruence(0)
	if p.Target.System == abi.Darwin {
		start.value = 0x1234abcd330e
	}
	return &start
})

func (c *congruence) after(value uint64) uint64 { return (value*c.multiplier + c.addend) & (1<<48 - 1) }

// rand48Pair makes the function that advances the library's number, and the one that advances the caller's.
func rand48Pair[R guest.Result](shared, own string, result func(uint64) R) []guest.Function {
	return []guest.Function{
		guest.Func0(shared, func(p *guest.Process) R {
			state := rand48.Of(p)
			state.value = state.after(state.value)
			return result(state.value)
		}),
		guest.Func1(own, func(p *guest.Process, at guest.Pointer) R {
			value := rand48.Of(p).after(p.LoadUint(at, rand48Size))
			p.StoreUint(at, rand48Size, value)
			return result(value)
		}),
	}
}

func srand48(p *guest.Process, seed uint32) {
	*rand48.Of(p) = standardCongruence(uint64(seed)<<16 | 0x330e)
}

var previousSeed = staticBuffer("the result of seed48", rand48Size)

func seed48(p *guest.Process, seed guest.Pointer) guest.Pointer {
	state := rand48.Of(p)
	value := p.LoadUint(seed, rand48Size) // before the store, since seed may be the last result
	previous := p.AddressOf(previousSeed)
	p.StoreUint(previous, rand48Size, state.value)
	*state = standardCongruence(value)
	return previous
}

func lcong48(p *guest.Process, parameters guest.Pointer) {
	*rand48.Of(p) = congruence{
		value:      p.LoadUint(parameters, rand48Size),
		multiplier: p.LoadUint(parameters.Plus(rand48Size), rand48Size),
		addend:     p.LoadUint(parameters.Plus(2*rand48Size), 2),
	}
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
