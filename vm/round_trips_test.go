package vm_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

var tripSeeds = flag.Int("trips", 300, "how many seeds TestPointersSurviveRoundTrips tries")

// A trip is IR that turns the pointer %in into the same address, %out. Its own values begin with %_, and WORD is
// the integer that is as wide as a pointer. OFFSET is a random number below 8.
type trip struct {
	name string
	code string
}

// viaInteger makes a trip of IR that turns the integer %_a into %_z.
func viaInteger(name, integer, code string) trip {
	const casts = "%%_a = ptrtoint ptr %%in to %[1]s; %s; %%out = inttoptr %[1]s %%_z to ptr"
	return trip{name, fmt.Sprintf(casts, integer, code)}
}

// viaCopy makes a trip of IR that copies 32 bytes from %_from to %_to, which have the pointer at any offset.
// The destination has held another pointer to the same address, which is stale by now.
func viaCopy(name, code string) trip {
	return trip{name, `%_from = call ptr @calloc(WORD 1, WORD 48); %_to = call ptr @calloc(WORD 1, WORD 48)
		%_source = getelementptr i8, ptr %_from, i32 OFFSET; %_target = getelementptr i8, ptr %_to, i32 OFFSET
		store ptr %in, ptr %_source; store ptr %earlier, ptr %_target; ` + code + `
		%out = load ptr, ptr %_target; call void @free(ptr %_from); call void @free(ptr %_to)`}
}

func copyInPieces(piece string) trip {
	return viaCopy("pieces of "+piece, `call void @"copy `+piece+`"(ptr %_to, ptr %_from)`)
}

var pieces = []string{"i8", "i16", "i32", "i64", "double", "<2 x i64>", "<4 x i32>", "<16 x i8>", "i128", "[4 x i64]"}

