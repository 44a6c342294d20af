// Irrun runs LLVM IR with every memory access checked. See "irrun help".
package main

import "github.com/irrun/irrun/internal/cli"

func main() { cli.Exec() }
