// Package link turns a verified module into an [Image], as a static linker and a loader would.
//
// Each function and variable becomes a [Symbol], with a number and a pointer. A declaration is bound to irrun's
// library, or marked as missing, which is an error only if the program uses it. All addresses are settled before
// any process exists, so a constant expression has one value ([Image.Evaluate]), which the compiler builds into the
// code and [Image.Initialize] writes into each new process.
//
// The image also answers what depends on the data layout: how many registers a value takes, and how it crosses a
// call. A type or a constant that irrun cannot handle is turned down with [Refuse].
//
// The symbols never change as a program runs, and what is numbered on demand is behind a lock, so an image serves
// many machines at once. One that a REPL extends ([Image.Extend]) belongs to a single machine.
package link
