package libm

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/support/softfloat"
)

var formats = map[string]softfloat.Format{
	"float": softfloat.Single, "double": softfloat.Double, "x86_fp80": softfloat.X87, "fp128": softfloat.Quad,
}

// A caller calls the library as a program for x86-64 Linux would.
type caller struct {
	process   *guest.Process
	functions map[string]*guest.Function
	scratch   guest.Pointer
}

func newCaller(t testing.TB) *caller {
	space := new(memory.Memory)
	if err := space.Open(new(memory.Plan), memory.Config{Allocator: new(heap.FreeList)}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = space.Close() })
	c := &caller{process: guest.NewProcess(nil, new(guest.Thread), space, abi.TargetOf("", 8), nil), functions: map[string]*guest.Function{}}
	c.scratch = c.process.NewObject("results", 32)
	for _, library := range Libraries() {
		for _, function := range library.Functions {
			for _, name := range append([]string{function.Name}, function.Aliases...) {
				if c.functions[name] != nil {
					t.Fatalf("%s is defined twice", name)
				}
				c.functions[name] = &function
			}
		}
	}
	return c
}

func parseFloat(format softfloat.Format, text string) float {
	switch magnitude, negative := strings.CutPrefix(text, "-"); {
	case magnitude == "inf":
		return softfloat.Inf(format, negative)
	case magnitude == "nan" && negative:
		return softfloat.NaN(format).Neg()
	case magnitude == "nan":
		return softfloat.NaN(format)
	}
	x, _ := softfloat.Parse(format, text)
	return x
}

// spell gives each value one spelling, to compare by.
func spell(x float) string {
	switch {
	case x.IsNaN() && x.Signbit():
		return "-nan"
	case x.IsNaN():
		return "nan"
	}
	return x.Big().Text('x', -1)
}

// run makes the call that a line of the table describes. It returns the results, then errno.
func (c *caller) run(line string) (got, want []string) {
	before, after, _ := strings.Cut(line, "=")
	call, results := strings.Fields(before), strings.Fields(after)
	format, function := formats[call[0]], c.functions[call[1]]
	floatShape := abi.Shape{Class: abi.Float, Format: format, Size: uint32(format.Bits() / 8)}
	intShape := abi.Shape{Class: abi.Integer, Bits: 64, Size: 8}

	var signature abi.Signature
	var words []uint64
	pass := func(shape abi.Shape, value ...uint64) {
		signature.Params, words = append(signature.Params, shape), append(words, value[:shape.Words()]...)
	}
	// Results that lie in memory are put at the start of the scratch object.
	stored := slices.Contains(call, "&")
	if len(results) == 3 && !stored {
		signature.StructReturn = true
		pass(intShape, uint64(c.scratch))
	}
	for _, argument := range call[2:] {
		if n, err := strconv.ParseInt(argument, 10, 64); err == nil {
			pass(intShape, uint64(n))
		} else if argument == "&" {
			pass(intShape, uint64(c.scratch))
		} else {
			x := parseFloat(format, argument)
			pass(floatShape, x.Low, x.High)
		}
	}
	signature.Result = floatShape
	if isInteger(results[0]) {
		signature.Result = intShape
	}
	words = append(words, 0, 0)
	errno.Set(c.process, 0)
	guest.NewCall(c.process).Run(function, &signature, words)

	switch {
	case signature.StructReturn:
		stride := guest.Pointer(8 * floatShape.Words())
		if format == softfloat.Single {
			stride = 4
		}
		got = []string{spell(c.process.LoadFloat(c.scratch, format)), spell(c.process.LoadFloat(c.scratch+stride, format))}
	case isInteger(results[0]):
		got = []string{fmt.Sprint(int64(words[0]))}
	default:
		result := float{Format: format, Low: words[0]}
		if floatShape.Words() == 2 {
			result.High = words[1]
		}
		got = []string{spell(result)}
	}
	if stored && isInteger(results[1]) {
		got = append(got, fmt.Sprint(c.process.LoadInt(c.scratch, 4)))
	} else if stored {
		got = append(got, spell(c.process.LoadFloat(c.scratch, format)))
	}
	for i, result := range results {
		if !isInteger(result) {
			results[i] = spell(parseFloat(format, result))
		}
	}
	return append(got, fmt.Sprint(int(errno.Get(c.process)))), results
}

func isInteger(text string) bool {
	_, err := strconv.ParseInt(text, 10, 64)
	return err == nil
}

func TestAgreesWithGlibc(t *testing.T) {
	table, err := os.ReadFile("testdata/glibc.txt")
	if err != nil {
		t.Fatal(err)
	}
	c := newCaller(t)
	for line := range strings.Lines(string(table)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		if got, want := c.run(line); !slices.Equal(got, want) {
			t.Errorf("%s: got %s", strings.TrimSpace(line), got)
		}
	}
}
