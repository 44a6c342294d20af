package ir

import "slices"

// String returns the instruction's text, with the names and numbers that it was read with.
func (in *Instruction) String() string {
	var p printer
	p.instruction(in)
	return p.out.String()
}

func (p *printer) instruction(in *Instruction) {
	if in.typ != Void {
		p.value(in)
		p.write(" = ")
	}
	switch {
	case in.Has(MustTail):
		p.write("musttail ")
	case in.Has(Tail):
		p.write("tail ")
	case in.Has(noTail):
		p.write("notail ")
	}
	p.write(in.op.String())
	if (in.op == Load || in.op == Store) && in.details != nil {
		p.write(" atomic")
	}
	p.flags(in.flags)
	p.operation(in)
	if in.align != 0 {
		p.write(", align ")
		p.unsigned(in.align)
	}
	if in.op == Alloca && in.typ != Ptr {
		p.write(",")
		p.addressSpace(in.typ)
	}
	if in.location != nil {
		p.attachments(Attachments{{"dbg", in.location}}, ", ")
	}
	p.attachments(in.Attachments(), ", ")
}

// operands writes a list of values, each with its type.
func (p *printer) operands(opening string, values []Value, closing string) {
	p.list(opening, len(values), func(i int) { p.operand(values[i]) }, closing)
}

func (p *printer) typeAfter(text string, t *Type) {
	p.write(text)
	p.typ(t)
}

func (p *printer) valueAfter(text string, v Value) {
	p.write(text)
	p.value(v)
}

// operation writes what follows an instruction's opcode and flags.
func (p *printer) operation(in *Instruction) {
	switch op := in.op; {
	case op == ICmp || op == FCmp:
		p.words(in.predicate.String())
		fallthrough
	case op.IsBinary():
		p.operands(" ", in.operands[:1], "")
		p.valueAfter(", ", in.operands[1])
	case op.IsCast():
		p.operands(" ", in.operands, "")
		p.typeAfter(" to ", in.typ)
	case in.IsCall():
		p.call(in)
	case op.IsTerminator():
		p.terminator(in)
	case Alloca <= op && op <= AtomicRMW:
		p.memoryOperation(in)
	default:
		p.otherOperation(in)
	}
}

func (p *printer) memoryOperation(in *Instruction) {
	opening := " "
	switch in.op {
	case Alloca, GetElementPtr:
		p.typeAfter(" ", in.elemType)
		opening = ", "
	case Load:
		p.typeAfter(" ", in.typ)
		opening = ", "
	case AtomicRMW:
		p.words(in.details.operation)
	}
	if len(in.operands) > 0 {
		p.operands(opening, in.operands, "")
	}
	if in.details == nil {
		return
	}
	if in.details.syncScope != "" {
		p.write(" syncscope(", quote(in.details.syncScope), ")")
	}
	p.words(in.details.orderings...)
}

func (p *printer) otherOperation(in *Instruction) {
	switch in.op {
	case Phi:
		p.typeAfter(" ", in.typ)
		p.list("", len(in.operands)/2, func(i int) {
			if i == 0 {
				p.write(" ")
			}
			p.valueAfter("[ ", in.operands[2*i])
			p.valueAfter(", ", in.operands[2*i+1])
			p.write(" ]")
		}, "")
	case ExtractValue, InsertValue:
		p.operands(" ", in.operands, "")
		p.list(", ", len(in.details.indices), func(i int) { p.unsigned(in.details.indices[i]) }, "")
	case VAArg:
		p.operands(" ", in.operands, "")
		p.typeAfter(", ", in.typ)
	case LandingPad:
		p.landingPad(in)
	case CatchPad, CleanupPad:
		p.valueAfter(" within ", in.operands[0])
		p.operands(" [", in.operands[1:], "]")
	default:
		p.operands(" ", in.operands, "")
	}
}

func (p *printer) landingPad(in *Instruction) {
	p.typeAfter(" ", in.typ)
	if in.Has(Cleanup) {
		p.write(" cleanup")
	}
	for i, clause := range in.operands {
		keyword := " catch "
		if clause.Type().kind == ArrayKind {
			keyword = " filter "
		}
		p.operands(keyword, in.operands[i:i+1], "")
	}
}

func (p *printer) terminator(in *Instruction) {
	operands := in.operands
	switch in.op {
	case Unreachable:
	case Switch:
		p.operands(" ", operands[:2], " [\n")
		for i := 2; i < len(operands); i += 2 {
			p.operands("    ", operands[i:i+2], "\n")
		}
		p.write("  ]")
	case IndirectBr:
		p.operands(" ", operands[:1], "")
		p.operands(", [", operands[1:], "]")
	case CatchRet:
		p.valueAfter(" from ", operands[0])
		p.operands(" to ", operands[1:], "")
	case CatchSwitch, CleanupRet:
		p.funcletExit(in)
	default:
		if len(operands) == 0 {
			p.write(" void")
		} else {
			p.operands(" ", operands, "")
		}
	}
}

func (p *printer) funcletExit(in *Instruction) {
	end := len(in.operands)
	if in.Has(hasUnwindTarget) {
		end--
	}
	if in.op == CatchSwitch {
		p.valueAfter(" within ", in.operands[0])
		p.operands(" [", in.operands[1:end], "]")
	} else {
		p.valueAfter(" from ", in.operands[0])
	}
	p.operands(" unwind ", in.operands[end:], "")
	if !in.Has(hasUnwindTarget) {
		p.write("to caller")
	}
}

func (p *printer) call(in *Instruction) {
	call := in.details
	p.words(call.convention)
	p.attributes(call.attributes.Result)
	p.addressSpace(in.Callee().Type())
	if impliesItsType(in) {
		p.typeAfter(" ", in.typ)
	} else {
		p.typeAfter(" ", in.elemType)
	}
	p.valueAfter(" ", in.Callee())
	p.arguments(in)
	p.functionAttributes(call.attributes.Function)
	labels := p.bundles(call.bundles, in.operands[1+call.arguments:])
	switch in.op {
	case Invoke:
		p.operands(" to ", labels[:1], "")
		p.operands(" unwind ", labels[1:], "")
	case CallBr:
		p.operands(" to ", labels[:1], "")
		p.operands(" [", labels[1:], "]")
	}
}

// impliesItsType reports whether a call's function type follows from its result and arguments.
func impliesItsType(call *Instruction) bool {
	hasType := func(arg Value, param *Type) bool { return arg.Type() == param }
	return !call.elemType.variadic && slices.EqualFunc(call.Args(), call.elemType.members, hasType)
}

func (p *printer) arguments(call *Instruction) {
	args := call.Args()
	closing := ")"
	callerIsVariadic := call.block != nil && call.block.function.valueType.variadic
	if call.Has(MustTail) && callerIsVariadic {
		closing = ", ...)"
		if len(args) == 0 {
			closing = "...)"
		}
	}
	p.list("(", len(args), func(i int) {
		p.typ(args[i].Type())
		p.attributes(call.details.attributes.Param(i))
		p.valueAfter(" ", args[i])
	}, closing)
}

// bundles writes a call's operand bundles, and returns the operands that follow theirs.
func (p *printer) bundles(bundles []bundle, operands []Value) []Value {
	if len(bundles) > 0 {
		p.list(" [ ", len(bundles), func(i int) {
			p.operands(quote(bundles[i].tag)+"(", operands[:bundles[i].count], ")")
			operands = operands[bundles[i].count:]
		}, " ]")
	}
	return operands
}