// After these, a pointer is checked as exactly as before.
var keepingTrips = func() []trip {
	trips := []trip{
		viaInteger("cast", "WORD", "%_z = add WORD %_a, 0"),
		viaInteger("there and back", "WORD", `%_n = load WORD, ptr @small; %_b = add WORD %_n, %_a
			%_z = sub WORD %_b, %_n`),
		viaInteger("low bits", "WORD", "%_b = or WORD %_a, 5; %_z = and WORD %_b, -8"),
		viaInteger("low bits by XOR", "WORD", `%_n = load WORD, ptr @small; %_b = xor WORD %_n, %_a
			%_z = xor WORD %_b, %_n`),
		viaInteger("rounding", "WORD", "%_b = add WORD %_a, 7; %_c = udiv WORD %_b, 8; %_z = mul WORD %_c, 8"),
		viaInteger("NaN box", "i64", `%_b = or i64 %_a, -1125899906842624; %_c = bitcast i64 %_b to double
			%_d = call double @sameDouble(double %_c); %_e = bitcast double %_d to i64
			%_z = and i64 %_e, 281474976710655`),
		viaInteger("box by variables", "i64", `%_m = load i64, ptr @box; %_b = or i64 %_m, %_a; store i64 %_b, ptr @slot
			%_c = load i64, ptr @slot; %_n = xor i64 %_m, -1; %_z = and i64 %_n, %_c`),
		viaInteger("box by sums", "i64", "%_m = load i64, ptr @box; %_b = add i64 %_m, %_a; %_z = sub i64 %_b, %_m"),
		viaInteger("box by shifts", "i64", `%_b = or i64 %_a, -281474976710656; %_c = shl i64 %_b, 16
			%_z = ashr i64 %_c, 16`),
		viaInteger("XOR list", "WORD", `%_n = ptrtoint ptr %neighbour to WORD; %_b = xor WORD %_a, %_n
			%_z = xor WORD %_b, %_n`),
		viaInteger("complement", "WORD", "%_b = xor WORD %_a, -1; %_z = xor WORD %_b, -1"),
		viaInteger("double", "WORD", "%_b = uitofp WORD %_a to double; %_z = fptoui double %_b to WORD"),
		viaInteger("beside a counter", "i128", `%_b = shl i128 %_a, 64; %_c = or i128 %_b, 77; store i128 %_c, ptr @slot
			%_d = load i128, ptr @slot; %_z = lshr i128 %_d, 64`),
		viaInteger("atomics", "WORD", `%_b = atomicrmw xchg ptr @slot, WORD %_a seq_cst
			%_c = atomicrmw or ptr @slot, WORD 1 seq_cst; %_d = or WORD %_a, 1
			%_e = cmpxchg ptr @slot, WORD %_d, WORD 0 seq_cst seq_cst; %_f = extractvalue {WORD, i1} %_e, 0
			%_z = and WORD %_f, -2`),
		{"variable", "%_v = alloca ptr; store ptr %in, ptr %_v; %out = load ptr, ptr %_v"},
		{"small struct", `%_v = alloca {ptr, ptr}; %_f = getelementptr {ptr, ptr}, ptr %_v, i32 0, i32 1
			store ptr %earlier, ptr %_v; store ptr %in, ptr %_f; %out = load ptr, ptr %_f`},
		{"packed struct", `%_a = insertvalue <{i8, ptr}> zeroinitializer, ptr %in, 1; store <{i8, ptr}> %_a, ptr @slot
			store i8 1, ptr @slot; %_b = load <{i8, ptr}>, ptr @slot; %out = extractvalue <{i8, ptr}> %_b, 1`},
		{"result of two words", `%_a = call {ptr, ptr} @pair(ptr %earlier, ptr %in)
			%out = extractvalue {ptr, ptr} %_a, 1`},
		{"vector", `%_a = insertelement <2 x ptr> zeroinitializer, ptr %in, i32 1; store <2 x ptr> %_a, ptr @slot
			%_b = load <2 x ptr>, ptr @slot; %_i = load i32, ptr @one; %out = extractelement <2 x ptr> %_b, i32 %_i`},
		{"select", "%_a = load i1, ptr @one; %out = select i1 %_a, ptr %in, ptr %earlier"},
		{"sixth argument", "%out = call ptr @sixth(ptr null, i8 0, ptr %earlier, double 0.0, i32 0, ptr %in)"},
		{"mismatched call", "%_f = load ptr, ptr @sameWordPointer; %out = call ptr %_f(ptr %in, i32 0)"},
		{"variadic", "%out = call ptr (i32, ...) @firstVariadic(i32 0, ptr %in)"},
		{"by value", "store ptr %in, ptr @slot; %out = call ptr @byValue(ptr byval([3 x ptr]) @slot)"},
		{"library", "%out = call ptr @memmove(ptr %in, ptr %in, WORD 0)"},
		{"realloc", `%_a = call ptr @malloc(WORD 16); %_wall = call ptr @malloc(WORD 16)
			%_b = getelementptr i8, ptr %_a, i32 OFFSET; store ptr %in, ptr %_b
			%_c = call ptr @realloc(ptr %_a, WORD 9000)
			%_d = getelementptr i8, ptr %_c, i32 OFFSET; %out = load ptr, ptr %_d
			call void @free(ptr %_c); call void @free(ptr %_wall)`},
		{"distance that is only compared", `%_a = ptrtoint ptr %in to WORD; %_b = ptrtoint ptr %neighbour to WORD
			%_c = sub WORD %_b, %_a; %_d = icmp eq WORD %_c, 1; %out = select i1 %_d, ptr null, ptr %in`},
		viaCopy("memcpy", "call void @llvm.memcpy.p0.p0.i32(ptr %_to, ptr %_from, i32 32, i1 false)"),
		viaCopy("memmove by odd steps", `%_odd = getelementptr i8, ptr %_from, i32 3
			call ptr @memmove(ptr %_odd, ptr %_from, WORD 32); call ptr @memcpy(ptr %_to, ptr %_odd, WORD 32)`),
	}
	for _, piece := range pieces {
		trips = append(trips, copyInPieces(piece))
	}
	return trips
}()

// After these, a pointer is judged by its address.
var losingTrips = []trip{
	viaInteger("XOR with a link that has lost its tag", "WORD", `%_n = ptrtoint ptr %neighbour to WORD
		%_b = xor WORD %_a, %_n; %_c = mul WORD %_b, 3; %_d = udiv WORD %_c, 3; %_z = xor WORD %_d, %_n`),
	viaInteger("digits", "i64", `%_b = udiv i64 %_a, 10; %_c = urem i64 %_a, 10; %_d = mul i64 %_b, 10
			%_z = add i64 %_c, %_d`),
	viaInteger("high half of another", "i64", `%_n = ptrtoint ptr %neighbour to i64; %_b = lshr i64 %_n, 32
		%_c = shl i64 %_b, 32; %_d = and i64 %_a, 4294967295; %_z = add i64 %_c, %_d`),
	{"text", `call i32 (ptr, ptr, ...) @sprintf(ptr @slot, ptr @format, ptr %in); %_v = alloca ptr
		store ptr %earlier, ptr %_v; call i32 (ptr, ptr, ...) @sscanf(ptr @slot, ptr @format, ptr %_v)
		%out = load ptr, ptr %_v`},
}

