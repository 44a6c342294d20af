package containment

import (
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx"
	"github.com/irrun/irrun/internal/lib/libc"
	"github.com/irrun/irrun/internal/support/softfloat"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

// slotSize is the room in @slots for the result, and then for each argument.
const slotSize = 32

// callbacks are what the library is given for functions of the program's.
var callbacks = []string{
	"zero", "one", "minusOne", "first", "second", "throws", "frees", "clears", "free", "fflush", "exit",
}

const prelude = `
@slots = global [64 x i64] zeroinitializer
declare i32 @personality(...)

define i64 @zero() { ret i64 0 }
define i64 @one() { ret i64 1 }
define i64 @minusOne() { ret i64 -1 }
define i64 @first(i64 %a) { ret i64 %a }
define i64 @second(i64 %a, i64 %b) { ret i64 %b }

define void @throws() {
  %object = call ptr @__cxa_allocate_exception(i64 8)
  call void @__cxa_throw(ptr %object, ptr @_ZTIi, ptr null)
  unreachable
}
define i64 @frees(ptr %a) {
  call void @free(ptr %a)
  ret i64 1
}
define i64 @clears(ptr %a) {
  store <4 x i64> zeroinitializer, ptr %a
  ret i64 1
}
`

const epilogue = `
caught:
  %pad = landingpad { ptr, i32 } catch ptr @_ZTISt9exception catch ptr @_ZTIPKc
  %object = extractvalue { ptr, i32 } %pad, 0
  call ptr @__cxa_begin_catch(ptr %object)
  call void @__cxa_end_catch()
  ret void
}
`

// compile returns a program that declares the whole library.
// For each signature it has a function that calls a pointer with those types, and the arguments in @slots.
func compile(triple, layout string, library abi.CxxLibrary, headers []guest.Library) *vm.Program {
	var text strings.Builder
	fmt.Fprintf(&text, "target triple = %q\ntarget datalayout = %q\n%s", triple, layout, prelude)
	functions := []string{"__cxa_allocate_exception", "__cxa_throw", "__cxa_begin_catch", "__cxa_end_catch"}
	variables := slices.Concat(typeInfos, vtables, standardFiles, kits[library].standardStreams())
	for _, header := range headers {
		for _, variable := range header.Variables {
			if isNeededToBuild.MatchString(variable.Name) && library == abi.Libcxx {
				variables = append(variables, variable.Name)
			}
		}
		for _, function := range header.Functions {
			functions = append(functions, function.Name)
		}
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(functions))) {
		fmt.Fprintf(&text, "declare void @%q()\n", name)
	}
	for _, name := range variables {
		fmt.Fprintf(&text, "@%q = external global i8\n", name)
	}
	for _, each := range slices.Concat(plainSignatures["double"], plainSignatures["x86_fp80"][1:], oddSignatures) {
		each.define(&text)
	}
	return must(vm.Compile(must(ir.Parse("calls.ll", []byte(text.String()))), vm.CompileOptions{}))
}

var onLinux = sync.OnceValue(func() *vm.Program {
	headers := slices.Concat(libc.Headers(), cxx.Headers(abi.Libstdcxx))
	return compile("x86_64-unknown-linux-gnu", "e", abi.Libstdcxx, headers)
})

func (s signature) define(text *strings.Builder) {
	fmt.Fprintf(text, "define void @%q(ptr %%callee) personality ptr @personality {\n", s.name)
	var args []string
	for i, param := range s.params {
		bare, _, _ := strings.Cut(param, " sret")
		bare, _, _ = strings.Cut(bare, " byval")
		fmt.Fprintf(text, "  %%a%d = load %s, ptr getelementptr (i8, ptr @slots, i32 %d)\n", i, bare, (i+1)*slotSize)
		args = append(args, fmt.Sprintf("%s %%a%d", param, i))
	}
	named, store := "", ""
	if s.result != "void" {
		named, store = "%result = ", "store "+s.result+" %result, ptr @slots"
	}
	fmt.Fprintf(text, "  %sinvoke %s %%callee(%s) to label %%returned unwind label %%caught\n",
		named, s.result, strings.Join(args, ", "))
	fmt.Fprintf(text, "returned:\n  %s\n  ret void%s", store, epilogue)
}

// encode fills the slot of an argument. Most types that are wider than a word get the word all through.
func encode(param string, word uint64) []byte {
	words := slices.Repeat([]uint64{word}, slotSize/8)
	if param == "x86_fp80" {
		wide := softfloat.FromFloat64(softfloat.X87, math.Float64frombits(word))
		words[0], words[1] = wide.Low, wide.High
	}
	return must(binary.Append(nil, binary.LittleEndian, words))
}

// callThrough returns the first word of the result.
func callThrough(ctx context.Context, m *vm.Machine, name string, through signature, args []value) (uint64, error) {
	words := make([]byte, slotSize, (len(args)+1)*slotSize)
	for i, arg := range args {
		words = append(words, encode(through.params[i], arg.word)...)
	}
	callee, err := m.Global(name)
	if err != nil {
		return 0, err
	}
	slots := must(m.Global("slots"))
	if err := m.Write(slots, words); err != nil {
		return 0, err
	}
	if _, err := must(m.Function(through.name)).Call(ctx, callee); err != nil {
		return 0, err
	}
	return binary.LittleEndian.Uint64(must(m.Read(slots, 8))), nil
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
