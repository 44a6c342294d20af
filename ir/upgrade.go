package ir

import (
	"slices"
	"strconv"
	"strings"
)

// An era holds the evidence of which LLVM wrote the text. It settles the few forms that old and new releases read
// differently.
type era struct {
	isAtLeast37      bool // the text has syntax from LLVM 3.7 or later
	hasUntypedAccess bool // it has a load or getelementptr that does not name its type, as before 3.7
	hasUnwind        bool // it has the unwind instruction, as before 3.0
	hasRetiredForm   bool // it has any syntax that current LLVM does not read

	libraryCalls []*forward // to the functions that stand in for retired instructions
}

// floatOperation turns add, sub and mul into their floating-point forms, which they once included.
// In newer text they are left for the verifier to refuse.
func (e *era) floatOperation(op Opcode, t *Type) Opcode {
	if !e.isAtLeast37 && Add <= op && op <= Mul && t.Scalar().kind == FloatKind {
		return FAdd + op - Add
	}
	return op
}

// namesCallee decides what a pointer to a function means as the type of a call, as in
//
//	call i32 (i8*)* @f(i8* %p)
//
// It reports true if that is the callee's own type, as before LLVM 3.7, and false if the call returns such a pointer.
func (e *era) namesCallee(written writtenType, callee Value, arguments []*Type) bool {
	t := written.pointee
	if t == nil || t.kind != FunctionKind || written.kind != PointerKind {
		return false
	}
	if f, ok := callee.(*Function); ok && (f.valueType == t || f.valueType.elem == written.Type) {
		return f.valueType == t
	}
	if e.isAtLeast37 || e.hasUntypedAccess {
		return !e.isAtLeast37
	}
	if t.variadic {
		arguments = arguments[:min(len(arguments), len(t.members))]
	}
	return slices.Equal(t.members, arguments)
}

// castOperation returns the opcode that a cast has in the model. Byte types are read as integers, so a bitcast between
// bytes and a pointer is an inttoptr or a ptrtoint.
func castOperation(op Opcode, from, to writtenType) Opcode {
	switch {
	case op == BitCast && from.isBytes && to.Scalar().kind == PointerKind:
		return IntToPtr
	case op == BitCast && to.isBytes && from.Scalar().kind == PointerKind:
		return PtrToInt
	case op == BitCast && from.pointee != nil && to.pointee != nil && from.Scalar() != to.Scalar():
		return AddrSpaceCast // which was written as a bitcast before LLVM 3.4
	}
	return op
}

// upgradeAttributes gives byval and its like the type that a typed pointer implied.
func upgradeAttributes(list Attributes, t writtenType) Attributes {
	lacksType := func(a Attribute) bool { return a.Type == nil && !a.Quoted && takesType(a.Name) }
	if t.pointee == nil || !slices.ContainsFunc(list, lacksType) {
		return list
	}
	list = slices.Clone(list) // since it is shared
	for i, a := range list {
		if lacksType(a) {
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

// retiredOperation reads the instruction malloc, free or unwind as a call or a resume. It reports whether one was next.
func (p *parser) retiredOperation(in *Instruction) bool {
	switch {
	case p.acceptWord("malloc"):
		p.allocation(in)
		p.callLibrary(in, Ptr, "malloc", p.emitAllocationSize(in))
	case p.acceptWord("free"):
		p.callLibrary(in, Void, "free", p.typedValue())
	case p.acceptWord("unwind"):
		p.era.hasUnwind = true
		in.op = Resume
		p.addOperand(NewZero(exceptionType()))
	default:
		return false
	}
	p.noteRetired(2.9, in.pos, "the instructions malloc, free and unwind")
	return true
}

// emitAllocationSize computes the size in bytes of the malloc just read, as: ptrtoint (getelementptr T, null, count).
func (p *parser) emitAllocationSize(malloc *Instruction) Value {
	var count Value = NewInt(I32, 1)
	if len(p.operands) > 0 {
		count = p.operands[0]
	}
	end := &Instruction{op: GetElementPtr, typ: Ptr, elemType: malloc.elemType}
	end.pos = malloc.pos
	end.operands = []Value{NewZero(Ptr), count}
	size := &Instruction{op: PtrToInt, typ: I64}
	size.pos = malloc.pos
	size.operands = []Value{p.emitHelper(end)}
	return p.emitHelper(size)
}

// callLibrary makes the instruction being read a call of a library function with one argument.
func (p *parser) callLibrary(in *Instruction, result *Type, name string, argument Value) {
	in.op = Call
	in.typ = result
	in.align = 0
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
	if !p.era.hasUnwind || len(p.errors) > 0 {
		return
	}
	for _, global := range p.module.globals {
		f, ok := global.(*Function)
		if !ok {
			continue
		}
		unwinds := addLandingPads(f)
		if unwinds && f.operands[personalityOperand] == nil {
			signature := FunctionType(I32, nil, true)
			f.operands[personalityOperand] = p.libraryFunction("__gxx_personality_v0", signature, f.pos)
		}
	}
}

// addLandingPads gives a landingpad to each block that an invoke unwinds to and that lacks one.
// It reports whether the function has an invoke or a resume.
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
			pad.name = "unwind pad " + strconv.Itoa(i)
			pad.pos = target.pos
			target.instructions = slices.Insert(target.instructions, first, pad)
		}
	}
	return unwinds
}

// upgradeInstruction returns what stands for the instruction just read: itself, another that gives its value, or nil
// if it became a debug record.
func (p *parser) upgradeInstruction(in *Instruction) *Instruction {
	switch {
	case in.op == CmpXchg && len(in.details.orderings) == 1:
		return p.upgradeExchange(in)
	case in.op == Call:
		if becameRecord := p.upgradeDebugCall(in); becameRecord {
			return nil
		}
	}
	return in
}

// upgradeExchange handles the cmpxchg of before LLVM 3.5, which had one ordering and gave only the old value.
func (p *parser) upgradeExchange(in *Instruction) *Instruction {
	p.noteRetired(3.4, in.pos, "a cmpxchg without a failure ordering")
	onFailure := in.details.orderings[0]
	switch onFailure {
	case "release":
		onFailure = "monotonic"
	case "acq_rel":
		onFailure = "acquire"
	}
	in.details.orderings = append(in.details.orderings, onFailure)
	old := &Instruction{op: ExtractValue, typ: in.typ.members[0], location: in.location}
	old.pos = in.pos
	old.operands = []Value{p.emitHelper(in)}
	old.details = &details{indices: []uint64{0}}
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
		if tuple, ok := args[0].(*Node); ok && !tuple.isNumbered() && len(tuple.Fields()) == 1 {
			args[0] = tuple.Fields()[0].Value
		}
		empty := p.slabs.nodes.new()
		p.newContents(empty, Pos{}).kind = "DIExpression"
		args = append(args, empty)
	}
	p.addRecord(in.pos, kind, append(args, in.location))
	return true
}
