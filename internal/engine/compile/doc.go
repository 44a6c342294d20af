// Package compile translates IR functions to bytecode, one function at a time.
//
// # The model
//
// A function becomes a [flow.Graph]: blocks of bytecode over unlimited 64-bit virtual registers. This package
// settles every type, width and offset, and emits the plainest code that does the job. Package flow then
// optimises the graph, allocates registers and lays the code out.
//
// A value lies in consecutive registers, and is named by the first:
//
//   - An integer or a pointer takes as many as its width needs, the lowest first. The bits above the width are zero.
//   - A floating-point number is held as its encoding, likewise.
//   - A struct or an array is held as its bytes in memory.
//   - A vector is unpacked: each lane starts a new register. It is packed to go into memory or across a call.
//
// The translation of an instruction returns the register that holds its result, which need not be a new one, so a
// cast that changes no bits costs nothing. Vectors are done lane by lane, and most intrinsics in terms of simpler
// operations, so one translation serves every width. Blocks are translated after their dominators, so an operand
// has its registers before it is used. Phis are the exception; see phis.go.
//
// In [Optimized] mode, three things happen during translation, since they need the IR: allocas are promoted to
// registers (variables.go), small functions are inlined (summary.go, inline.go), and compound conditions become
// separate jumps (branches.go).
//
// # Refusals
//
// A translation that meets something irrun cannot run calls [link.Refuse]. The rest of that block becomes one
// instruction that gives the reason, so a program is stopped only if it gets there. A function that is too large,
// or whose prologue is refused, is replaced as a whole.
package compile
