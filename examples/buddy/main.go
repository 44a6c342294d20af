// Buddy runs a module on an allocator of its own, and says how much room that took.
//
//	go run ./examples/buddy examples/squares.ll
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

func main() {
	if len(os.Args) < 2 {
		log.Fatal("usage: buddy FILE.ll [ARG...]")
	}
	result, err := run(os.Args[1:])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s: a peak of %d bytes took %d\n", result.Heap.Allocator, result.Heap.PeakBytes, result.Heap.Footprint)
}

func run(args []string) (*vm.Result, error) {
	text, err := os.ReadFile(args[0])
	if err != nil {
		return nil, err
	}
	module, err := ir.Parse(args[0], text)
	if err != nil {
		return nil, err
	}
	program, err := vm.Compile(module, vm.CompileOptions{})
	if err != nil {
		return nil, err
	}
	return program.Run(context.Background(), vm.Options{Args: args, Stdout: os.Stdout, Allocator: new(Buddy)})
}
