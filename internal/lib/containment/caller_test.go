package containment

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime/metrics"
	"strings"
	"testing"
	"time"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/vm"
)

const (
	maxHeap = 4 << 20
	// maxGoBytes is for all that one call allocates in Go, garbage included.
	maxGoBytes = 64 * maxHeap
	// hang is far longer than any call takes that ends.
	hang = time.Minute
)

// A caller makes calls on one machine, which survives their errors.
type caller struct {
	t       *testing.T
	ctx     context.Context
	machine *vm.Machine
	random  *rand.Rand
	library abi.CxxLibrary
	recent  []value // arguments and results, to be used again
}

func newCaller(t *testing.T, program *vm.Program, options vm.Options) *caller {
	options.MaxHeap, options.MaxStack = maxHeap, 1<<20
	c := &caller{t: t, ctx: t.Context(), machine: must(program.NewMachine(options))}
	c.build("getpid") // the first call readies the library's variables
	return c
}

func (c *caller) close() {
	_, leaksErr := c.machine.Leaks()
	if err := errors.Join(leaksErr, c.machine.Close()); err != nil {
		c.t.Errorf("the machine cannot be closed: %v", err)
	}
}

// call may end in any way but three: a Go panic, a hang, or a Go allocation out of all proportion to the heap.
func (c *caller) call(name string, through signature, args ...value) (uint64, error) {
	describe := func() string { return fmt.Sprintf("%s, called as %v with %q", name, through, args) }
	defer time.AfterFunc(hang, func() { panic(describe() + ", hangs") }).Stop()
	before := goBytes()
	result, err := callThrough(c.ctx, c.machine, name, through, args)
	if allocated := goBytes() - before; allocated > maxGoBytes {
		c.t.Errorf("%s, allocates %d MiB in Go", describe(), allocated>>20)
	}
	if err != nil && strings.Contains(err.Error(), "a bug in irrun") {
		c.t.Errorf("%s: %v", describe(), err)
	}
	return result, err
}

// build calls the library with arguments that are meant to be right.
func (c *caller) build(name string, args ...value) value {
	result, _ := c.call(name, allWords, args...) // if it fails, what it leaves is awkward too
	return value{result, name}
}

// succeeds reports whether a call returns an int that is not negative.
func (c *caller) succeeds(name string, args ...value) bool {
	result, err := c.call(name, allWords, args...)
	return err == nil && int32(result) >= 0
}

// gives reports whether a call returns anything but zero or null.
func (c *caller) gives(name string, args ...value) bool { return c.build(name, args...).word != 0 }

func goBytes() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
