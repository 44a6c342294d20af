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
// The package knows nothing of running a program.
package ir
