package bytecode

// Arithmetic that LLVM leaves undefined gives poison: x86-64's value, with all its bits undefined.
// The common operations check for that themselves, and a Poison instruction serves the rest.

// Checked in the field K of an AddTagged, a SubTagged or a Distance makes signed overflow give poison.
// In that of an F64ToInt it does so for a number that is out of range.
const Checked = 1

// AnyCount in the field D of a shift lets every count through. Otherwise D is the greatest that gives no poison.
const AnyCount = ^Reg(0)

// Negated in the field K of an AddImmSigned says that it stands for a subtraction.
const Negated = 1

// CheckingOverflow returns the form of a sum, a difference or a product in which signed overflow gives poison.
func (in Instr) CheckingOverflow() Instr {
	switch in.Op {
	case Add:
		in.Op, in.K = AddSigned, 0
	case Sub:
		in.Op, in.K = SubSigned, 0
	case Mul:
		in.Op, in.X = MulSigned, 1<<((63-in.N)/2)-1
	default:
		in.K = Checked
	}
	return in
}

// Unchecked returns the instruction that computes the same bits, and never poison.
func (in Instr) Unchecked() Instr {
	switch in.Op {
	case AddSigned:
		in.Op = Add
	case AddImmSigned:
		in.Op = AddImm
	case SubSigned:
		in.Op = Sub
	case MulSigned:
		in.Op = Mul
	case AddTagged, SubTagged, Distance, F64ToInt:
		in.K = 0
	case Shl, LShr, AShr:
		in.D = AnyCount
	case Poison:
		in.C = Zero
	}
	return in
}

// The field N of an Undefine says why its result is undefined.
const (
	// OfVariable means that it replaces the memory of an alloca of E bytes, from byte D on.
	OfVariable = iota
	OfUndef
	OfPoison
)
