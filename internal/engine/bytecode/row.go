package bytecode

// A row of the table [ops] describes one operation.
type row struct {
	name string
	regs regs
	// listed has the letters of the fields that hold numbers and that a listing shows.
	listed     string
	hidesZeros bool // a listing leaves out those that are 0
	is         traits
	bytes      uint8 // the size of a load or a store; 0 if that is in field X
}

// regs says what an operation does with each of the fields A to E.
type regs [5]operand

// The indexes in [regs] that have a rule of their own.
const (
	fieldA = 0 // is the only field that an operation may write
	fieldB = 1 // is what a return gives back
	fieldD = 3 // may hold a number instead
	fieldE = 4 // holds the distance of a jump, or a tag
)

// An operand is a field that names a register, or the first of a run of registers.
type operand struct {
	role  Role
	tags  tagFlow
	width width // nil for a single register
}

// The operands of a single register, and the field that names none.
var (
	none   = operand{role: Unused}
	def    = operand{role: Def}
	use    = operand{role: Use}
	update = operand{role: Update, tags: carried}

	carry   = operand{role: Use, tags: carried}
	consume = operand{role: Use, tags: consumed}
	produce = operand{role: Def, tags: produced}
)

// of makes the operand a run of registers.
func (o operand) of(w width) operand {
	o.width = w
	return o
}

// words returns how many registers the operand covers in an instruction.
func (o *operand) words(in *Instr) uint64 {
	if o.width == nil {
		return 1
	}
	return o.width(in)
}

// A Role is what an operation does with one of the fields A to E.
type Role uint8

// The roles.
const (
	Unused Role = iota // the field names no register
	Def                // written
	Use                // read
	Update             // partly written, so the old value is still needed
)

// traits say what an operation does, apart from reading and writing its operands.
// Each row is either pure, or has one of the [effects].
type traits uint16

const (
	pure         traits = 1 << iota // it does nothing but compute its result from its operands
	copies                          // the result is operand B
	setsConstant                    // each register of the result is X

	faults    // it may end the run with a report; so may all of [mayFault]
	usesState // it reads or changes the machine's state beyond the registers: memory, the frame stack, the debugger
	loads     // see [Access]
	stores    // see [Access]
	indexed   // the address of the load or store has an index
	allocates // it puts a new object on the frame stack

	jumps    // it may move by E
	switches // it takes one of the Y+1 jumps that follow it
	stops    // it never goes on to the next instruction

	// A call may run any code, and so the collector. Beyond its operands it uses the
	// window at Y, as much of it as signature K needs: see [windowWords].
	calls
	namesSymbol          // X is an index among the program's symbols: a callee, or a thread-local variable
	namesLibraryFunction // X is the callee's number in the library

	mayFault  = faults | loads | stores | allocates | calls
	endsBlock = jumps | switches | stops
	effects   = mayFault | endsBlock | usesState
)

func (op Op) has(some traits) bool { return ops[op].is&some != 0 }

func (op Op) String() string { return ops[op].name }

// IsPure reports whether the instruction can be removed if its result is not used.
func (op Op) IsPure() bool { return op.has(pure) }

// Copies reports whether the result is operand B, unchanged.
func (op Op) Copies() bool { return op.has(copies) }

// SetsConstant reports whether each register of the result is set to X.
func (op Op) SetsConstant() bool { return op.has(setsConstant) }

// MayFault reports whether the instruction may end the run with a report.
func (op Op) MayFault() bool { return op.has(mayFault) }

// Allocates reports whether the instruction puts a new object on the frame stack.
func (op Op) Allocates() bool { return op.has(allocates) }

// Jumps reports whether field E is a distance.
func (op Op) Jumps() bool { return op.has(jumps) }

// Switches reports whether the instruction takes one of the Y+1 jumps that follow it.
func (op Op) Switches() bool { return op.has(switches) }

// Stops reports whether the next instruction is never run after this one.
func (op Op) Stops() bool { return op.has(stops) }

// EndsBlock reports whether the instruction must be the last of its basic block. So must a call that has a handler.
func (op Op) EndsBlock() bool { return op.has(endsBlock) }

// Calls reports whether the instruction is a call. Only during a call can the collector run.
func (op Op) Calls() bool { return op.has(calls) }

// Result returns the role of field A, the only one that an instruction can write.
func (op Op) Result() Role { return ops[op].regs[fieldA].role }

// IsWide reports whether an operand may be a run of registers.
func (op Op) IsWide() bool { return isWide[op] }

// isWide is worked out once, since the passes ask it of every operand.
var isWide = func() (isWide [NumOps]bool) {
	for op := range ops {
		for _, operand := range ops[op].regs {
			isWide[op] = isWide[op] || operand.width != nil
		}
	}
	return isWide
}()

// Operands visits the fields that name registers, from E to A, so what is read comes before what is written.
func (in *Instr) Operands(visit func(*Reg, Role)) {
	fields := [...]*Reg{&in.A, &in.B, &in.C, &in.D, &in.E}
	for i := len(fields) - 1; i >= 0; i-- {
		if role := ops[in.Op].regs[i].role; role != Unused {
			visit(fields[i], role)
		}
	}
}

// Extents visits the registers of each operand, in the order of [Instr.Operands].
func (in *Instr) Extents(visit func(first Reg, words uint64, role Role)) {
	fields := [...]Reg{in.A, in.B, in.C, in.D, in.E}
	for i := len(fields) - 1; i >= 0; i-- {
		if operand := &ops[in.Op].regs[i]; operand.role != Unused {
			visit(fields[i], operand.words(in), operand.role)
		}
	}
}

// ReturnedWords returns how many registers a Return or a ReturnWords gives back.
func (in *Instr) ReturnedWords() Reg { return Reg(ops[in.Op].regs[fieldB].words(in)) }

// ResultWords returns how many registers field A covers.
func (in *Instr) ResultWords() Reg { return Reg(ops[in.Op].regs[fieldA].words(in)) }
