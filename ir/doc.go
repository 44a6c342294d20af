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
// [Verify] has the rules that running a module depends on, and [Check] all those of LLVM's assembler.
//
// Opcodes, predicates, kinds, linkages and flags grow with LLVM. Their names are kept, but not their numbers.
//
// # Editing
//
// A [Builder] makes instructions and hands them to a block. [Instruction.Remove]
// hands one back to the caller, who inserts it elsewhere or calls [Instruction.Erase].
// [ReplaceAllUses] frees a value of its users, and [Function.DeleteBody] turns a
// definition into a declaration. A [Batch] makes many edits in one pass.
// An edit that would leave a dangling use or give an instruction two owners is
// refused, with an error that wraps [ErrInUse], [ErrInserted], [ErrNotInserted]
// or [ErrErased]. [Verify] judges the result. A module may be read
// by many goroutines, but not while one edits it.
//
// The package knows nothing of running a program.
package ir
