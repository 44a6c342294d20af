package containment

import (
	"errors"
	"flag"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/native"
	"github.com/irrun/irrun/internal/lib/cxx"
	"github.com/irrun/irrun/internal/lib/libc"
	"github.com/irrun/irrun/vm"
)

var (
	seed   = flag.Uint64("seed", 1, "chooses the arguments")
	rounds = flag.Int("rounds", 8, "how often to call each function")
	steps  = flag.Uint64("steps", 100, "the step limit of each call")
)

// One machine serves a few of a header's functions for a few rounds, so that each meets what the others leave.
const (
	functionsPerMachine = 32
	roundsPerMachine    = 24
)

// Every function gets null, freed and garbage objects, sound ones with a word overwritten,
// extreme numbers and the wrong types.
func TestEveryFunction(t *testing.T) {
	c, all := libc.Headers(), slices.Concat(libc.Headers(), cxx.Headers(abi.Libstdcxx))
	withLibcxx := cxx.Headers(abi.Libcxx)
	for _, target := range []struct {
		name, triple, layout string
		library              abi.CxxLibrary
		headers              []guest.Library
		share                int // of the rounds, as one in so many
	}{
		{"x86-64", "x86_64-unknown-linux-gnu", "e", abi.Libstdcxx, all, 1},
		{"AArch64", "aarch64-unknown-linux-gnu", "e", abi.Libstdcxx, all, 8},
		{"i386", "i386-unknown-linux-gnu", "e-p:32:32", abi.Libstdcxx, c, 8},
		{"macOS", "arm64-apple-macosx", "e", abi.Libstdcxx, c, 8},
		{"libc++", "x86_64-unknown-linux-gnu", "e", abi.Libcxx, withLibcxx, 2},
		{"macOS-libc++", "arm64-apple-macosx", "e", abi.Libcxx, withLibcxx, 4},
		{"Windows", "x86_64-pc-windows-msvc", "e", abi.Libstdcxx, c, 8},
	} {
		t.Run(target.name, func(t *testing.T) {
			program := compile(target.triple, target.layout, target.library, slices.Concat(c, target.headers))
			for _, header := range target.headers {
				t.Run(header.Header, func(t *testing.T) {
					exercise(t, program, target.library, header, max(*rounds/target.share, 1))
				})
			}
		})
	}
}

func exercise(t *testing.T, program *vm.Program, library abi.CxxLibrary, header guest.Library, rounds int) {
	name := fnv.New64()
	_, _ = name.Write([]byte(t.Name())) // it cannot fail
	random := rand.New(rand.NewPCG(*seed, name.Sum64()))
	input := strings.Repeat(strings.Join(texts, "\n"), 4)
	var callees []*callee
	for _, function := range header.Functions {
		if !strings.HasPrefix(function.Name, "llvm.") { // an intrinsic has no address, and only one signature
			callees = append(callees, newCallee(function.Name))
		}
	}
	for ; rounds > 0; rounds -= roundsPerMachine {
		random.Shuffle(len(callees), func(i, j int) { callees[i], callees[j] = callees[j], callees[i] })
		for some := range slices.Chunk(callees, functionsPerMachine) {
			options := vm.Options{Stdin: strings.NewReader(input), MaxSteps: *steps}
			if random.IntN(2) == 0 && native.Host != nil {
				options.Engine = vm.Native
			}
			c := newCaller(t, program, options)
			c.random, c.library = random, library
			for range min(rounds, roundsPerMachine) {
				for _, each := range some {
					c.try(each)
				}
			}
			c.close()
		}
	}
}

// try calls a function once, not counting the calls that only show what its parameters are.
func (c *caller) try(f *callee) {
	if _, err := c.machine.Global(f.name); err != nil {
		c.t.Error(err)
	}
	if c.random.IntN(8) == 0 {
		_ = c.callWith(f, pick(c, oddSignatures)) // its fault says nothing about the parameters
		return
	}
	for range maxArguments {
		fault, ok := errors.AsType[*vm.Fault](c.callWith(f, f.signature(pick(c, floatTypes))))
		if !ok || !f.learn(fault.Message) {
			return
		}
	}
}

func (c *caller) callWith(f *callee, through signature) error {
	args := make([]value, len(through.params))
	for i, param := range through.params {
		args[i] = c.argument(f, i, param)
	}
	result, err := c.call(f.name, through, args...)
	if err == nil && result != 0 {
		c.remember(value{result, "the result of " + f.name})
	}
	return err
}

func pick[T any](c *caller, choices []T) T { return choices[c.random.IntN(len(choices))] }
