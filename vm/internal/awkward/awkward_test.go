// Package awkward tests that no call of the library, however wrong, harms the host.
//
// Every C and C++ function is called, in the sandbox, with arguments that are seeded
// at random: null, freed and garbage objects, sound ones with a word overwritten,
// extreme numbers, and the wrong types. A call may end in any way but three: a Go
// panic, a hang, or a Go allocation out of all proportion to the program's heap.
//
// The default run is short. For a longer one:
//
//	go test ./vm/internal/awkward -seed=2 -rounds=2000 -steps=5000 -timeout=0
package awkward

import (
	"errors"
	"flag"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"runtime/metrics"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/irrun/irrun/vm"
	"github.com/irrun/irrun/vm/internal/cxx"
	"github.com/irrun/irrun/vm/internal/guest"
	"github.com/irrun/irrun/vm/internal/libc"
)

var (
	seed   = flag.Uint64("seed", 1, "chooses the arguments")
	rounds = flag.Int("rounds", 8, "how often to call each function")
	steps  = flag.Uint64("steps", 100, "the step limit of each call")
)

const (
	maxHeap = 4 << 20
	// maxGoBytes is for all that one call allocates in Go, garbage included.
	maxGoBytes = 64 * maxHeap
	// hang is far longer than any call takes that ends.
	hang = time.Minute

	// One machine serves a few of a header's functions for a few rounds, so that each meets what the others leave.
	functionsPerMachine = 32
	roundsPerMachine    = 24
)

func TestEveryFunction(t *testing.T) {
	c, all := libc.Headers(), slices.Concat(libc.Headers(), cxx.Headers())
	for _, target := range []struct {
		name, triple, layout string
		headers              []guest.Library
		share                int // of the rounds, as one in so many
	}{
		{"x86-64", "x86_64-unknown-linux-gnu", "e", all, 1},
		{"AArch64", "aarch64-unknown-linux-gnu", "e", all, 8},
		{"i386", "i386-unknown-linux-gnu", "e-p:32:32", c, 8},
		{"macOS", "arm64-apple-macosx", "e", c, 8},
		{"Windows", "x86_64-pc-windows-msvc", "e", c, 8},
	} {
		t.Run(target.name, func(t *testing.T) {
			program := compile(t, target.triple, target.layout, target.headers)
			for _, header := range target.headers {
				t.Run(header.Header, func(t *testing.T) { exercise(t, program, header, max(*rounds/target.share, 1)) })
			}
		})
	}
}

func exercise(t *testing.T, program *vm.Program, header guest.Library, rounds int) {
	name := fnv.New64()
	_, _ = name.Write([]byte(t.Name())) // it cannot fail
	random := rand.New(rand.NewPCG(*seed, name.Sum64()))
	var callees []*callee
	for _, function := range header.Functions {
		callees = append(callees, newCallee(function.Name))
	}
	for ; rounds > 0; rounds -= roundsPerMachine {
		random.Shuffle(len(callees), func(i, j int) { callees[i], callees[j] = callees[j], callees[i] })
		for some := range slices.Chunk(callees, functionsPerMachine) {
			c := newCaller(t, program, random)
			for range min(rounds, roundsPerMachine) {
				for _, each := range some {
					c.try(each)
				}
			}
			c.close()
		}
	}
}

// A caller makes calls on one machine, which survives their errors.
type caller struct {
	t       *testing.T
	machine *vm.Machine
	random  *rand.Rand
	recent  []value // arguments and results, to be used again
}

func newCaller(t *testing.T, program *vm.Program, random *rand.Rand) *caller {
	input := strings.NewReader(strings.Repeat(strings.Join(texts, "\n"), 4))
	machine, err := program.NewMachine(vm.Options{Stdin: input, MaxSteps: *steps, MaxHeap: maxHeap, MaxStack: 1 << 20})
	if err != nil {
		t.Fatal(err)
	}
	return &caller{t: t, machine: machine, random: random}
}

func (c *caller) close() {
	if _, err := c.machine.Leaks(); errors.Join(err, c.machine.Close()) != nil {
		c.t.Errorf("the machine cannot be closed: %v", err)
	}
}

// try calls a function once, not counting the calls that only show what its parameters are.
func (c *caller) try(f *callee) {
	if c.random.IntN(8) == 0 {
		c.callWith(f, pick(c, oddSignatures))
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

// call fails the test if the host comes to harm.
func (c *caller) call(name string, through signature, args ...value) (uint64, error) {
	describe := func() string { return fmt.Sprintf("%s, called as %v with %q", name, through, args) }
	defer time.AfterFunc(hang, func() { panic(describe() + ", hangs") }).Stop()
	before := goBytes()
	result, err := callThrough(c.machine, name, through, args)
	if allocated := goBytes() - before; allocated > maxGoBytes {
		c.t.Errorf("%s, allocates %d MiB in Go", describe(), allocated>>20)
	}
	if err != nil && strings.Contains(err.Error(), "a bug in irrun") {
		c.t.Errorf("%s: %v", describe(), err)
	}
	return result, err
}

func goBytes() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

func pick[T any](c *caller, choices []T) T { return choices[c.random.IntN(len(choices))] }
