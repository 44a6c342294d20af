// Irrun runs LLVM IR with every memory access checked. See "irrun help".
package main

import (
	"os"

	"github.com/irrun/irrun/internal/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:], cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}
