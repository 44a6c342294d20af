package ir

import (
	"slices"
	"strconv"
	"strings"
)

// An era is what the text has shown of its age. It settles the few forms that old and new LLVM read differently.
type era struct {
	modern  bool // something from LLVM 3.7 or later
	ancient bool // a load or getelementptr that does not name its type
	unwinds bool // the unwind instruction

	libraryCalls []*forward // to the functions that stand in for retired instructions
}

// floatOperation turns add, sub and mul into their floating-point forms, which they once included.
// In newer text they are left for the verifier to refuse.
func (e *era) floatOperation(op Opcode, t *Type) Opcode {
	if !e.modern && Add <= op && op <= Mul && t.Scalar().kind == FloatKind {
		return FAdd + op - Add
	}
	return op
}

// namesCallee reports whether a pointer to a function, written before a callee, is the callee's
// own type, as it was before LLVM 3.7. The alternative is that the call returns such a pointer.
func (e *era) namesCallee(written writtenType, callee Value, arguments []*Type) bool {
	t := written.pointee
	if t == nil || t.kind != FunctionKind || written.kind != PointerKind {
		return false
	}
	if f, ok := callee.(*Function); ok && (f.valueType == t || f.valueType.elem == written.Type) {
		return f.valueType == t
	}
	if e.modern || e.ancient {
		return !e.modern
	}
	if t.variadic {
		arguments = arguments[:min(len(arguments), len(t.members))]
	}
	return slices.Equal(t.members, arguments)
}

// castOperation gives a bitcast between bytes and a pointer its meaning, since bytes are read as integers.
func castOperation(op Opcode, from, to writtenType) Opcode {
	switch {
	case op == BitCast && from.isBytes && to.Scalar().kind == PointerKind:
		return IntToPtr
	case op == BitCast && to.isBytes && from.Scalar().kind == PointerKind:
		return PtrToInt
	case op == BitCast && from.pointee != nil && to.pointee != nil && from.Scalar() != to.Scalar():
		return AddrSpaceCast // one with bitcast before LLVM 3.4
	}
	return op
}

// upgradeAttributes gives byval and its like the type that a typed pointer implied.
func upgradeAttributes(list Attributes, t writtenType) Attributes {
	for i, a := range list {
		if a.Type == nil && !a.Quoted && takesType(a.Name) {
			list[i].Type = t.pointee
		}
	}
	return list
}

func upgradeNodeKind(kind string) string {
	if kind == "MDLocation" { // its name in LLVM 3.6
		return "DILocation"
	}
	return kind
}

// retiredOperation reads malloc, free or unwind, if one comes next, as what has taken its place.
func (p *parser) retiredOperation(in *Instruction) bool {
	switch {
	case p.acceptWord("malloc"):
		p.allocation(in)
		size := &Instruction{op: GetElementPtr, typ: Ptr, elemType: in.elemType}
		size.pos, size.operands = in.pos, []Value{NewZero(Ptr), NewInt(I32, 1)}
		copy(size.operands[1:], p.operands)
		bytes := &Instruction{op: PtrToInt, typ: I64}
		bytes.pos, bytes.operands = in.pos, []Value{p.emitHelper(size)}
		p.callLibrary(in, Ptr, "malloc", p.emitHelper(bytes))
	case p.acceptWord("free"):
		p.callLibrary(in, Void, "free", p.typedValue())
	case p.acceptWord("unwind"):
		p.era.unwinds = true
		in.op = Resume
		p.addOperand(NewZero(exceptionType()))
	default:
		return false
	}
	p.retired(2.9, in.pos, "the instructions malloc, free and unwind")
	return true
}

func (p *parser) callLibrary(in *Instruction, result *Type, name string, argument Value) {
	in.op, in.typ, in.align = Call, result, 0
	in.elemType = FunctionType(result, []*Type{argument.Type()}, false)
	in.details = &details{arguments: 1}
	p.operands = append(p.operands[:0], p.libraryFunction(name, in.elemType, in.pos), argument)
}

// libraryFunction refers to a function that will be declared if the text does not do so.
func (p *parser) libraryFunction(name string, t *Type, pos Pos) *forward {
	use := &forward{typed: typed{Ptr}, name: name, pos: pos, calledAs: t}
	p.forwards = append(p.forwards, use)
	p.era.libraryCalls = append(p.era.libraryCalls, use)
	return use
}

