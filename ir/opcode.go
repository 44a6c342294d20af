package ir

// An Opcode says what an [Instruction] or a constant expression does.
type Opcode uint8

// The opcodes, each with its operands in order. [x] is optional, and {x} may repeat any number of times.
const (
	Ret         Opcode = iota + 1 // [value]
	Br                            // block, or: condition, then, else
	Switch                        // value, default, {case, block}
	IndirectBr                    // address, {block}
	Invoke                        // callee, {argument}, {bundle operand}, normal, unwind
	CallBr                        // callee, {argument}, {bundle operand}, fallthrough, {block}
	Resume                        // exception
	CatchSwitch                   // parent, {handler}, [unwind]
	CatchRet                      // pad, block
	CleanupRet                    // pad, [unwind]
	Unreachable

	Add // left, right, and so on to FRem
	Sub
	Mul
	UDiv
	SDiv
	URem
	SRem
	Shl
	LShr
	AShr
	And
	Or
	Xor
	FAdd
	FSub
	FMul
	FDiv
	FRem

	Trunc // value, and so on to Freeze
	ZExt
	SExt
	FPTrunc
	FPExt
	FPToUI
	FPToSI
	UIToFP
	SIToFP
	PtrToInt
	PtrToAddr
	IntToPtr
	BitCast
	AddrSpaceCast
	FNeg
	Freeze

	Alloca        // [count]
	Load          // pointer
	Store         // value, pointer
	GetElementPtr // pointer, {index}
	Fence
	CmpXchg   // pointer, expected, replacement
	AtomicRMW // pointer, value

	ExtractElement // vector, index
	InsertElement  // vector, element, index
	ShuffleVector  // left, right, mask
	ExtractValue   // aggregate
	InsertValue    // aggregate, member

	ICmp       // left, right
	FCmp       // left, right
	Phi        // {value, block}
	Select     // condition, then, else
	Call       // callee, {argument}, {bundle operand}
	VAArg      // list
	LandingPad // {clause}: a pointer to catch, or an array as a filter
	CatchPad   // parent, {argument}
	CleanupPad // parent, {argument}

	Aggregate // {member}; constants only
	Splat     // element; constants only
	numOpcodes
)

var opcodeNames = [numOpcodes]string{
	Ret: "ret", Br: "br", Switch: "switch", IndirectBr: "indirectbr", Invoke: "invoke", CallBr: "callbr",
	Resume: "resume", CatchSwitch: "catchswitch", CatchRet: "catchret", CleanupRet: "cleanupret",
	Unreachable: "unreachable",

	Add: "add", Sub: "sub", Mul: "mul", UDiv: "udiv", SDiv: "sdiv", URem: "urem", SRem: "srem",
	Shl: "shl", LShr: "lshr", AShr: "ashr", And: "and", Or: "or", Xor: "xor",
	FAdd: "fadd", FSub: "fsub", FMul: "fmul", FDiv: "fdiv", FRem: "frem",

	Trunc: "trunc", ZExt: "zext", SExt: "sext", FPTrunc: "fptrunc", FPExt: "fpext",
	FPToUI: "fptoui", FPToSI: "fptosi", UIToFP: "uitofp", SIToFP: "sitofp",
	PtrToInt: "ptrtoint", PtrToAddr: "ptrtoaddr", IntToPtr: "inttoptr",
	BitCast: "bitcast", AddrSpaceCast: "addrspacecast", FNeg: "fneg", Freeze: "freeze",

	Alloca: "alloca", Load: "load", Store: "store", GetElementPtr: "getelementptr",
	Fence: "fence", CmpXchg: "cmpxchg", AtomicRMW: "atomicrmw",

	ExtractElement: "extractelement", InsertElement: "insertelement", ShuffleVector: "shufflevector",
	ExtractValue: "extractvalue", InsertValue: "insertvalue",

	ICmp: "icmp", FCmp: "fcmp", Phi: "phi", Select: "select", Call: "call", VAArg: "va_arg",
	LandingPad: "landingpad", CatchPad: "catchpad", CleanupPad: "cleanuppad",

	Aggregate: "aggregate", Splat: "splat",
}