// These reach the address from another object.
var offsetTrips = []trip{
	{"offset", `%_a = ptrtoint ptr %in to WORD; %_b = ptrtoint ptr %neighbour to WORD; %_c = sub WORD %_a, %_b
		%out = getelementptr i8, ptr %neighbour, WORD %_c`},
	{"offset in 32 bits", `%_a = ptrtoint ptr %in to i32; %_b = ptrtoint ptr %neighbour to i32; %_c = sub i32 %_a, %_b
		store i32 %_c, ptr @slot; %_d = load i32, ptr @slot; %out = getelementptr i8, ptr %neighbour, i32 %_d`},
	{"offset less one", `%_a = ptrtoint ptr %in to WORD; %_b = ptrtoint ptr %neighbour to WORD; %_c = xor WORD %_b, -1
		%_d = add WORD %_a, %_c; %_e = getelementptr i8, ptr %neighbour, WORD %_d
		%out = getelementptr i8, ptr %_e, i32 1`},
	{"rebasing from a freed block", `%_old = call ptr @malloc(WORD 64); call void @free(ptr %_old)
		%_a = ptrtoint ptr %in to WORD; %_b = ptrtoint ptr %_old to WORD; %_c = sub WORD %_a, %_b
		%_d = ashr exact WORD %_c, 2; %out = getelementptr i32, ptr %_old, WORD %_d`},
	{"rebasing in two steps", `%_a = ptrtoint ptr %in to WORD; %_b = ptrtoint ptr @slot to WORD; %_c = sub WORD 0, %_b
		%_d = getelementptr i8, ptr @slot, WORD %_c; %out = getelementptr i8, ptr %_d, WORD %_a`},
	viaInteger("rebasing as integers", "WORD", `%_n = ptrtoint ptr %neighbour to WORD; %_b = add WORD %_n, %_a
		%_z = sub WORD %_b, %_n`),
}

const tripHelpers = `
@slot = global [32 x i8] zeroinitializer, align 16
@small = global WORD 3
@one = global i32 1
@box = global i64 -1125899906842624
@format = constant [3 x i8] c"%p\00"
@sameWordPointer = global ptr @sameWord
declare ptr @malloc(WORD)
declare ptr @calloc(WORD, WORD)
declare ptr @realloc(ptr, WORD)
declare void @free(ptr)
declare ptr @memcpy(ptr, ptr, WORD)
declare ptr @memmove(ptr, ptr, WORD)
declare i32 @sprintf(ptr, ptr, ...)
declare i32 @sscanf(ptr, ptr, ...)
declare void @llvm.memcpy.p0.p0.i32(ptr, ptr, i32, i1)
declare void @llvm.va_start(ptr)
define double @sameDouble(double %x) optnone noinline { ret double %x }
define WORD @sameWord(WORD %x) { ret WORD %x }
define ptr @sixth(ptr %a, i8 %b, ptr %c, double %d, i32 %e, ptr %f) optnone noinline { ret ptr %f }
define {ptr, ptr} @pair(ptr %a, ptr %b) optnone noinline {
	%x = insertvalue {ptr, ptr} poison, ptr %a, 0; %y = insertvalue {ptr, ptr} %x, ptr %b, 1; ret {ptr, ptr} %y
}
define ptr @byValue(ptr byval([3 x ptr]) %s) { %p = load ptr, ptr %s; ret ptr %p }
define ptr @firstVariadic(i32 %n, ...) {
	%list = alloca [24 x i8], align 8; call void @llvm.va_start(ptr %list); %p = va_arg ptr %list, ptr; ret ptr %p
}
`

const copyLoop = `
define void @"copy PIECE"(ptr %to, ptr %from) {
entry:
	%end = getelementptr i8, ptr %from, i32 32; br label %loop
loop:
	%s = phi ptr [%from, %entry], [%s1, %loop]; %t = phi ptr [%to, %entry], [%t1, %loop]
	%piece = load PIECE, ptr %s; store PIECE %piece, ptr %t
	%s1 = getelementptr PIECE, ptr %s, i32 1; %t1 = getelementptr PIECE, ptr %t, i32 1
	%more = icmp ne ptr %s1, %end; br i1 %more, label %loop, label %done
done:
	ret void
}
`

// A use is what a program does around its trips, and how that must end.
type use struct {
	name, before, after string
	fault               string // or empty
	needsTag            bool
}

