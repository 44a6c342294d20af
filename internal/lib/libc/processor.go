package libc

import (
	"encoding/binary"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/clocks"
)

// A program is told that it runs on the least processor that is an x86-64. So one that chooses among
// versions of its code takes that for SSE2, whose intrinsics irrun has, and does so on every host.

const (
	vendor = "irrun x86-64"
	brand  = "irrun's baseline x86-64"

	firstExtendedLeaf = 0x8000_0000
	firstBrandLeaf    = firstExtendedLeaf + 2
	lastLeaf          = firstBrandLeaf + 2
)

// leaves has eax, ebx, ecx and edx.
var leaves = func() map[uint32][4]uint32 {
	const (
		family, cacheLineWords = 6 << 8, 8 << 8
		// FPU, TSC, CX8, CMOV, CLFLUSH, MMX, FXSR, SSE and SSE2; and then SYSCALL, NX and LM.
		features         = 1<<0 | 1<<4 | 1<<8 | 1<<15 | 1<<19 | 1<<23 | 1<<24 | 1<<25 | 1<<26
		extendedFeatures = 1<<11 | 1<<20 | 1<<29
	)
	all := map[uint32][4]uint32{
		0:                     {1, wordOf(vendor, 0), wordOf(vendor, 2), wordOf(vendor, 1)},
		1:                     {family, cacheLineWords, 0, features},
		firstExtendedLeaf:     {lastLeaf},
		firstExtendedLeaf + 1: {3: extendedFeatures},
	}
	for part := range 3 {
		first := 4 * part
		all[firstBrandLeaf+uint32(part)] = [4]uint32{
			wordOf(brand, first), wordOf(brand, first+1), wordOf(brand, first+2), wordOf(brand, first+3),
		}
	}
	return all
}()

func wordOf(text string, index int) uint32 {
	var padded [48]byte
	copy(padded[:], text)
	return binary.LittleEndian.Uint32(padded[4*index:])
}

func cpuid(_ *guest.Process, leaf, register uint32) uint32 { return leaves[leaf][register%4] }

// countCycles takes a cycle for a nanosecond.
func countCycles(p *guest.Process) int64 { return clocks.Monotonic.Read(p).UnixNano() }

// These are what __builtin_cpu_supports and __builtin_cpu_is read.
var (
	processorModel = &guest.Variable{
		Name: "__cpu_model",
		Size: func(*abi.Target) int { return 16 },
		Init: func(p *guest.Process, at guest.Pointer) {
			const otherVendor, featuresField, cmovMMXAndSSE = 3, 12, 0b11011
			p.StoreUint(at, 4, otherVendor)
			p.StoreUint(at.Plus(featuresField), 4, cmovMMXAndSSE)
		},
	}
	furtherFeatures = &guest.Variable{
		Name: "__cpu_features2",
		Size: func(*abi.Target) int { return 12 },
		Init: func(p *guest.Process, at guest.Pointer) {
			const baseline = 95 - 32 // "x86-64"
			p.StoreUint(at, 8, 1<<baseline)
		},
	}
)

func processorH() guest.Library {
	return guest.Library{
		Header: "cpuid.h",
		Functions: []guest.Function{
			guest.Func2("irrun::cpuid", cpuid),
			guest.Func0("llvm.readcyclecounter", countCycles),
			guest.Func0("__cpu_indicator_init", func(*guest.Process) int32 { return 0 }),
		},
		Variables: []*guest.Variable{processorModel, furtherFeatures},
	}
}