// String returns the opcode as it is written, such as "getelementptr".
func (op Opcode) String() string { return opcodeNames[op] }

// IsTerminator reports whether the instruction ends a block.
func (op Opcode) IsTerminator() bool { return Ret <= op && op <= Unreachable }

// IsBinary reports whether the instruction combines two values of its own type.
func (op Opcode) IsBinary() bool { return Add <= op && op <= FRem }

// IsCast reports whether the instruction converts a value to another type.
func (op Opcode) IsCast() bool { return Trunc <= op && op <= AddrSpaceCast }

// A Predicate is the relation that icmp or fcmp tests.
type Predicate uint8

// The predicates. Each of fcmp's is a bit set of the outcomes that make it true: equal is 1, greater 2, less 4 and
// unordered 8.
const (
	FloatFalse Predicate = iota
	FloatOEQ
	FloatOGT
	FloatOGE
	FloatOLT
	FloatOLE
	FloatONE
	FloatORD
	FloatUNO
	FloatUEQ
	FloatUGT
	FloatUGE
	FloatULT
	FloatULE
	FloatUNE
	FloatTrue
	IntEQ
	IntNE
	IntUGT
	IntUGE
	IntULT
	IntULE
	IntSGT
	IntSGE
	IntSLT
	IntSLE
)

var predicateNames = [...]string{
	FloatFalse: "false", FloatOEQ: "oeq", FloatOGT: "ogt", FloatOGE: "oge", FloatOLT: "olt", FloatOLE: "ole",
	FloatONE: "one", FloatORD: "ord", FloatUNO: "uno", FloatUEQ: "ueq", FloatUGT: "ugt", FloatUGE: "uge",
	FloatULT: "ult", FloatULE: "ule", FloatUNE: "une", FloatTrue: "true",
	IntEQ: "eq", IntNE: "ne", IntUGT: "ugt", IntUGE: "uge", IntULT: "ult", IntULE: "ule",
	IntSGT: "sgt", IntSGE: "sge", IntSLT: "slt", IntSLE: "sle",
}

// String returns the predicate as it is written, such as "slt".
func (p Predicate) String() string { return predicateNames[p] }

// Flags is the set of one-word modifiers on an instruction or constant expression.
type Flags uint32

// The flags that change what an instruction does.
const (
	Tail Flags = 1 << iota
	MustTail
	Volatile
	Cleanup // a landingpad that runs even if no clause matches

	// Each of these makes the result poison if its promise is broken.

	NoUnsignedWrap
	NoSignedWrap
	Exact
	Disjoint
	NonNegative
	SameSign

	noTail
	erased          // by Erase or DeleteBody
	recorded        // a debug record may name it
	hasUnwindTarget // a catchswitch or cleanupret whose last operand is where it unwinds to
	weakExchange
	inAlloca
	swiftError
	inBounds
	noUnsignedSignedWrap
	allowReassoc
	noNaNs
	noInfs
	noSignedZeros
	allowReciprocal
	allowContract
	approxFunctions
)

const fastMath = allowReassoc | noNaNs | noInfs | noSignedZeros | allowReciprocal | allowContract | approxFunctions

type flagWord struct {
	text  string
	flags Flags
}

// flagWords spells the flags that follow an opcode, in the order in which they are written.
var flagWords = []flagWord{
	{"weak", weakExchange}, {"volatile", Volatile}, {"inalloca", inAlloca}, {"swifterror", swiftError},
	{"inbounds", inBounds}, {"nusw", noUnsignedSignedWrap}, {"nuw", NoUnsignedWrap}, {"nsw", NoSignedWrap},
	{"exact", Exact}, {"disjoint", Disjoint}, {"nneg", NonNegative}, {"samesign", SameSign},
	{"fast", fastMath}, {"reassoc", allowReassoc}, {"nnan", noNaNs}, {"ninf", noInfs}, {"nsz", noSignedZeros},
	{"arcp", allowReciprocal}, {"contract", allowContract}, {"afn", approxFunctions},
}
