package bytecode

// A Role is what an operation does with one of the fields A to E.
type Role uint8

// The roles.
const (
	Unused Role = iota // the field names no register
	Def                // written
	Use                // read
	Update             // partly written
)

type roles [5]Role

type traits uint8

const (
	pure  traits = 1 << iota // has no effect but its result
	jumps                    // may move by E
	stops                    // never goes on to the next instruction
	wide                     // a field may name the first of several registers
	calls                    // may run any code, and so the collector
)

type opInfo struct {
	name       string
	roles      roles
	immediates string // the other fields that a listing shows
	traits     traits
}

func (op Op) String() string { return ops[op].name }

// IsPure reports whether the instruction can go if its result is not used.
func (op Op) IsPure() bool { return ops[op].traits&pure != 0 }

// Jumps reports whether field E is a distance.
func (op Op) Jumps() bool { return ops[op].traits&jumps != 0 }

// Stops reports whether the next instruction is never run after this one.
func (op Op) Stops() bool { return ops[op].traits&stops != 0 }

// IsWide reports whether an operand may be a run of registers.
func (op Op) IsWide() bool { return ops[op].traits&wide != 0 }

// Calls reports whether the instruction is a call.
func (op Op) Calls() bool { return ops[op].traits&calls != 0 }

// Result returns the role of field A, the only one that an instruction can write.
func (op Op) Result() Role { return ops[op].roles[0] }

// Operands visits the fields that name registers, field A last.
func (in *Instr) Operands(visit func(*Reg, Role)) {
	fields := [...]*Reg{&in.A, &in.B, &in.C, &in.D, &in.E}
	for i := len(fields) - 1; i >= 0; i-- {
		if role := ops[in.Op].roles[i]; role != Unused {
			visit(fields[i], role)
		}
	}
}

