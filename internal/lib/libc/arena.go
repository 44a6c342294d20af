package libc

import (
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
)

func arenaMark(p *guest.Process) uint64 { return p.Heap().Mark() }

func arenaRelease(p *guest.Process, mark uint64) {
	if !p.Heap().Release(mark, p.Here()) {
		p.Fault(fault.InvalidFree, guest.Null,
			"irrun_arena_release is given %#x, which irrun_arena_mark has not returned", mark)
	}
}

func arenaH() guest.Library {
	return guest.Library{Header: "irrun.h", Functions: []guest.Function{
		guest.Func0("irrun_arena_mark", arenaMark),
		guest.Proc1("irrun_arena_release", arenaRelease),
	}}
}