func exceptionType() *Type { return StructType(false, Ptr, I32) }

// upgradeUnwinding adds the landing pads and personalities that code from the days of unwind lacks.
func (p *parser) upgradeUnwinding() {
	if !p.era.unwinds || len(p.errors) > 0 {
		return
	}
	for _, global := range p.module.globals {
		if f, ok := global.(*Function); ok && addLandingPads(f) && f.operands[personalityOperand] == nil {
			f.operands[personalityOperand] = p.libraryFunction("__gxx_personality_v0", FunctionType(I32, nil, true), f.pos)
		}
	}
}

// addLandingPads reports whether the function has anything to do with unwinding.
func addLandingPads(f *Function) (unwinds bool) {
	for i, block := range f.blocks {
		last := block.Terminator()
		if last == nil || last.op != Invoke && last.op != Resume {
			continue
		}
		unwinds = true
		if last.op == Resume {
			continue
		}
		target, ok := resolveValue(last.operands[len(last.operands)-1]).(*Block)
		if !ok {
			continue
		}
		first := slices.IndexFunc(target.instructions, func(in *Instruction) bool { return in.op != Phi })
		if first >= 0 && target.instructions[first].op != LandingPad {
			pad := &Instruction{op: LandingPad, typ: exceptionType(), flags: Cleanup, block: target}
			pad.name, pad.pos = "unwind pad "+strconv.Itoa(i), target.pos
			target.instructions = slices.Insert(target.instructions, first, pad)
		}
	}
	return unwinds
}

// upgradeInstruction returns the instruction that gives the value of one just read, or nil if it became a record.
func (p *parser) upgradeInstruction(in *Instruction) *Instruction {
	switch {
	case in.op == CmpXchg && len(in.details.orderings) == 1:
		return p.upgradeExchange(in)
	case in.op == Call && p.upgradeDebugCall(in):
		return nil
	}
	return in
}

// upgradeExchange handles the cmpxchg of before LLVM 3.5, which had one ordering and gave only the old value.
func (p *parser) upgradeExchange(in *Instruction) *Instruction {
	p.retired(3.4, in.pos, "a cmpxchg without a failure ordering")
	onFailure := in.details.orderings[0]
	switch onFailure {
	case "release":
		onFailure = "monotonic"
	case "acq_rel":
		onFailure = "acquire"
	}
	in.details.orderings = append(in.details.orderings, onFailure)
	old := &Instruction{op: ExtractValue, typ: in.typ.members[0], details: &details{indices: []uint64{0}}, location: in.location}
	old.pos, old.operands = in.pos, []Value{p.emitHelper(in)}
	return old
}

// debugRecordKind returns the kind of record that replaces calls of a function, or "".
func debugRecordKind(function string) string {
	switch kind, ok := strings.CutPrefix(function, "llvm.dbg."); {
	case ok && kind == "addr":
		return "declare"
	case ok && (kind == "declare" || kind == "value" || kind == "assign" || kind == "label"):
		return kind
	}
	return ""
}

// upgradeDebugCall turns a call of a debug intrinsic into a record, and reports whether it was one.
func (p *parser) upgradeDebugCall(in *Instruction) bool {
	var kind string
	switch callee := in.Callee().(type) {
	case *Function:
		kind = debugRecordKind(callee.name)
	case *forward:
		kind = debugRecordKind(callee.name)
	}
	if kind == "" || in.typ != Void {
		return false
	}
	var args []Metadata
	for _, argument := range in.Args() {
		if operand, ok := argument.(MetadataOperand); ok { // which leaves out the offset that dbg.value once had
			args = append(args, operand.Metadata)
		}
	}
	if len(args) == 2 && kind != "label" { // before LLVM 3.6 a value came in a tuple, and had no expression
		if tuple, ok := args[0].(*Node); ok && !tuple.numbered && len(tuple.fields) == 1 {
			args[0] = tuple.fields[0].Value
		}
		args = append(args, &Node{kind: "DIExpression"})
	}
	p.addRecord(in.pos, kind, append(args, in.location))
	return true
}