var ops = [NumOps]opInfo{
	Move:   {"move", roles{Def, Use}, "", pure},
	Const:  {"const", roles{Def}, "X", pure},
	Copy:   {"copy", roles{Def, Use}, "Y", pure | wide},
	Fill:   {"fill", roles{Def}, "XY", pure | wide},
	Select: {"select", roles{Def, Use, Use, Use}, "", pure},

	Add:       {"add", roles{Def, Use, Use}, "Y", pure},
	AddImm:    {"add.imm", roles{Def, Use}, "XY", pure},
	AddScaled: {"add.scaled", roles{Def, Use, Use}, "DXY", pure},
	Sub:       {"sub", roles{Def, Use, Use}, "Y", pure},
	Mul:       {"mul", roles{Def, Use, Use}, "Y", pure},
	MulImm:    {"mul.imm", roles{Def, Use}, "XY", pure},
	MulAdd:    {"mul.add", roles{Def, Use, Use, Use}, "Y", pure},
	Linear:    {"linear", roles{Def, Use, Use}, "DXY", pure},
	MulHigh:   {"mul.high", roles{Def, Use, Use}, "", pure},
	UDiv:      {"udiv", roles{Def, Use, Use}, "", 0},
	URem:      {"urem", roles{Def, Use, Use}, "", 0},
	SDiv:      {"sdiv", roles{Def, Use, Use}, "NY", 0},
	SRem:      {"srem", roles{Def, Use, Use}, "NY", 0},
	And:       {"and", roles{Def, Use, Use}, "", pure},
	AndImm:    {"and.imm", roles{Def, Use}, "X", pure},
	Or:        {"or", roles{Def, Use, Use}, "", pure},
	OrImm:     {"or.imm", roles{Def, Use}, "X", pure},
	Xor:       {"xor", roles{Def, Use, Use}, "", pure},
	XorImm:    {"xor.imm", roles{Def, Use}, "X", pure},
	Shl:       {"shl", roles{Def, Use, Use}, "XY", pure},
	ShlImm:    {"shl.imm", roles{Def, Use}, "XY", pure},
	LShr:      {"lshr", roles{Def, Use, Use}, "X", pure},
	LShrImm:   {"lshr.imm", roles{Def, Use}, "XY", pure},
	AShr:      {"ashr", roles{Def, Use, Use}, "NXY", pure},
	AShrImm:   {"ashr.imm", roles{Def, Use}, "NXY", pure},
	Funnel:    {"funnel", roles{Def, Use, Use}, "NXY", pure},
	Insert:    {"insert", roles{Def, Use, Use}, "NX", pure},

	Min:       {"min", roles{Def, Use, Use}, "X", pure},
	Max:       {"max", roles{Def, Use, Use}, "X", pure},
	Equal:     {"equal", roles{Def, Use, Use}, "", pure},
	NotEqual:  {"not.equal", roles{Def, Use, Use}, "", pure},
	Less:      {"less", roles{Def, Use, Use}, "X", pure},
	LessEqual: {"less.equal", roles{Def, Use, Use}, "X", pure},
	InRange:   {"in.range", roles{Def, Use}, "XY", pure},

	FAdd32:     {"fadd32", roles{Def, Use, Use}, "", pure},
	FSub32:     {"fsub32", roles{Def, Use, Use}, "", pure},
	FMul32:     {"fmul32", roles{Def, Use, Use}, "", pure},
	FDiv32:     {"fdiv32", roles{Def, Use, Use}, "", pure},
	FMulAdd32:  {"fmul.add32", roles{Def, Use, Use, Use}, "", pure},
	FSqrt32:    {"fsqrt32", roles{Def, Use}, "", pure},
	FCompare32: {"fcompare32", roles{Def, Use, Use}, "N", pure},
	FAdd64:     {"fadd64", roles{Def, Use, Use}, "", pure},
	FSub64:     {"fsub64", roles{Def, Use, Use}, "", pure},
	FMul64:     {"fmul64", roles{Def, Use, Use}, "", pure},
	FDiv64:     {"fdiv64", roles{Def, Use, Use}, "", pure},
	FMulAdd64:  {"fmul.add64", roles{Def, Use, Use, Use}, "", pure},
	FSqrt64:    {"fsqrt64", roles{Def, Use}, "", pure},
	FCompare64: {"fcompare64", roles{Def, Use, Use}, "N", pure},
	FExtend:    {"fextend", roles{Def, Use}, "", pure},
	FNarrow:    {"fnarrow", roles{Def, Use}, "", pure},
	IntToF32:   {"int.to.f32", roles{Def, Use}, "N", pure},
	IntToF64:   {"int.to.f64", roles{Def, Use}, "N", pure},
	F64ToInt:   {"f64to.int", roles{Def, Use}, "XY", pure},

	Load8:          {"load8", roles{Def, Use}, "Y", 0},
	Load16:         {"load16", roles{Def, Use}, "Y", 0},
	Load32:         {"load32", roles{Def, Use}, "Y", 0},
	Load64:         {"load64", roles{Def, Use}, "Y", 0},
	Store8:         {"store8", roles{Use, Use}, "Y", 0},
	Store16:        {"store16", roles{Use, Use}, "Y", 0},
	Store32:        {"store32", roles{Use, Use}, "Y", 0},
	Store64:        {"store64", roles{Use, Use}, "Y", 0},
	LoadIndexed8:   {"load.indexed8", roles{Def, Use, Use}, "DXY", 0},
	LoadIndexed16:  {"load.indexed16", roles{Def, Use, Use}, "DXY", 0},
	LoadIndexed32:  {"load.indexed32", roles{Def, Use, Use}, "DXY", 0},
	LoadIndexed64:  {"load.indexed64", roles{Def, Use, Use}, "DXY", 0},
	StoreIndexed8:  {"store.indexed8", roles{Use, Use, Use}, "DXY", 0},
	StoreIndexed16: {"store.indexed16", roles{Use, Use, Use}, "DXY", 0},
	StoreIndexed32: {"store.indexed32", roles{Use, Use, Use}, "DXY", 0},
	StoreIndexed64: {"store.indexed64", roles{Use, Use, Use}, "DXY", 0},
	Load128:        {"load128", roles{Def, Use, Use}, "DXY", wide},
	Store128:       {"store128", roles{Use, Use, Use}, "DXY", wide},

	Jump:          {"jump", roles{}, "", jumps | stops},
	JumpEqual:     {"jump.equal", roles{Unused, Use, Use}, "", jumps},
	JumpNotEqual:  {"jump.not.equal", roles{Unused, Use, Use}, "", jumps},
	JumpLess:      {"jump.less", roles{Unused, Use, Use}, "X", jumps},
	JumpLessEqual: {"jump.less.equal", roles{Unused, Use, Use}, "X", jumps},
	JumpInRange:   {"jump.in.range", roles{Unused, Use}, "XY", jumps},
	JumpF32:       {"jump.f32", roles{Unused, Use, Use}, "N", jumps},
	JumpF64:       {"jump.f64", roles{Unused, Use, Use}, "N", jumps},
	Table:         {"table", roles{Unused, Use}, "XY", 0},

	Call:        {"call", roles{Def, Use, Use, Use, Use}, "XY", calls},
	CallPointer: {"call.pointer", roles{Def, Use, Use, Use, Use}, "Y", calls},
	Return:      {"return", roles{Unused, Use}, "X", stops},

	Mark: {"mark", roles{}, "", 0},

	CallLibrary: {"call.library", roles{Def, Use, Use, Use, Use}, "XY", calls},
	TailCall:    {"tail.call", roles{Unused, Use, Use, Use, Use}, "Y", stops | calls},
	ReturnWords: {"return.words", roles{Unused, Use}, "Y", stops | wide},
	Stop:        {"stop", roles{}, "", stops},
	Unreachable: {"unreachable", roles{}, "", stops},
	BadJump:     {"bad.jump", roles{Unused, Use}, "", stops},
	Unsupported: {"unsupported", roles{}, "X", stops},
	Catch:       {"catch", roles{Def}, "", wide},

	Alloca:       {"alloca", roles{Def}, "XY", 0},
	AllocaArray:  {"alloca.array", roles{Def, Use}, "XY", 0},
	Leave:        {"leave", roles{}, "", 0},
	Release:      {"release", roles{Unused, Use}, "", 0},
	StackSave:    {"stack.save", roles{Def}, "", 0},
	StackRestore: {"stack.restore", roles{Unused, Use}, "", 0},
	EnterScope:   {"enter.scope", roles{Unused, Use}, "", 0},
	LeaveScope:   {"leave.scope", roles{Unused, Use}, "N", 0},
	PushRoots:    {"push.roots", roles{Def}, "XY", 0},
	PopRoots:     {"pop.roots", roles{Unused, Use}, "", 0},
	VaStart:      {"va.start", roles{Unused, Use, Use}, "", wide},
	VaNext:       {"va.next", roles{Def, Use}, "K", 0},

	LoadBytes:  {"load.bytes", roles{Def, Use}, "XY", wide},
	StoreBytes: {"store.bytes", roles{Use, Use}, "XY", wide},
	MemCopy:    {"mem.copy", roles{Unused, Use, Use, Use}, "", 0},
	MemMove:    {"mem.move", roles{Unused, Use, Use, Use}, "", 0},
	MemSet:     {"mem.set", roles{Unused, Use, Use, Use}, "", 0},
	Retag:      {"retag", roles{Def, Use}, "", 0},
	Splice:     {"splice", roles{Update, Use}, "DXY", pure | wide},

	Pack:    {"pack", roles{Def, Use}, "XY", pure | wide},
	Unpack:  {"unpack", roles{Def, Use}, "XY", pure | wide},
	GetLane: {"get.lane", roles{Def, Use, Use}, "XY", pure | wide},
	SetLane: {"set.lane", roles{Update, Use, Use}, "XY", pure | wide},

	Integer: {"integer", roles{Def, Use, Use}, "KXY", wide},
	Float:   {"float", roles{Def, Use, Use, Use}, "NKX", pure | wide},
}
