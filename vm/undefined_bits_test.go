package vm_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

var bitSeeds = flag.Int("bits", 400, "how many seeds TestUnwrittenBitsAreFollowed tries")

// A hop is IR that makes the i64 %out from the i64 %in. Its own values begin with %_. MASK is a random
// number, COUNT one below 64, BYTE one below 8, and OTHER is the first word that was loaded.

// exactHops take each bit of their result from at most one bit.
var exactHops = []string{
	"%out = and i64 %in, MASK",
	"%out = or i64 %in, MASK",
	"%out = xor i64 %in, MASK",
	"%out = shl i64 %in, COUNT",
	"%out = lshr i64 %in, COUNT",
	"%out = ashr i64 %in, COUNT",
	"%_n = load volatile i64, ptr @five; %out = lshr i64 %in, %_n",
	"%_n = load volatile i64, ptr @five; %out = shl i64 %in, %_n",
	"%_n = load volatile i64, ptr @five; %out = or i64 %in, %_n",
	"%_a = trunc i64 %in to i32; %_b = ashr i32 %_a, BYTE; %out = sext i32 %_b to i64",
	"%_a = trunc i64 %in to i13; %out = zext i13 %_a to i64",
	"%out = mul i64 %in, 16",
	"%out = call i64 @llvm.bswap.i64(i64 %in)",
	"%out = call i64 @llvm.fshl.i64(i64 %in, i64 %in, i64 COUNT)",
	"%_a = sext i64 %in to i200; %_b = shl i200 %_a, 70; %_c = lshr i200 %_b, 9BYTE; %out = trunc i200 %_c to i64",
	`%_a = bitcast i64 %in to <4 x i16>; %_b = shufflevector <4 x i16> %_a, <4 x i16> zeroinitializer,
		<4 x i32> <i32 2, i32 0, i32 5, i32 3>; %out = bitcast <4 x i16> %_b to i64`,
	`%_a = bitcast i64 %in to <8 x i8>; %_n = load volatile i64, ptr @five; %_b = extractelement <8 x i8> %_a, i64 %_n
		%_c = insertelement <8 x i8> %_a, i8 %_b, i32 BYTE; %_d = insertelement <8 x i8> %_c, i8 1, i64 %_n
		%out = bitcast <8 x i8> %_d to i64`,
	`%_a = insertvalue <{i8, i64}> zeroinitializer, i64 %in, 1; %_b = call <{i8, i64}> @pair(<{i8, i64}> %_a)
		%out = extractvalue <{i8, i64}> %_b, 1`,
	"%_a = bitcast i64 %in to double; %_b = fneg double %_a; %out = bitcast double %_b to i64",
	"%out = call i64 @same(i64 %in)",
	"%_f = load volatile ptr, ptr @pointer; %out = call i64 %_f(i64 %in)",
	"%out = call i64 @sixth(i64 1, i64 2, i64 3, i64 4, i64 5, i64 %in)",
	"%out = call i64 (i32, ...) @variadic(i32 0, i64 %in)",
	"%_c = load volatile i1, ptr @five; %out = select i1 %_c, i64 %in, i64 0",
	"%_v = alloca i64; store i64 %in, ptr %_v; %out = load i64, ptr %_v",
	`%_v = alloca i64; store i64 %in, ptr %_v; %_p = getelementptr i8, ptr %_v, i32 BYTE; store i8 7, ptr %_p
		%out = load i64, ptr %_v`,
	"%_p = getelementptr i8, ptr @slot, i32 BYTE; store i64 %in, ptr %_p; %out = load i64, ptr %_p",
	`store i64 %in, ptr @slot; %_p = getelementptr i8, ptr @slot, i32 BYTE
		call void @llvm.memmove.p0.p0.i64(ptr %_p, ptr @slot, i64 11, i1 false); %out = load i64, ptr %_p`,
	`%_a = call ptr @malloc(i64 24); %_p = getelementptr i8, ptr %_a, i32 BYTE; store i64 %in, ptr %_p
		%_fence = call ptr @malloc(i64 1); %_b = call ptr @realloc(ptr %_a, i64 BYTE20)
		%_q = getelementptr i8, ptr %_b, i32 BYTE; %out = load i64, ptr %_q`,
	`%_a = alloca [9 x i64]; store i64 %in, ptr %_a; %out = call i64 @byValue(ptr byval([9 x i64]) %_a)`,
	`%_a = trunc i64 %in to i8; call void @llvm.memset.p0.i64(ptr @slot, i8 %_a, i64 13, i1 false)
		%out = load i64, ptr @slot`,
}

// After one of looseHops, irrun may take a bit for undefined that happens not to be.
var looseHops = []string{
	"%out = add i64 %in, MASK",
	"%out = add i64 %in, OTHER",
	"%out = sub i64 OTHER, %in",
	"%out = mul i64 %in, MASK",
	"%_a = mul i64 %in, OTHER; %out = add i64 %_a, %in",
	"%out = udiv i64 %in, 1COUNT",
	"%out = urem i64 %in, 1COUNT",
	"%out = sdiv i64 %in, 1COUNT",
	"%_n = and i64 OTHER, 63; %out = lshr i64 %in, %_n",
	"%_c = icmp slt i64 %in, MASK; %out = select i1 %_c, i64 MASK, i64 OTHER",
	"%_c = icmp ule i64 %in, OTHER; %out = sext i1 %_c to i64",
	"%out = call i64 @llvm.smax.i64(i64 %in, i64 OTHER)",
	"%out = call i64 @llvm.ctpop.i64(i64 %in)",
	"%out = call i64 @llvm.cttz.i64(i64 %in, i1 false)",
	"%_a = sitofp i64 %in to float; %_b = fadd float %_a, 1.0; %_c = fpext float %_b to double; " +
		"%out = bitcast double %_c to i64",
	"%_a = zext i64 %in to i128; %_b = mul i128 %_a, %_a; %_c = lshr i128 %_b, COUNT; %out = trunc i128 %_c to i64",
	"%_a = getelementptr i32, ptr null, i64 %in; %out = ptrtoint ptr %_a to i64",
}

