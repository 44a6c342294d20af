// Irrun runs LLVM IR with every memory access checked. See "irrun help".
package main

import (
	"os"
	"runtime/debug"

	"github.com/irrun/irrun/internal/cli"
)

func main() {
	// Most of Go's heap is the module, which stays, so collecting often gains little.
	const growthPercent = 200
	debug.SetGCPercent(growthPercent)
	os.Exit(cli.Main(os.Args[1:], cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}
