package libc

import "github.com/irrun/irrun/vm/internal/guest"

func strlen(p *guest.Process, s guest.Pointer) uint64 { return uint64(len(p.CString(s))) }

func strcpy(p *guest.Process, to, from guest.Pointer) guest.Pointer {
	text := p.CString(from)
	size := uint64(len(text)) + 1
	p.Write(to, size) // an overrun is the better report, where a copy does both
	p.ForbidOverlap(to, size, from, size)
	p.StoreCString(to, text)
	return to
}

func stringH() guest.Library {
	return guest.Library{Header: "string.h", Functions: []guest.Function{
		guest.Func1("strlen", strlen),
		guest.Func2("strcpy", strcpy),
	}}
}
