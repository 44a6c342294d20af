package opt_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/analysis/opt"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

var randomCount = flag.Uint64("programs", 300, "how many random programs to optimise")

// The helpers give a random program its choices, and sum up all that it reads.
const helpers = `
@state = global i32 1
@sum = global i32 0
@kept = global ptr null
declare ptr @malloc(i64)
declare ptr @calloc(i64, i64)
declare void @free(ptr)

define i32 @next() {
  %old = load i32, ptr @state
  %product = mul i32 %old, 1103515245
  %new = add i32 %product, 12345
  store i32 %new, ptr @state
  %high = lshr i32 %new, 16
  ret i32 %high
}

define ptr @read(ptr %p) {
  %isNull = icmp eq ptr %p, null
  br i1 %isNull, label %done, label %add
add:
  %value = load i32, ptr %p
  %old = load i32, ptr @sum
  %product = mul i32 %old, 31
  %new = add i32 %product, %value
  store i32 %new, ptr @sum
  br label %done
done:
  ret ptr %p
}

define i32 @main() {
  call void @wander(i64 2000)
  call void @wander(i64 3000)
  %last = load ptr, ptr @kept
  call ptr @read(ptr %last)
  %sum = load i32, ptr @sum
  %byte = urem i32 %sum, 251
  ret i32 %byte
}
`

// In a statement A and B stand for variables, S for a size, and # for a number of its own.
var statements = []string{
	allocate, allocate, allocate + read + release, allocate + read + "call void @free(ptr %p#);",
	read, read, read, release,
	"%p# = call ptr @calloc(i64 1, i64 8); call ptr @read(ptr %p#); store i32 #, ptr %p#; store ptr %p#, ptr %A;",
	"%q# = load ptr, ptr %A; store ptr %q#, ptr %B;",
	"%q# = load ptr, ptr %A; %r# = call ptr @read(ptr %q#); store ptr %r#, ptr %B;",
	"%q# = load ptr, ptr %A; store ptr %q#, ptr @kept;",
	"%q# = load ptr, ptr %A; %h# = call ptr @malloc(i64 8); store ptr %q#, ptr %h#; call void @free(ptr %h#);",
	"store ptr null, ptr %A;",
	"%m# = load i64, ptr %n; %k# = add i64 %m#, 8; store i64 %k#, ptr %n;",
}

const (
	allocate = "%s# = load i64, ptr %n; %p# = call ptr @malloc(i64 S); %v# = call i32 @next();" +
		"store i32 %v#, ptr %p#; store ptr %p#, ptr %A;"
	read    = "%q# = load ptr, ptr %A; call ptr @read(ptr %q#);"
	release = "%f# = load ptr, ptr %A; call void @free(ptr %f#); store ptr null, ptr %A;"
)

// randomProgram jumps about at random, so its loops may nest in any way, or be irreducible. Some are faulty.
func randomProgram(seed uint64) []byte {
	random := rand.New(rand.NewPCG(seed, 0))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	var text strings.Builder
	text.WriteString("define void @wander(i64 %size) {;" +
		"%x = alloca ptr; %y = alloca ptr; %z = alloca ptr; %n = alloca i64;" +
		"store ptr null, ptr %x; store ptr null, ptr %y; store ptr null, ptr %z;" +
		"store i64 %size, ptr %n; br label %b0;")
	blocks := 2 + random.IntN(6)
	serial := 0
	for block := range blocks {
		fmt.Fprintf(&text, "b%d:;", block)
		for range random.IntN(3) {
			serial++
			size := pick("8", "8", "%size", fmt.Sprintf("%%s%d", serial))
			a, b := pick("x", "x", "y", "z"), pick("x", "y", "z")
			filler := strings.NewReplacer("#", fmt.Sprint(serial), "A", a, "B", b, "S", size)
			text.WriteString(filler.Replace(pick(statements...)))
		}
		fmt.Fprintf(&text, "%%c%[1]d = call i32 @next(); %%t%[1]d = trunc i32 %%c%[1]d to i1;", block)
		fmt.Fprintf(&text, "br i1 %%t%d, label %%b%d, label %%b%d;", block, block+1, random.IntN(blocks+1))
	}
	fmt.Fprintf(&text, "b%d:; ret void; }", blocks)
	return []byte(helpers + strings.ReplaceAll(text.String(), ";", "\n"))
}

func run(t *testing.T, module *ir.Module) (*vm.Result, error) {
	program, err := vm.Compile(module, vm.CompileOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return program.Run(t.Context(), vm.Options{})
}

func TestRandomProgramsKeepTheirResults(t *testing.T) {
	deeds := map[opt.Deed]int{}
	for seed := range *randomCount {
		text := randomProgram(seed)
		module := parse(t, text)
		before, err := run(t, module)
		if err != nil {
			continue
		}
		for _, outcome := range optimise(t, module) {
			deeds[outcome.Deed]++
		}
		after, err := run(t, parse(t, []byte(module.String())))
		if err != nil {
			t.Fatalf("seed %d: %v\n%s\nbecame\n%s", seed, err, text, module)
		}
		leaksMore := after.Heap.Allocations-after.Heap.Frees > before.Heap.Allocations-before.Heap.Frees
		if after.ExitStatus != before.ExitStatus || after.Heap.PeakBytes > before.Heap.PeakBytes || leaksMore {
			t.Fatalf("seed %d: %+v became %+v\n%s\nbecame\n%s", seed, before, after, text, module)
		}
	}
	if deeds[opt.Removed] == 0 || deeds[opt.Promoted] == 0 || deeds[opt.Hoisted] == 0 {
		t.Errorf("some pass has never been tried: %v", deeds)
	}
	t.Log(deeds)
}
