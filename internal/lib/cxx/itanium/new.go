package itanium

import (
	"math/bits"
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
)

// A form is one of the operators new and delete. Unless the program replaces it,
// each does its work through a simpler one, which the program may have replaced.
type form struct {
	isDelete, isArray, isAligned, isNothrow bool
	sizeType                                string // mangled; an operator delete may have none
}

func (f form) symbol() string {
	var name string
	switch {
	case f.isDelete && f.isArray:
		name = "_ZdaPv"
	case f.isDelete:
		name = "_ZdlPv"
	case f.isArray:
		name = "_Zna"
	default:
		name = "_Znw"
	}
	name += f.sizeType
	if f.isAligned {
		name += "St11align_val_t"
	}
	if f.isNothrow {
		name += "RKSt9nothrow_t"
	}
	return name
}

// exists is false for a new without a size, and for a delete that is both sized and nothrow.
func (f form) exists() bool {
	isSized := f.sizeType != ""
	if f.isDelete {
		return !isSized || !f.isNothrow
	}
	return isSized
}

// simpler returns the form through which this one works, if there is one.
func (f form) simpler() (form, bool) {
	switch {
	case f.isNothrow:
		f.isNothrow = false
	case f.isDelete && f.sizeType != "":
		f.sizeType = ""
	case f.isArray:
		f.isArray = false
	default:
		return f, false
	}
	return f, true
}

func (f form) family() memory.Family {
	if f.isArray {
		return memory.NewArray
	}
	return memory.New
}

// forms lists every operator, with size_t as each of the types that targets use.
var forms = func() (all []form) {
	for choice := range 1 << 4 {
		f := form{isDelete: choice&1 != 0, isArray: choice&2 != 0, isAligned: choice&4 != 0, isNothrow: choice&8 != 0}
		for _, sizeType := range []string{"", "j", "m", "y"} {
			f.sizeType = sizeType
			if f.exists() {
				all = append(all, f)
			}
		}
	}
	return all
}()

// replacements has, for each form, the program's function that does its work, or null.
var replacements = guest.NewState(func(p *guest.Process) *[]guest.Pointer {
	found := make([]guest.Pointer, len(forms))
	for i, f := range forms {
		found[i] = f.replacementIn(p)
	}
	return &found
})

// replacementIn returns the program's definition of the form or else of the nearest simpler one, or null.
func (f form) replacementIn(p *guest.Process) guest.Pointer {
	if defined := p.Defined(f.symbol()); !defined.IsNull() {
		return defined
	}
	if simpler, ok := f.simpler(); ok {
		return simpler.replacementIn(p)
	}
	return guest.Null
}

// An operator is a form's index.
type operator int

func operatorFor(f form) operator { return operator(slices.Index(forms, f)) }

func (o operator) allocate(p *guest.Process, size, align uint64) guest.Pointer {
	if replacement := (*replacements.Of(p))[o]; !replacement.IsNull() {
		return p.Ask(replacement, guest.Number(size), guest.Number(align)).Pointer()
	}
	align = 1 << bits.Len64(max(align, 1)-1) // round up to a power of two
	for {
		if block := p.MallocFor(forms[o].family(), size, align); !block.IsNull() {
			return block
		}
		if newHook.get(p).IsNull() {
			ThrowBadAlloc(p)
		}
		p.Call(newHook.get(p))
	}
}

func (o operator) allocateOrNull(p *guest.Process, size, align uint64) (block guest.Pointer) {
	if failure := Try(p, func() { block = o.allocate(p, size, align) }); failure != nil {
		failure.Discard()
	}
	return block
}

func (o operator) newRow() guest.Function {
	f, allocate := &forms[o], operator.allocate
	if f.isNothrow {
		allocate = operator.allocateOrNull
	}
	if f.isAligned {
		return guest.Func2(f.symbol(), func(p *guest.Process, size, align uint64) guest.Pointer {
			return allocate(o, p, size, align)
		})
	}
	return guest.Func1(f.symbol(), func(p *guest.Process, size uint64) guest.Pointer { return allocate(o, p, size, 1) })
}

func (o operator) free(p *guest.Process, block guest.Pointer, align uint64) {
	if replacement := (*replacements.Of(p))[o]; !replacement.IsNull() {
		p.Call(replacement, block.Word(), guest.Number(align))
	} else {
		p.FreeFor(forms[o].family(), block)
	}
}

func (o operator) freeSized(p *guest.Process, block guest.Pointer, size, align uint64) {
	if (*replacements.Of(p))[o].IsNull() {
		checkDeletedType(p, block, size, forms[o].family())
	}
	o.free(p, block, align)
}

func (o operator) deleteRow() guest.Function {
	switch f := &forms[o]; {
	case f.sizeType != "" && f.isAligned:
		return guest.Proc3(f.symbol(), o.freeSized)
	case f.sizeType != "":
		return guest.Proc2(f.symbol(), func(p *guest.Process, block guest.Pointer, size uint64) {
			o.freeSized(p, block, size, 1)
		})
	case f.isAligned:
		return guest.Proc2(f.symbol(), o.free)
	default:
		return guest.Proc1(f.symbol(), func(p *guest.Process, block guest.Pointer) { o.free(p, block, 1) })
	}
}

var (
	plainNew      = operatorFor(form{sizeType: "m"})
	plainDelete   = operatorFor(form{isDelete: true})
	arrayNew      = operatorFor(form{isArray: true, sizeType: "m"})
	arrayDelete   = operatorFor(form{isDelete: true, isArray: true})
	alignedNew    = operatorFor(form{isAligned: true, sizeType: "m"})
	alignedDelete = operatorFor(form{isDelete: true, isAligned: true})
)

// New is operator new, or the program's replacement of it, whose memory need not be zeroed. It may throw.
func New(p *guest.Process, size uint64) guest.Pointer { return plainNew.allocate(p, size, 1) }

// Delete is operator delete, or the program's replacement of it.
func Delete(p *guest.Process, block guest.Pointer) { plainDelete.free(p, block, 1) }

// NewArray is like [New], for operator new[].
func NewArray(p *guest.Process, size uint64) guest.Pointer { return arrayNew.allocate(p, size, 1) }

// DeleteArray is like [Delete], for operator delete[].
func DeleteArray(p *guest.Process, block guest.Pointer) { arrayDelete.free(p, block, 1) }

// NewAligned is like [New], with a std::align_val_t.
func NewAligned(p *guest.Process, size, align uint64) guest.Pointer {
	return alignedNew.allocate(p, size, align)
}

// DeleteAligned is like [Delete], with a std::align_val_t.
func DeleteAligned(p *guest.Process, block guest.Pointer, align uint64) {
	alignedDelete.free(p, block, align)
}

func newH() guest.Library {
	library := guest.Library{
		Header: "new",
		Functions: []guest.Function{
			guest.Func1("std::set_new_handler(void (*)())", newHook.set),
			guest.Func0("std::get_new_handler()", newHook.get),
			thrower("std::__throw_bad_alloc()", badAlloc).Also("GC_throw_bad_alloc()"), // of Boehm's gc_cpp.h
			thrower("__cxa_throw_bad_array_new_length", badArrayNewLength).
				Also("std::__throw_bad_array_new_length()"),
		},
		Variables: []*guest.Variable{Table("std::nothrow", Word{})},
	}
	Define(&library, badAlloc, badArrayNewLength)
	for i, f := range forms {
		row := operator.newRow
		if f.isDelete {
			row = operator.deleteRow
		}
		library.Functions = append(library.Functions, row(operator(i)))
	}
	return library
}
