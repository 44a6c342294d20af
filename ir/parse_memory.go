package ir

import (
	"slices"
	"strings"
)

var (
	atomicOrderings  = []string{"unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst"}
	atomicOperations = []string{
		"xchg", "add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin",
		"fadd", "fsub", "fmax", "fmin", "fmaximum", "fminimum", "fmaximumnum", "fminimumnum",
		"uinc_wrap", "udec_wrap", "usub_cond", "usub_sat",
	}
)

func (p *parser) memoryOperation(in *Instruction) {
	switch in.op {
	case Alloca:
		p.allocation(in)
	case Load:
		var pointer *Type
		in.typ, pointer = p.accessTypes(Load)
		p.addOperand(p.value(pointer))
	case Store:
		p.typedOperands(2)
	case GetElementPtr:
		p.getElementPtr(in)
	default:
		p.atomicOperation(in)
	}
	if in.details != nil {
		p.orderings(in)
	}
}

func (p *parser) allocation(in *Instruction) {
	in.typ = Ptr
	in.elemType = p.typ()
	for p.moreOperands(in) {
		p.noteTrailingClause(in)
		switch {
		case p.acceptWord("align"):
			in.align = p.alignment()
		case p.Token.Text == "addrspace":
			in.typ = p.addressSpace()
		case len(p.operands) == 0:
			p.typedOperands(1)
		default:
			p.expected("'align'")
		}
	}
}

// accessTypes reads the types that begin a load or getelementptr. Before LLVM 3.7 there was only the pointer's.
func (p *parser) accessTypes(op Opcode) (accessed, pointer *Type) {
	first := p.writtenType()
	if p.accept(',') {
		p.era.isAtLeast37 = true
		p.noteIntroduced(3.7, p.pos(), "a load or getelementptr that names its type")
		return first.Type, p.typ()
	}
	if first.pointee == nil {
		p.expected("',' and the pointer's type, as in '" + op.String() + " i32, ptr %p'")
	}
	p.era.hasUntypedAccess = true
	p.noteRetired(3.6, p.pos(), "a load or getelementptr that does not name its type")
	return first.pointee, first.Type
}

func (p *parser) getElementPtr(in *Instruction) {
	var pointer *Type
	in.elemType, pointer = p.accessTypes(GetElementPtr)
	p.addOperand(p.value(pointer))
	for p.moreOperands(in) {
		p.addOperand(foldIntegers(p.typedValue()))
	}
	in.typ = addressType(p.operands)
}

// addressType returns the type of a getelementptr, which is a vector if any operand is.
func addressType[V Value](operands []V) *Type {
	pointer := operands[0].Type()
	for _, operand := range operands {
		if operand.Type().kind == VectorKind && pointer.kind == PointerKind {
			return withLanesOf(operand.Type(), pointer)
		}
	}
	return pointer
}

func (p *parser) atomicOperation(in *Instruction) {
	in.details = p.bodySlabs.details.new()
	switch in.op {
	case CmpXchg:
		p.typedOperands(3)
		in.typ = StructType(false, p.operands[1].Type(), I1)
	case AtomicRMW:
		in.details.operation = p.oneOf("an atomic operation", atomicOperations)
		p.typedOperands(2)
		in.typ = p.operands[1].Type()
	}
}

func (p *parser) orderings(in *Instruction) {
	switch {
	case p.acceptWord("singlethread"):
		in.details.syncScope = "singlethread"
		p.noteRetired(4, in.pos, "singlethread outside a syncscope")
	case p.acceptWord("syncscope"):
		p.expect('(')
		in.details.syncScope = p.quoted()
		p.expect(')')
	}
	in.details.orderings = []string{p.oneOf("a memory ordering", atomicOrderings)}
	if in.op == CmpXchg && slices.Contains(atomicOrderings, p.Token.Text) {
		in.details.orderings = append(in.details.orderings, p.take().Text)
	}
}

func (p *parser) oneOf(what string, words []string) string {
	if !slices.Contains(words, p.Token.Text) {
		p.expected(what + " (" + strings.Join(words, ", ") + ")")
	}
	return p.take().Text
}
