package libc

import (
	"math/bits"
	"strings"

	"github.com/irrun/irrun/internal/memory"
	"github.com/irrun/irrun/vm/internal/guest"
)

// The parts of the operators' mangled names that follow the size or the pointer.
const (
	alignedSuffix = "St11align_val_t"
	nothrowSuffix = "RKSt9nothrow_t"
)

func operatorNew(name string, family memory.Family) guest.Function {
	aligned, nothrow := strings.Contains(name, alignedSuffix), strings.Contains(name, nothrowSuffix)
	return guest.Function{Name: name, Run: func(p *guest.Process, c *guest.Call) {
		size, align := c.Uint(8), uint64(1)
		if aligned {
			align = 1 << bits.Len64(max(c.Uint(8), 1)-1)
		}
		block := p.Allocate(size, align, family)
		if block == 0 && !nothrow {
			p.Kill(abortSignal, "operator new found no room, and nothing caught std::bad_alloc")
		}
		guest.Return(c, block)
	}}
}

func operatorDelete(name string, family memory.Family) guest.Function {
	return guest.Proc1(name, func(p *guest.Process, block guest.Pointer) { p.Free(block, family) })
}

// newH lists every operator new and delete, with size_t as each of the types that targets use.
func newH() guest.Library {
	library := guest.Library{Header: "new"}
	add := func(f guest.Function) { library.Functions = append(library.Functions, f) }
	for _, form := range []struct {
		newName, deleteName string
		family              memory.Family
	}{{"_Znw", "_ZdlPv", memory.New}, {"_Zna", "_ZdaPv", memory.NewArray}} {
		for _, aligned := range []string{"", alignedSuffix} {
			add(operatorDelete(form.deleteName+aligned, form.family))
			add(operatorDelete(form.deleteName+aligned+nothrowSuffix, form.family))
			for _, sizeType := range []string{"j", "m", "y"} {
				add(operatorNew(form.newName+sizeType+aligned, form.family))
				add(operatorNew(form.newName+sizeType+aligned+nothrowSuffix, form.family))
				add(operatorDelete(form.deleteName+sizeType+aligned, form.family))
			}
		}
	}
	return library
}
