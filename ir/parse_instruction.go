package ir

import (
	"math"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/support/irlex"
)

// opcodesByInitial serves in place of a map, since nearly every word of a body is looked up.
var opcodesByInitial = func() (table [256][]Opcode) {
	for op := Ret; op < Aggregate; op++ {
		table[op.String()[0]] = append(table[op.String()[0]], op)
	}
	return table
}()

// opcodeNamed returns 0 for a word that is no opcode.
func opcodeNamed(word string) Opcode {
	if word != "" {
		for _, op := range opcodesByInitial[word[0]] {
			if opcodeNames[op] == word {
				return op
			}
		}
	}
	return 0
}

// startsInstruction reports whether a word is an opcode of any LLVM, or may stand before one.
func startsInstruction(word string) bool {
	switch word {
	case "tail", "musttail", "notail", "volatile", "malloc", "free", "unwind":
		return true
	}
	return opcodeNamed(word) != 0
}

func (p *parser) instruction() {
	in := p.bodySlabs.instructions.new()
	in.pos = p.pos()
	in.typ = Void
	var name irlex.Token
	if p.at(irlex.Local) {
		name = p.take()
		p.expect('=')
	}
	p.operands, p.attachments = p.operands[:0], p.attachments[:0]
	p.operation(in)
	for p.moreOperands(in) {
		p.trailingAlignment(in)
	}
	if !p.Token.StartsLine && !p.atStatement() && !p.at(irlex.End) {
		p.expected("the end of the instruction")
	}
	in.operands = p.bodySlabs.values.clone(p.operands)
	if n := len(p.attachments); n > 0 {
		ends := [2]*Node{p.attachments[0].Node, p.attachments[n-1].Node}
		in.attachments = p.attachmentLists.share(ends, p.attachments)
	}
	in = p.upgradeInstruction(in)
	if in == nil {
		return
	}
	switch named := name.Kind == irlex.Local; {
	case named && in.typ == Void:
		p.report(in.pos, "this %v gives no value, so it cannot be named %s", in.op, name.Text)
		p.excused["%"+name.Name()] = true
	case named:
		p.defineLocal(p.body, in, &name)
	case in.typ != Void:
		p.body.addUnnamed(in)
	}
	p.emit(in)
}

func (p *parser) addOperand(values ...Value) { p.operands = append(p.operands, values...) }

// typedOperands reads so many operands, each with its type.
func (p *parser) typedOperands(count int) {
	for i := range count {
		if i > 0 {
			p.expect(',')
		}
		p.addOperand(p.typedValue())
	}
}

// moreOperands reads a comma and reports whether an operand follows it. It reads any attachments on the way.
func (p *parser) moreOperands(in *Instruction) bool {
	for p.accept(',') {
		if !p.at(irlex.MetaName) || p.atLineEnd() {
			return true
		}
		if attachment := p.attachment(); attachment.Name == "dbg" {
			in.location = attachment.Node
		} else {
			p.attachments = append(p.attachments, attachment)
		}
	}
	return false
}

func (p *parser) trailingAlignment(in *Instruction) {
	if in.op != Load && in.op != Store && in.op != CmpXchg && in.op != AtomicRMW {
		p.expected("metadata, as " + in.op.String() + " takes no more operands")
	}
	p.noteTrailingClause(in)
	p.expectWord("align")
	in.align = p.alignment()
}

var prefixFlags = map[string]Flags{"tail": Tail, "musttail": MustTail, "notail": noTail, "volatile": Volatile}

// operation reads an instruction from its opcode to its last operand.
func (p *parser) operation(in *Instruction) {
	in.op = opcodeNamed(p.Token.Text)
	if in.op == 0 {
		if found := p.retiredOperation(in); found {
			return
		}
		p.prefixedOpcode(in)
	}
	p.Next()
	if (in.op == Load || in.op == Store) && p.acceptWord("atomic") {
		in.details = p.bodySlabs.details.new()
	}
	in.flags |= p.flags(in.op)
	switch op := in.op; {
	case op.IsBinary():
		in.typ = p.operandPair()
	case op.IsCast():
		p.cast(in)
	case op == Call || op == Invoke || op == CallBr:
		p.call(in)
	case op.IsTerminator():
		p.terminator(in)
	case Alloca <= op && op <= AtomicRMW:
		p.memoryOperation(in)
	default:
		p.otherOperation(in)
	}
}

// prefixedOpcode reads a word that stands before an opcode, as in "tail call", and stops at the opcode.
func (p *parser) prefixedOpcode(in *Instruction) {
	in.flags = prefixFlags[p.Token.Text]
	if in.flags == 0 {
		if next := p.Peek(); p.at(irlex.Word) && next.Kind == '=' {
			p.fail(p.pos(), "a local name begins with %%; write %%%s", p.Token.Text)
		}
		p.expected(anInstruction)
	}
	p.Next()
	in.op = opcodeNamed(p.Token.Text)
	switch {
	case in.flags == Volatile && in.op != Load && in.op != Store:
		p.expected("'load' or 'store'")
	case in.flags != Volatile && in.op != Call:
		p.expected("'call'")
	case in.flags == Volatile:
		p.noteRetired(3, in.pos, "volatile before load or store")
	}
}