const hopHelpers = `@five = global i64 5; @slot = global [32 x i8] zeroinitializer; @pointer = global ptr @same
declare ptr @malloc(i64); declare ptr @realloc(ptr, i64)
define i64 @same(i64 %x) noinline { ret i64 %x }
define <{i8, i64}> @pair(<{i8, i64}> %x) noinline { ret <{i8, i64}> %x }
define i64 @sixth(i64, i64, i64, i64, i64, i64 %x) noinline { ret i64 %x }
define i64 @byValue(ptr byval([9 x i64]) %p) { %x = load i64, ptr %p; ret i64 %x }
define i64 @variadic(i32, ...) {
	%list = alloca [4 x i64]; call void @llvm.va_start(ptr %list); %x = va_arg ptr %list, i64; ret i64 %x
}
`

// hopProgram writes some bytes of a fresh object, sends a word of it through some hops,
// and branches on one bit. FILL stands where the object may first be filled with garbage.
func hopProgram(random *rand.Rand, hops []string) string {
	var text strings.Builder
	fresh := []string{"alloca [2 x i64]", "alloca [16 x i64]", "call ptr @malloc(i64 16)"}[random.IntN(3)]
	fmt.Fprintf(&text, "%s define i32 @main() {\n%%fresh = %s\nFILL\n", hopHelpers, fresh)
	for i := range random.IntN(6) {
		size := 1 << random.IntN(3)
		fmt.Fprintf(&text, "%%at%d = getelementptr i8, ptr %%fresh, i32 %d\n", i, random.IntN(12/size)*size)
		fmt.Fprintf(&text, "store i%d %d, ptr %%at%d\n", 8*size, random.IntN(100), i)
	}
	fmt.Fprintf(&text, "%%from = getelementptr i8, ptr %%fresh, i32 %d\n", random.IntN(2)*random.IntN(5))
	text.WriteString("%word0 = load i64, ptr %from\n")
	count := random.IntN(5)
	for i := range count {
		text.WriteString(strings.NewReplacer(
			"%in", fmt.Sprint("%word", i), "%out", fmt.Sprint("%word", i+1), "%_", fmt.Sprint("%hop", i),
			"OTHER", "%word0", "MASK", fmt.Sprint(int64(random.Uint64())), "COUNT", fmt.Sprint(random.IntN(64)),
			"BYTE", fmt.Sprint(random.IntN(8)),
		).Replace(hops[random.IntN(len(hops))]) + "\n")
	}
	fmt.Fprintf(&text, "%%bit = and i64 %%word%d, %d\n", count, int64(1)<<random.IntN(64))
	text.WriteString("%set = icmp ne i64 %bit, 0; br i1 %set, label %yes, label %no; yes: ret i32 1; no: ret i32 0 }")
	return strings.ReplaceAll(text.String(), "; ", "\n")
}

// runHops returns the exit status, or -1 for a use of unwritten bits.
func runHops(t *testing.T, text, fill string, unoptimized bool) int {
	t.Helper()
	text = strings.Replace(text, "FILL", fill, 1)
	module, err := ir.Parse("hops.ll", []byte(text))
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	program, err := vm.Compile(module, vm.CompileOptions{Unoptimized: unoptimized})
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	result, err := runOnBothEngines(t, program, vm.Options{MaxHeap: 1 << 20})
	if found, ok := errors.AsType[*vm.Fault](err); ok && found.Kind == "uninitialized" {
		return -1
	}
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return result.ExitStatus
}

// The judge is the program itself: the unwritten bits matter if other garbage in their place changes the outcome.
func TestUnwrittenBitsAreFollowed(t *testing.T) {
	t.Parallel()
	for seed := range uint64(*bitSeeds) {
		random := rand.New(rand.NewPCG(seed, 0))
		hops, isExact := exactHops, seed%2 == 0
		garbage := []int64{0, -1}
		if !isExact {
			hops = slices.Concat(looseHops, exactHops[:6])
			garbage = append(garbage, random.Int64(), -random.Int64(), random.Int64())
		}
		text := hopProgram(random, hops)
		outcomes := map[int]bool{}
		for _, word := range garbage {
			fill := fmt.Sprintf("store [2 x i64] [i64 %d, i64 %[1]d], ptr %%fresh", word)
			outcomes[runHops(t, text, fill, false)] = true
		}
		for _, unoptimized := range []bool{false, true} {
			isReported, matters := runHops(t, text, "", unoptimized) < 0, len(outcomes) > 1
			if outcomes[-1] || matters && !isReported || isExact && isReported && !matters {
				t.Fatalf("seed %d, unoptimized %v: reported %v, but the outcomes are %v\n%s",
					seed, unoptimized, isReported, outcomes, text)
			}
		}
	}
}