var uses = []use{
	{name: "correct", after: `%last = getelementptr i8, ptr %p, i32 31; store i8 42, ptr %last
		%own = getelementptr i8, ptr %block, i32 31; %seen = load i8, ptr %own; %same = icmp eq i8 %seen, 42
		%status = select i1 %same, i32 0, i32 1; call void @free(ptr %p); ret i32 %status`},
	{name: "freed", after: "call void @free(ptr %block); store i8 0, ptr %p", fault: "use-after-free"},
	{name: "across the end", after: `%q = getelementptr i8, ptr %p, i32 30
			store i32 0, ptr %q`, fault: "out-of-bounds"},
	{
		name: "into the neighbour", after: "%q = getelementptr i8, ptr %p, i32 32; store i8 0, ptr %q",
		fault: "out-of-bounds", needsTag: true,
	},
	{
		name: "far away", after: "%q = getelementptr i8, ptr %p, i64 4294967264; store i8 0, ptr %q",
		fault: "out-of-bounds", needsTag: true,
	},
	{
		name: "freed and reused afterwards", fault: "use-after-free", needsTag: true,
		after: "call void @free(ptr %block); call ptr @malloc(WORD 32); store i8 0, ptr %p",
	},
	{
		name: "freed twice, and reused before", before: "call void @free(ptr %block); call ptr @malloc(WORD 32)",
		after: "call void @free(ptr %p)", fault: "double-free", needsTag: true,
	},
}

// tripProgram sends a pointer to a block on some trips. The block has a neighbour, and the address of a dead one.
func tripProgram(random *rand.Rand, isNarrow bool, trips []trip, how use) string {
	var text strings.Builder
	text.WriteString(tripHelpers)
	for _, piece := range pieces {
		text.WriteString(strings.ReplaceAll(copyLoop, "PIECE", piece))
	}
	text.WriteString(`define i32 @main() {
		%earlier = call ptr @malloc(WORD 32); %neighbour = call ptr @malloc(WORD 32); call void @free(ptr %earlier)
		%block = call ptr @malloc(WORD 32); ` + how.before + "\n")
	in := "%block"
	for i, each := range trips {
		out := fmt.Sprint("%after", i)
		names := strings.NewReplacer(
			"%in,", in+",", "%in ", in+" ", "%in)", in+")", "%in\n", in+"\n", "%out", out,
			"%_", fmt.Sprintf("%%trip%d.", i), "OFFSET", fmt.Sprint(random.IntN(8)))
		text.WriteString(names.Replace(each.code + "\n"))
		in = out
	}
	fmt.Fprintf(&text, "%%p = getelementptr i8, ptr %s, i32 0; %s\n", in, how.after)
	if how.fault != "" {
		text.WriteString("ret i32 0\n")
	}
	text.WriteString("}\n")

	word, target := "i64", ""
	if isNarrow {
		word, target = "i32", `target datalayout = "e-p:32:32"; target triple = "i686-linux-gnu"`
	}
	return strings.NewReplacer("WORD", word, "; ", "\n").Replace(target + text.String())
}

func runTrips(t *testing.T, text string, unoptimized bool, options vm.Options) (fault string) {
	t.Helper()
	module, err := ir.Parse("trips.ll", []byte(text))
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	program, err := vm.Compile(module, vm.CompileOptions{Unoptimized: unoptimized})
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	options.MaxHeap = 1 << 20
	result, err := runOnBothEngines(t, program, options)
	if found, ok := errors.AsType[*vm.Fault](err); ok {
		return found.Kind
	}
	if err != nil || result.ExitStatus != 0 {
		t.Fatalf("status %d, %v\n%s", result.ExitStatus, err, text)
	}
	return ""
}

func TestPointersSurviveRoundTrips(t *testing.T) {
	t.Parallel()
	for seed := range uint64(*tripSeeds) {
		random := rand.New(rand.NewPCG(seed, 0))
		keepsTag := seed%3 != 0
		var trips []trip
		var names []string
		for range 1 + random.IntN(5) {
			choices := keepingTrips
			if !keepsTag {
				choices = [][]trip{keepingTrips, losingTrips, offsetTrips}[random.IntN(3)]
			}
			trips = append(trips, choices[random.IntN(len(choices))])
			names = append(names, trips[len(trips)-1].name)
		}
		isNarrow, unoptimized := random.IntN(2) == 0, random.IntN(2) == 0
		for _, how := range uses {
			if how.needsTag && !keepsTag {
				continue
			}
			options := []vm.Options{{}, {Allocator: new(heap.Arena)}, {Collect: true}}[random.IntN(3)]
			got := runTrips(t, tripProgram(random, isNarrow, trips, how), unoptimized, options)
			// A pointer that came from another object is reported against that one.
			if got != how.fault && (keepsTag || got == "" || how.fault == "") {
				t.Errorf("seed %d (32-bit %v, unoptimized %v): %s after %q gives %q, want %q",
					seed, isNarrow, unoptimized, how.name, names, got, how.fault)
			}
		}
	}
}
