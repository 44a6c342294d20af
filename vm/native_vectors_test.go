package vm_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/irrun/irrun/vm"
)

var vectorSeeds = flag.Uint64("vectors.count", 60, "how many seeds TestEnginesAgreeOnVectors takes")

// vectorPrelude fills three arrays with bytes of which a mask has some bits, and prints them once @kernel has run.
const vectorPrelude = `
@format = constant [5 x i8] c"%lx\0A\00"
declare ptr @malloc(i64)
declare i32 @printf(ptr, ...)
define i32 @main() {
start:
  %all = call ptr @malloc(i64 SIZE)
  br label %fill
fill:
  %index = phi i64 [0, %start], [%next, %fill]
  %state = phi i64 [SEED, %start], [%mixed, %fill]
  %product = mul i64 %state, 6364136223846793005
  %mixed = add i64 %product, 1442695040888963407
  %turned = call i64 @llvm.bswap.i64(i64 %mixed)
  %word = and i64 %turned, MASK
  %at = getelementptr i64, ptr %all, i64 %index
  store i64 %word, ptr %at
  %next = add i64 %index, 1
  %more = icmp ult i64 %next, WRITTEN
  br i1 %more, label %fill, label %run
run:
  %result = call i64 @kernel(ptr %all, i64 %word)
  call i32 (ptr, ...) @printf(ptr @format, i64 %result)
  br label %print
print:
  %shown = phi i64 [0, %run], [%after, %print]
  %from = getelementptr i64, ptr %all, i64 %shown
  %value = load i64, ptr %from
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  %after = add i64 %shown, 1
  %printsMore = icmp ult i64 %after, WRITTEN
  br i1 %printsMore, label %print, label %done
done:
  ret i32 0
}
`

// A vectorWriter writes the body of a loop as a vectoriser would: all its vectors have as many lanes.
type vectorWriter struct {
	generator
	lanes    int
	elements []string
}

func (w *vectorWriter) typeOf(element string) string {
	return fmt.Sprintf("<%d x %s>", w.lanes, element)
}

var elementBits = map[string]int{"i8": 8, "i16": 16, "i32": 32, "i64": 64, "float": 32, "double": 64}

func (w *vectorWriter) place() string {
	return w.temporary("getelementptr i8, ptr %%here, i64 %d", w.IntN(16)*[]int{1, 16, 16}[w.IntN(3)])
}

func (w *vectorWriter) numbers(element string, most int) string {
	var lanes []string
	number, varies := w.IntN(most), w.IntN(4) == 0
	for range w.lanes {
		if varies {
			number = w.IntN(most)
		}
		lanes = append(lanes, fmt.Sprint(element, " ", number, map[bool]string{true: ".5"}[element[0] != 'i']))
	}
	return "<" + strings.Join(lanes, ", ") + ">"
}

func (w *vectorWriter) vector(element string) string {
	t, known := w.typeOf(element), w.visible[element]
	switch choice := w.IntN(10); {
	case choice < 6 && len(known) > 0:
		return known[len(known)-1-w.IntN(min(len(known), 4))]
	case choice == 6:
		return w.numbers(element, 128)
	case choice == 7:
		first := w.temporary("insertelement %s poison, %s %%scalar.%[2]s, i32 0", t, element)
		return w.temporary("shufflevector %s %s, %[1]s poison, %[3]s zeroinitializer", t, first, w.typeOf("i32"))
	}
	return w.temporary("load %s, ptr %s, align 1", t, w.place())
}

func (w *vectorWriter) intrinsic(name, element string, operands ...string) string {
	t := w.typeOf(element)
	suffix := strings.NewReplacer("float", "f32", "double", "f64").Replace(element)
	arguments := strings.Join(operands, ", "+t+" ")
	return w.temporary("call %s @llvm.%s.v%d%s(%[1]s %[5]s)", t, name, w.lanes, suffix, arguments)
}

func (w *vectorWriter) ofFloats(element string) string {
	a, b := w.vector(element), w.vector(element)
	if w.IntN(5) == 0 {
		return w.intrinsic("fmuladd", element, a, b, w.vector(element))
	}
	return w.temporary("%s %s %s, %s", w.pick("fadd", "fsub", "fmul", "fdiv"), w.typeOf(element), a, b)
}

