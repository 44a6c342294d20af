package bytecode

// An Op is an operation. Below, r[A] is the register that field A names, and a bare A
// is the value of several registers that starts there.
//
// A new operation needs a constant here, a row in [ops], and a case in the machine.
type Op uint8

// The operations.
const (
	// Moves.

	Move   Op = iota // r[A] = r[B]
	Const            // r[A] = X, with the tags Y
	Copy             // Y registers from A = those from B
	Fill             // Y registers from A = X
	Select           // r[A] = r[C] if r[B] is not 0, else r[D]

	// Integers of up to 64 bits. Y masks the result, and N counts the unused high bits.

	Add       // r[A] = r[B] + r[C]
	AddImm    // r[A] = r[B] + X; keeps the tag
	AddScaled // r[A] = r[B] + (r[C]^D)*X + Y, unmasked; D and Y can sign-extend: (n^signBit) - signBit
	Sub       // r[A] = r[B] - r[C]
	Mul       // r[A] = r[B] * r[C]
	MulImm    // r[A] = r[B] * X
	MulAdd    // r[A] = r[B]*r[C] + r[D]
	Linear    // r[A] = r[B]*X + r[C] + D, with D signed
	MulHigh   // r[A] = the high word of r[B] * r[C]
	UDiv      // r[A] = r[B] / r[C]; faults on zero
	URem      // r[A] = r[B] % r[C]; faults on zero
	SDiv      // as UDiv, signed; faults on overflow too
	SRem      // as URem, signed; faults on overflow too
	And       // r[A] = r[B] & r[C]
	AndImm    // r[A] = r[B] & X
	Or        // r[A] = r[B] | r[C]
	OrImm     // r[A] = r[B] | X
	Xor       // r[A] = r[B] ^ r[C]
	XorImm    // r[A] = r[B] ^ X
	Shl       // r[A] = r[B] << (r[C] & X); poison if r[C] is over D, which is signed
	ShlImm    // r[A] = r[B] << X
	LShr      // r[A] = r[B] >> (r[C] & X); likewise
	LShrImm   // r[A] = r[B] >> X
	AShr      // as LShr, signed
	AShrImm   // r[A] = r[B] << N >> X, signed; so it also sign-extends
	Funnel    // r[A] = r[B]<<X | r[C]>>N; r[C] has no bits beyond Y
	Insert    // r[A] = r[B], with the bits X taken from r[C]<<N; likewise the bits Y of the tags

	// As their plain forms, but signed overflow gives poison (checked.go).

	AddSigned
	AddImmSigned // X is masked too
	SubSigned
	MulSigned // no two numbers up to X overflow

	// Integers that may be pointers. Each is as its plain form, and keeps a tag by the rules in tags.go.

	AddTagged    // X counts the bits above an address's
	SubTagged    // likewise
	Distance     // as SubTagged, and memory is told if the two belong to different objects
	AndTagged    // X has the bits of an address that must not change
	OrTagged     // likewise
	XorTagged    // likewise
	AndImmTagged // always keeps it, as do the rest
	OrImmTagged
	XorImmTagged
	ShlImmTagged
	LShrImmTagged // a shift by 32 takes the tag of the high half
	AShrImmTagged

	// Comparisons. X is the sign bit for a signed one, else 0. Memory is told of
	// pointers that are equal but for their tags, and whether N is [KeepsEither].

	Min       // r[A] = the lesser of r[B] and r[C]
	Max       // r[A] = the greater of r[B] and r[C]
	Equal     // r[A] = r[B] == r[C]
	NotEqual  // r[A] = r[B] != r[C]
	Less      // r[A] = r[B] < r[C]
	LessEqual // r[A] = r[B] <= r[C]
	InRange   // r[A] = r[B]-X <= Y, unsigned; any comparison with a constant can be put so

	// Floats and doubles. A comparison holds if its outcome is in the set N, as in fcmp.

	FAdd32     // r[A] = r[B] + r[C]
	FSub32     // r[A] = r[B] - r[C]
	FMul32     // r[A] = r[B] * r[C]
	FDiv32     // r[A] = r[B] / r[C]
	FMulAdd32  // r[A] = r[B]*r[C] + r[D], rounded twice
	FSqrt32    // r[A] = the square root of r[B]
	FCompare32 // r[A] = whether r[B] and r[C] compare as N says
	FAdd64     // as FAdd32
	FSub64     // as FSub32
	FMul64     // as FMul32
	FDiv64     // as FDiv32
	FMulAdd64  // as FMulAdd32
	FSqrt64    // as FSqrt32
	FCompare64 // as FCompare32
	FExtend    // r[A] = the float r[B] as a double
	FNarrow    // r[A] = the double r[B] as a float
	IntToF32   // r[A] = the signed r[B] as a float
	IntToF64   // r[A] = the signed r[B] as a double; keeps the tag, as F64ToInt does
	F64ToInt   // r[A] = r[B] cut to an integer, or -X if that is not within -X to X-1

	// Memory. Each faults on a bad address. An indexed address is that of AddScaled.
	// The address has the tag of r[B]; or, like the result of an AddScaled, the tag E if it is a constant.
	// A load whose N is [IgnoreTags] may leave its result without any.

	Load8          // r[A] = the byte at r[B]+Y
	Load16         // r[A] = 2 bytes
	Load32         // r[A] = 4 bytes
	Load64         // r[A] = 8 bytes
	Store8         // the byte at r[B]+Y = r[A]
	Store16        // 2 bytes = r[A]
	Store32        // 4 bytes = r[A]
	Store64        // 8 bytes = r[A]
	LoadIndexed8   // as Load8
	LoadIndexed16  // as Load16
	LoadIndexed32  // as Load32
	LoadIndexed64  // as Load64
	StoreIndexed8  // as Store8
	StoreIndexed16 // as Store16
	StoreIndexed32 // as Store32
	StoreIndexed64 // as Store64
	Load128        // r[A], r[A+1] = 16 bytes at the indexed address
	Store128       // 16 bytes at the indexed address = r[A], r[A+1]

	// Control. A jump moves by E.

	Jump          // always
	JumpEqual     // as Equal
	JumpNotEqual  // as NotEqual
	JumpLess      // as Less
	JumpLessEqual // as LessEqual
	JumpInRange   // as InRange
	JumpF32       // as FCompare32
	JumpF64       // as FCompare64
	Table         // takes jump number r[B]-X of the Y+1 that follow, or the last if that is out of range

	// Calls. The window is at Y, K numbers the signature, and the N high bits of a result are cleared.

	Call        // r[A] = function X (r[B], r[C], r[D], r[E], the rest of the window)
	CallPointer // r[A] = the function at r[E] (r[B], r[C], r[D], the rest of the window)
	Return      // returns r[B] + X

	// Checks.

	Require // raises requirement D, which is given r[B] and r[C], unless r[B]-X <= Y, unsigned
	Poison  // r[A] = r[B], of K bits; poison if r[C] is not 0, and then the report shows r[D] and r[E]
	Freeze  // r[A] = r[B], with all its bits defined

	// Debugging.

	Mark // begins an IR instruction, and counts it; the debugger is called if N is 1 or its alarm is due

	// Threads. Only a program that can start one has these; see package sched.

	Tick // counts X ticks; other threads may run if that ends the slice

	// The machine leaves its inner loop for each of the rest.

	Touch       // follows a plain access of X + r[D] bytes at r[B]; N is its race.Kind
	Synchronize // follows an atomic access of X bytes at r[B], or is a fence; see [Atomic]
	ThreadLocal // r[A] = the running thread's copy of symbol X, plus Y

	CallLibrary // as Call, of library function X
	TailCall    // as CallPointer, in place of the current frame
	ReturnWords // returns Y registers from B, in the caller's window
	Stop        // ends a call that came from Go
	Unreachable // faults
	BadJump     // faults, since r[B] is no address that an indirectbr lists
	Unsupported // ends the run with message X
	Undefine    // Y registers from A = 0, with the bits X of each undefined; N says why
	Catch       // r[A], r[A+1] = the exception that has just landed, and its selector

	// The frame stack. An Alloca that copies a byval parameter has 1 + the parameter's index in K.
	// Its bytes are not written. If they may be kept in registers, D and E have a bit for each that is not padding.

	Alloca       // r[A] = X new bytes, aligned to Y; N is 1 if they may be kept in registers instead
	AllocaArray  // r[A] = r[B]*X new bytes, aligned to Y
	Leave        // ends the frame's allocas
	Release      // ends the newest alloca, r[B], as its inlined function returns
	StackSave    // r[A] = the depth of the stack
	StackRestore // ends the frame's allocas above the depth r[B]
	EnterScope   // makes the alloca at r[B] usable, and not written
	LeaveScope   // makes it unusable, except for loads if N is 1
	PushRoots    // r[A] = X new bytes, aligned to Y, which become the first entry of the shadow stack
	PopRoots     // the entry that follows r[B] becomes the first
	VaStart      // the va_list at r[B] = the hidden parameters from C
	VaNext       // r[A] = where the next argument of the va_list at r[B] lies; it is signature K's result

	// Runs of bytes.

	LoadBytes  // registers from A = X bytes at r[B]+Y
	StoreBytes // X bytes at r[B]+Y = registers from A
	MemCopy    // r[D] bytes at r[B] = those at r[C]; faults if they partly overlap
	MemMove    // as MemCopy, and they may overlap
	MemSet     // r[D] bytes at r[B] = r[C]
	Retag      // r[A] = the address r[B], with the tag of the object that lies there
	Splice     // D bytes at offset X in registers from A = those at offset Y from B

	// Vectors of Y lanes, each X bits wide.

	Pack    // registers from A = the lanes from B, as they lie in memory
	Unpack  // the reverse of Pack; N counts the words if the lanes are few and none straddles two
	GetLane // A = lane r[C] of B
	SetLane // lane r[C] of A = B

	// Numbers that the inner loop does not handle; see package arith.

	Integer // A = operation K on the X-bit integers B and C, with parameter Y
	Float   // A = operation K on B, C and D in format N, with parameter X

	NumOps
)
