package ir

// String returns the type as it is written. A named struct prints as its name.
func (t *Type) String() string {
	var p printer
	p.typ(t)
	return p.out.String()
}

func (p *printer) typ(t *Type) {
	switch t.kind {
	case IntKind:
		p.write("i")
		p.unsigned(t.count)
	case PointerKind:
		p.write("ptr")
		p.addressSpace(t)
	case ArrayKind:
		p.sequenceType("[", t, "]")
	case VectorKind:
		if t.scalable {
			p.sequenceType("<vscale x ", t, ">")
		} else {
			p.sequenceType("<", t, ">")
		}
	case StructKind:
		p.structType(t)
	case FunctionKind:
		p.typ(t.elem)
		p.write(" ")
		p.parameterList(t, func(i int) { p.typ(t.members[i]) })
	default:
		p.write(t.name)
	}
}

func (p *printer) addressSpace(pointer *Type) {
	if pointer.count != 0 {
		p.printf(" addrspace(%d)", pointer.count)
	}
}

func (p *printer) sequenceType(opening string, t *Type, closing string) {
	p.write(opening)
	p.unsigned(t.count)
	p.write(" x ")
	p.typ(t.elem)
	p.write(closing)
}

func (p *printer) structType(t *Type) {
	if t.name == "" {
		p.structBody(t)
		return
	}
	p.name("%", t.name, t)
}

func (p *printer) structBody(t *Type) {
	if t.opaque {
		p.write("opaque")
		return
	}
	p.braced(t.packed, len(t.members), func(i int) { p.typ(t.members[i]) })
}

// braced writes the members of a struct type or of a struct constant.
func (p *printer) braced(packed bool, count int, member func(int)) {
	if packed {
		p.write("<")
		defer p.write(">")
	}
	if count == 0 {
		p.write("{}")
		return
	}
	p.list("{ ", count, member, " }")
}

func (p *printer) parameterList(function *Type, parameter func(int)) {
	closing := ")"
	switch {
	case function.variadic && len(function.members) > 0:
		closing = ", ...)"
	case function.variadic:
		closing = "...)"
	}
	p.list("(", len(function.members), parameter, closing)
}
