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
	"github.com/irrun/irrun/internal/engine/sched"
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
	process := guest.NewProcess(nil, space, abi.TargetOf("", 8), nil, sched.Config{})
	c := &caller{process: process, functions: map[string]*guest.Function{}}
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

// A row is a line of the table, such as "double frexp 0x1p+3 & = 0x1p-1 4 0".
type row struct {
	format    softfloat.Format
	function  string
	arguments []string // & stands for a pointer, through which a second result is stored
	results   []string // the last is errno
}

func parseRow(line string) row {
	before, after, _ := strings.Cut(line, "=")
	call := strings.Fields(before)
	r := row{format: formats[call[0]], function: call[1], arguments: call[2:], results: strings.Fields(after)}
	for i, result := range r.results {
		if !isInteger(result) {
			r.results[i] = spell(parseFloat(r.format, result))
		}
	}
	return r
}

func (r row) storesResult() bool   { return slices.Contains(r.arguments, "&") }
func (r row) returnsComplex() bool { return len(r.results) == 3 && !r.storesResult() }

// call makes a row's call, and returns the words that start with its result.
// Results that lie in memory are put at the start of the scratch object.
func (c *caller) call(r row) []uint64 {
	floatType := abi.Type{Class: abi.Float, Format: r.format, Size: uint32(r.format.Bits() / 8)}
	intType := abi.Type{Class: abi.Integer, Bits: 64, Size: 8}
	signature := abi.Signature{Result: floatType, StructReturn: r.returnsComplex()}
	if isInteger(r.results[0]) {
		signature.Result = intType
	}
	var words []guest.Word
	pass := func(typ abi.Type, value ...guest.Word) {
		signature.Params = append(signature.Params, typ)
		words = append(words, value[:typ.Words()]...)
	}
	if r.returnsComplex() {
		pass(intType, c.scratch.Word())
	}
	for _, argument := range r.arguments {
		if n, err := strconv.ParseInt(argument, 10, 64); err == nil {
			pass(intType, guest.Number(uint64(n)))
		} else if argument == "&" {
			pass(intType, c.scratch.Word())
		} else {
			x := parseFloat(r.format, argument)
			pass(floatType, guest.Number(x.Low), guest.Number(x.High))
		}
	}
	window := memory.WordsOf(append(words, guest.Word{}, guest.Word{})...) // with room for a result
	errno.Set(c.process, 0)
	guest.NewCall(c.process).Run(c.functions[r.function], &signature, &window)
	return window.Bits
}

// run makes a row's call, and spells its results as the row does.
func (c *caller) run(r row) (got []string) {
	words, format := c.call(r), r.format
	wordsPerFloat := (format.Bits() + 63) / 64
	switch {
	case r.returnsComplex():
		stride := uint64(8 * wordsPerFloat)
		if format == softfloat.Single {
			stride = 4
		}
		re, im := c.process.LoadFloat(c.scratch, format), c.process.LoadFloat(c.scratch.After(stride), format)
		got = []string{spell(re), spell(im)}
	case isInteger(r.results[0]):
		got = []string{fmt.Sprint(int64(words[0]))}
	default:
		result := float{Format: format, Low: words[0]}
		if wordsPerFloat == 2 {
			result.High = words[1]
		}
		got = []string{spell(result)}
	}
	if r.storesResult() && isInteger(r.results[1]) {
		got = append(got, fmt.Sprint(c.process.LoadInt(c.scratch, 4)))
	} else if r.storesResult() {
		got = append(got, spell(c.process.LoadFloat(c.scratch, format)))
	}
	return append(got, fmt.Sprint(int(errno.Get(c.process))))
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
		r := parseRow(line)
		if got := c.run(r); !slices.Equal(got, r.results) {
			t.Errorf("%s: got %s", strings.TrimSpace(line), got)
		}
	}
}