var allowedFlags = [numOpcodes]Flags{
	Add: wrapFlags | fastMath, Sub: wrapFlags | fastMath, Mul: wrapFlags | fastMath, Shl: wrapFlags, Trunc: wrapFlags,
	UDiv: Exact, SDiv: Exact, LShr: Exact, AShr: Exact, Or: Disjoint, ZExt: NonNegative, UIToFP: NonNegative | fastMath,
	FAdd: fastMath, FSub: fastMath, FMul: fastMath, FDiv: fastMath, FRem: fastMath, FNeg: fastMath, FCmp: fastMath,
	FPTrunc: fastMath, FPExt: fastMath, SIToFP: fastMath, Phi: fastMath, Select: fastMath, Call: fastMath,
	ICmp: SameSign, GetElementPtr: inBounds | noUnsignedSignedWrap | NoUnsignedWrap, Alloca: inAlloca | swiftError,
	Load: Volatile, Store: Volatile, AtomicRMW: Volatile, CmpXchg: Volatile | weakExchange,
}

const wrapFlags = NoUnsignedWrap | NoSignedWrap

func (p *parser) flags(op Opcode) (flags Flags) {
	for allowedFlags[op] != 0 && p.at(irlex.Word) && !startsType(&p.Token) {
		i := slices.IndexFunc(flagWords, func(w flagWord) bool { return w.text == p.Token.Text })
		if i < 0 || flagWords[i].flags&^allowedFlags[op] != 0 {
			break
		}
		p.noteFlag(op, flagWords[i].flags, flags)
		flags |= flagWords[i].flags
		p.Next()
	}
	return flags
}

func (p *parser) predicate(op Opcode) Predicate {
	first, last := IntEQ, IntSLE
	if op == FCmp {
		first, last = FloatFalse, FloatTrue
	}
	names := predicateNames[first : last+1]
	i := slices.Index(names, p.Token.Text)
	if i < 0 {
		p.expected("a comparison (" + strings.Join(names, ", ") + ")")
	}
	p.Next()
	return first + Predicate(i)
}

// operandPair reads two operands that share one written type, which it returns.
func (p *parser) operandPair() *Type {
	t := p.typ()
	p.addOperand(p.value(t))
	p.expect(',')
	p.addOperand(p.value(t))
	return t
}

func (p *parser) cast(in *Instruction) {
	from := p.writtenType()
	p.addOperand(p.value(from.Type))
	p.expectWord("to")
	to := p.writtenType()
	in.op = castOperation(in.op, from, to)
	in.typ = to.Type
}

func (p *parser) otherOperation(in *Instruction) {
	switch in.op {
	case ICmp, FCmp:
		in.predicate = p.predicate(in.op)
		in.typ = withLanesOf(p.operandPair(), I1)
	case Phi:
		p.phi(in)
	case ExtractValue, InsertValue:
		p.memberAccess(in)
	case VAArg:
		p.typedOperands(1)
		p.expect(',')
		in.typ = p.typ()
	case LandingPad:
		p.landingPad(in)
	case CatchPad, CleanupPad:
		p.parentPad(in)
		p.expect('[')
		p.list(']', func() { p.typedOperands(1) })
	default:
		p.typedOperands(typedOperandCount(in.op))
		in.typ = resultType(p, in.pos, in.op, p.operands)
	}
}

// resultType returns the type of an operation whose operands decide it.
func resultType[V Value](p *parser, pos Pos, op Opcode, operands []V) *Type {
	vector := func(index int) *Type {
		t := operands[index].Type()
		if t.kind != VectorKind {
			p.fail(pos, "operand %d of %v must be a vector, but is %v", index+1, op, t)
		}
		return t
	}
	switch op {
	case ICmp, FCmp:
		return withLanesOf(operands[0].Type(), I1)
	case Select:
		return operands[1].Type()
	case ExtractElement:
		return vector(0).elem
	case ShuffleVector:
		return withLanesOf(vector(2), vector(0).elem)
	}
	return operands[0].Type()
}

func (p *parser) phi(in *Instruction) {
	in.typ = p.typ()
	for more := p.at('['); more; more = p.moreOperands(in) {
		p.expect('[')
		p.addOperand(p.value(in.typ))
		p.expect(',')
		p.addOperand(p.blockName())
		p.expect(']')
	}
}

func (p *parser) memberAccess(in *Instruction) {
	p.typedOperands(1)
	in.typ = p.operands[0].Type()
	if in.op == InsertValue {
		p.expect(',')
		p.typedOperands(1)
	}
	member, indices := p.memberPath(in.typ, func() bool { return p.moreOperands(in) })
	in.details = p.bodySlabs.details.new()
	in.details.indices = indices
	if in.op == ExtractValue {
		in.typ = member
	}
}

// memberPath reads the indices of an extractvalue or insertvalue, and finds the type to which they lead.
func (p *parser) memberPath(t *Type, more func() bool) (member *Type, indices []uint64) {
	p.expect(',')
	for {
		pos := p.pos()
		index := p.unsigned("an index", 0, math.MaxUint32)
		switch {
		case t.opaque:
			p.reportMistyped(pos, t, "%v is opaque, so it has no member %d", t, index)
			panic(abandonStatement{})
		case !t.IsAggregate():
			p.fail(pos, "%v is not a struct or an array, so it has no member %d", t, index)
		case index >= t.Len():
			p.fail(pos, "%v has no member %d; it has %d, counted from 0", t, index, t.Len())
		}
		t = t.Member(index)
		indices = append(indices, index)
		if !more() {
			return t, indices
		}
	}
}
