package bytecode

// Beside each register lie the tags of the pointers that it holds (see package memory). Every operation that writes
// a register writes its tags too: its row says from where, and they are none unless it says so.
//
// Copies, loads, stores and address arithmetic keep tags. Integer arithmetic has a tagged form for what may be a
// pointer in disguise, whose result keeps the tag for as long as it stays much the same address:
//
//	p + n, p - n    if n is the far smaller of the two, leaving aside the bits above an address's
//	p & m           if m spares the bits of X: it clears only flags, a type above the address, or an offset in a page
//	p | m           if m has none of the bits of X
//	p << n, p >> n  for a constant n of under [MaxTaggedShift], as when a type is shifted out
//
// The tag of a ^ b is the XOR of their tags, so a disguise or the link of an XOR list can be undone. One of them may
// have lost its tag on the way. So unless one only flips flags, a result that is an address must suit its tag.
//
// A wrong tag would be a false alarm, and a lost one only a weaker check. So all else loses it.

// MaxTaggedShift is enough to shift out the bits above an address, and too little to keep only its high part.
const MaxTaggedShift = 20

// A tagFlow is what an operation does with the tags of one operand.
type tagFlow uint8

const (
	ignored  tagFlow = iota // of a result: it has only those that are carried to it
	carried                 // they may pass to the result
	consumed                // they are checked, stored or handed on
	produced                // the result has tags from memory or from elsewhere
)

// plainForms pairs each tagged operation with the one that computes the same bits, and no tag.
var plainForms = map[Op]Op{
	AddTagged: Add, SubTagged: Sub, Distance: Sub,
	AndTagged: And, OrTagged: Or, XorTagged: Xor,
	AndImmTagged: AndImm, OrImmTagged: OrImm, XorImmTagged: XorImm,
	ShlImmTagged: ShlImm, LShrImmTagged: LShrImm, AShrImmTagged: AShrImm,
}

// PlainForm returns the operation that computes the same bits as a tagged one, or false for any other operation.
func (op Op) PlainForm() (Op, bool) {
	if op < AddTagged || op > AShrImmTagged {
		return op, false
	}
	return plainForms[op], true
}

// TestsEquality reports whether the operation reads the tags of B and C if they are equal, which matters for pointers.
func (op Op) TestsEquality() bool {
	return op == Equal || op == NotEqual || op == JumpEqual || op == JumpNotEqual
}

// ProducesTags reports whether the result may have tags that no operand gave it.
func (in *Instr) ProducesTags() bool {
	return ops[in.Op].regs[fieldA].tags == produced || in.Op == Const && in.Y != 0 || in.Op == AddScaled && in.E != 0
}

// TagUses visits the operands whose tags are read. Those that are carried matter only if the result's do.
func (in *Instr) TagUses(visit func(reg Reg, isCarried bool)) {
	for i, reg := range [...]Reg{in.A, in.B, in.C, in.D, in.E} {
		if flow := ops[in.Op].regs[i].tags; flow == carried || flow == consumed {
			visit(reg, flow == carried)
		}
	}
}

// Spares reports whether a mask, as the other operand of a tagged And, Or or Xor, lets a pointer keep its tag.
func (in *Instr) Spares(mask uint64) bool {
	if in.Op == AndTagged {
		mask = ^mask
	}
	return mask&in.X == 0
}

// KeepsEither in the field N of an Equal or a NotEqual says that the program will take one pointer for the other.
const KeepsEither = 1

// IgnoreTags in a load's field N says that nothing will read the tags of its result.
const IgnoreTags = 1

// OfPointers in the field K of a load or a store says that it is likely to carry tags.
const OfPointers = 1

// Extract returns the instruction that takes some bytes out of a register, with the tag if they fill a cell of its
// shadow. Its result is still to be set.
func Extract(from Reg, offset, size uint64) Instr {
	in := Instr{Op: LShrImm, B: from, X: 8 * offset, Y: Mask(8 * int(size))}
	if offset%4 == 0 && size >= 4 {
		in.Op = LShrImmTagged
	}
	return in
}

// Deposit returns the instruction that replaces some bytes of a register, and the cells of its shadow that they start.
func Deposit(into, value Reg, offset, size uint64) Instr {
	in := Instr{Op: Insert, A: into, B: into, C: value, N: uint8(8 * offset), X: Mask(8*int(size)) << (8 * offset)}
	if offset%4 == 0 {
		in.Y = Mask(32*int((size+3)/4)) << (8 * offset)
	}
	return in
}
