package libc

import "github.com/irrun/irrun/internal/engine/guest"

func lfind(p *guest.Process, key, base, count guest.Pointer, size uint64, function guest.Pointer) guest.Pointer {
	defer borrow(p, key, base).giveBack()
	by := newComparator(p, function)
	for i := range p.LoadUint(count, p.Target.PointerSize) {
		if element := base.After(i * size); by.compare(key, element) == 0 {
			return element
		}
	}
	return guest.Null
}

func lsearch(p *guest.Process, key, base, count guest.Pointer, size uint64, function guest.Pointer) guest.Pointer {
	if found := lfind(p, key, base, count, size, function); !found.IsNull() {
		return found
	}
	length := p.LoadUint(count, p.Target.PointerSize)
	p.StoreUint(count, p.Target.PointerSize, length+1)
	return narrow.memmove(p, base.After(length*size), key, size)
}

func searchH() guest.Library {
	return guest.Library{Header: "search.h", Functions: []guest.Function{
		guest.Func5("lfind", lfind),
		guest.Func5("lsearch", lsearch),
		guest.Func1("hcreate", hcreate),
		guest.Proc0("hdestroy", hdestroy),
		{Name: "hsearch", Run: hsearch},
		guest.Func3("tfind", tfind),
		guest.Func3("tsearch", tsearch),
		guest.Func3("tdelete", tdelete),
		guest.Proc2("twalk", twalk),
		guest.Proc2("tdestroy", tdestroy),
	}}
}