func (w *vectorWriter) ofIntegers(element string) string {
	t, a, b, bits := w.typeOf(element), w.vector(element), w.vector(element), elementBits[element]
	switch w.IntN(10) {
	case 6:
		return w.temporary("add %s %s, %s", t, w.temporary("mul %s %s, %s", t, a, b), w.vector(element))
	case 0:
		return w.temporary("%s %s %s, %s", w.pick("shl", "lshr", "ashr"), t, a, w.numbers(element, bits))
	case 1:
		return w.intrinsic(w.pick("smin", "smax", "umin", "umax"), element, a, b)
	case 2:
		return w.intrinsic("fshl", element, a, b, w.numbers(element, bits))
	case 3:
		holds := w.temporary("icmp %s %s %s, %s", w.pick("eq", "ne", "slt", "sge", "sgt", "ult", "ule", "ugt"), t, a, b)
		if w.IntN(3) == 0 {
			return w.temporary("%s %s %s to %s", w.pick("zext", "sext"), w.typeOf("i1"), holds, t)
		}
		return w.temporary("select %s %s, %s %s, %[3]s %[5]s", w.typeOf("i1"), holds, t, w.vector(element), a)
	case 4, 5:
		other := w.pick(w.elements...)
		if other == element || other[0] != 'i' && elementBits[other] != bits {
			return a
		}
		cast := map[bool]string{true: "trunc", false: w.pick("zext", "sext")}[elementBits[other] > bits]
		if other[0] != 'i' {
			cast = "bitcast"
		}
		return w.temporary("%s %s %s to %s", cast, w.typeOf(other), w.vector(other), t)
	}
	op := w.pick("add", "sub", "mul", "and", "or", "xor", "add", "sub", "mul", "add nsw", "sub nsw", "mul nsw")
	return w.temporary("%s %s %s, %s", op, t, a, b)
}

func (w *vectorWriter) statement() {
	element := w.pick(w.elements...)
	t, made := w.typeOf(element), ""
	if element[0] == 'i' {
		made = w.ofIntegers(element)
	} else {
		made = w.ofFloats(element)
	}
	w.visible[element] = append(w.visible[element], made)
	switch w.IntN(12) {
	case 0, 1, 2, 3:
		w.line("store %s %s, ptr %s, align 1", t, made, w.place())
	case 4:
		lane := w.temporary("extractelement %s %s, i32 %d", t, made, w.IntN(w.lanes))
		w.line("store %s %s, ptr %s, align 1", element, lane, w.place())
	case 5:
		w.line(w.pick("call i32 (ptr, ...) @printf(ptr @format, i64 %%round)", "", "", ""))
	}
}

// randomVectors returns a loop that may run into memory that is not written, or off the end.
func randomVectors(random *rand.Rand) string {
	w := &vectorWriter{generator: generator{Rand: random, body: new(strings.Builder)}, lanes: 2 << random.IntN(4)}
	w.visible = map[string][]string{}
	for range 1 + w.IntN(3) {
		w.elements = append(w.elements, w.pick("i8", "i8", "i16", "i32", "i32", "i64", "float", "double"))
	}
	w.line("define i64 @kernel(ptr %%all, i64 %%scalar.i64) noinline {\nstart:")
	for _, bits := range []int{8, 16, 32} {
		w.line("%%scalar.i%d = trunc i64 %%scalar.i64 to i%[1]d", bits)
	}
	w.line("%%scalar.float = sitofp i8 %%scalar.i8 to float\n  %%scalar.double = sitofp i16 %%scalar.i16 to double")
	w.line("br label %%loop\nloop:\n  %%round = phi i64 [0, %%start], [%%next, %%loop]")
	w.line("%%here = getelementptr [3 x i64], ptr %%all, i64 %%round")
	for range 2 + w.IntN([]int{6, 40}[w.IntN(2)]) {
		w.statement()
	}
	w.line("%%next = add i64 %%round, 1\n  %%more = icmp ult i64 %%next, 12")
	w.line("br i1 %%more, label %%loop, label %%done\ndone:")
	for _, element := range w.elements[:w.IntN(2)] {
		w.line("store %s %s, ptr %%all, align 1", w.typeOf(element), w.vector(element))
	}
	w.line("ret i64 %%next\n}")
	words := []int{80, 80, 80, 80, 45}
	size := words[w.IntN(len(words))]
	return strings.NewReplacer(
		"SIZE", fmt.Sprint(8*size), "WRITTEN", fmt.Sprint(min(size, words[w.IntN(len(words))])),
		"SEED", fmt.Sprint(w.Int64()), "MASK", w.pick("-1", "u0x0000000F0000000F", "u0x0307030703070307"),
	).Replace(vectorPrelude) + w.body.String()
}

func TestEnginesAgreeOnVectors(t *testing.T) {
	for seed := range *vectorSeeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 0))
			text := randomVectors(random)
			options := vm.Options{Checks: map[string]vm.Level{"uninitialized": vm.Warn}}
			if random.IntN(8) == 0 {
				options.MaxSteps = 700 + random.Uint64N(2000)
			}
			if _, _ = runOnBothEngines(t, compileText(t, text), options); t.Failed() {
				t.Log(text)
			}
		})
	}
}
