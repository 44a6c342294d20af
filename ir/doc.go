// Package ir models LLVM IR, and reads, checks, links and prints it.
//
// A [Module] owns its globals, a [Function] its blocks, and a [Block] its
// instructions. Each of them knows its place in the source and who uses it.
// Types and constants belong to no module: they are immutable and uniqued, so
// == compares them.
//
// The model is that of current LLVM. [Parse] upgrades older syntax as it reads:
// every pointer type becomes ptr, and debug intrinsics become records.
//
// # Reading and checking
//
// [Parse] checks syntax and names. [Verify] adds the rules that running a module depends on, so call it before
// [Link] or a run. [Check] takes text, and applies all the rules of LLVM's assembler. Each reports mistakes in the
// IR as an [ErrorList]. [Module.String] prints a module as current LLVM reads it.
//
// Parse checks all of a text, but of a large one it keeps little in memory. Debug info and the bodies of functions are
// read again from the text when they are first asked for. So [Function.Blocks] has a cost the first time, and to ask
// for the uses of a global reads every function that has one.
//
// New opcodes, predicates, kinds, linkages and flags arrive with new releases of LLVM. The names of these
// constants are stable, but their values are not: do not store them.
//
// # Editing
//
// A [Builder] makes instructions and inserts them into a block. [Instruction.Remove] takes one out again; the
// caller must then insert it elsewhere or call [Instruction.Erase]. [ReplaceAllUses] makes the users of one value
// use another, and [Function.DeleteBody] turns a definition into a declaration. A [Batch] makes many edits in one
// pass.
//
// An edit that would leave a dangling use, or put an instruction in two blocks, is refused with an error that wraps
// [ErrInUse], [ErrInserted], [ErrNotInserted] or [ErrErased]. Edits do not check types or dominance: call [Verify]
// when they are done.
//
// Many goroutines may read a module at once, but none may while another edits it.
//
// The package knows nothing of running a program.
package ir
