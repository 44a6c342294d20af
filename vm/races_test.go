package vm_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

var raceSeeds = flag.Uint64("races.count", 40, "how many seeds TestEnginesAgreeOnRandomRaces takes")

// Three threads run @work, each with a band of @shared. The middle one spans two pages of the detector's shadow.
const sharingFrame = `
@shared = global [16384 x i8] zeroinitializer, align 8192
@locks = global [2 x [40 x i8]] zeroinitializer, align 8
@barrier = global [32 x i8] zeroinitializer, align 8
@counter = global i32 0
declare i32 @pthread_create(ptr, ptr, ptr, ptr)
declare i32 @pthread_join(i64, ptr)
declare i32 @pthread_mutex_lock(ptr)
declare i32 @pthread_mutex_unlock(ptr)
declare i32 @pthread_barrier_init(ptr, ptr, i32)
declare i32 @pthread_barrier_wait(ptr)

define i32 @main() {
	%first = alloca i64
	%second = alloca i64
	call i32 @pthread_barrier_init(ptr @barrier, ptr null, i32 3)
	call i32 @pthread_create(ptr %first, ptr null, ptr @work, ptr getelementptr (i8, ptr @shared, i64 7552))
	call i32 @pthread_create(ptr %second, ptr null, ptr @work, ptr getelementptr (i8, ptr @shared, i64 8064))
	call ptr @work(ptr getelementptr (i8, ptr @shared, i64 8576))
	%a = load i64, ptr %first
	call i32 @pthread_join(i64 %a, ptr null)
	%b = load i64, ptr %second
	call i32 @pthread_join(i64 %b, ptr null)
	ret i32 0
}
`

// work returns a thread's function, which does something so many times. That has its own band in %own.
func work(rounds int, round string) string {
	return fmt.Sprintf(`
define ptr @work(ptr %%own) {
entry:
	br label %%again
again:
	%%round = phi i32 [ 0, %%entry ], [ %%next, %%again ]
%s	%%next = add i32 %%round, 1
	%%more = icmp ult i32 %%next, %d
	br i1 %%more, label %%again, label %%end
end:
	ret ptr null
}`, round, rounds)
}

// randomSweep returns a function that reads or writes along a band, and two that call it.
func randomSweep(random *rand.Rand, number int) string {
	types := []string{"i8", "i16", "i24", "i32", "i32", "i64", "i64", "double", "<3 x i32>", "<4 x i32>", "<8 x i64>"}
	accessed := types[random.IntN(len(types))]
	load := "%old = load volatile " + accessed + ", ptr %at, align 1"
	store := "store " + accessed + " zeroinitializer, ptr %at, align 1"
	access := []string{load, load, store, load + "\n\t" + store}[random.IntN(4)]
	start, stride := []int{0, 0, 4, 2, 1}[random.IntN(5)], []int{1, 2, 4, 4, 8, 8, 12}[random.IntN(7)]
	return fmt.Sprintf(`
define void @sweep%[1]d(ptr %%band) noinline {
entry:
	br label %%again
again:
	%%offset = phi i64 [ %[2]d, %%entry ], [ %%next, %%again ]
	%%at = getelementptr i8, ptr %%band, i64 %%offset
	%[3]s
	%%next = add i64 %%offset, %[4]d
	%%more = icmp ult i64 %%next, 200
	br i1 %%more, label %%again, label %%end
end:
	ret void
}
define void @halves%[1]d(ptr %%band) noinline {
	call void @sweep%[1]d(ptr %%band)
	%%rest = getelementptr i8, ptr %%band, i64 224
	call void @sweep%[1]d(ptr %%rest)
	ret void
}
define void @locked%[1]d(ptr %%band) noinline {
	%%lock = getelementptr [40 x i8], ptr @locks, i64 %[5]d
	%%rest = getelementptr i8, ptr %%band, i64 224
	br label %%again
again:
	%%part = phi ptr [ %%band, %%0 ], [ %%rest, %%take ]
	call void @sweep%[1]d(ptr %%part)
	%%isFirst = icmp eq ptr %%part, %%band
	br i1 %%isFirst, label %%take, label %%end
take:
	call i32 @pthread_mutex_lock(ptr %%lock)
	br label %%again
end:
	call i32 @pthread_mutex_unlock(ptr %%lock)
	ret void
}`, number, start, access, stride, random.IntN(2))
}

// randomSharing mostly keeps each thread to its own band, so that a race is with an access that the caches have served.
func randomSharing(random *rand.Rand) string {
	const sweeps = 4
	var text, round strings.Builder
	for number := range sweeps {
		text.WriteString(randomSweep(random, number))
	}
	for range 8 {
		band := "%own"
		if random.IntN(8) == 0 {
			band = fmt.Sprintf("getelementptr (i8, ptr @shared, i64 %d)", 7552+512*random.IntN(4)+300*random.IntN(2))
		}
		switch action := random.IntN(10); action {
		case 0, 1:
			round.WriteString("\tcall i32 @pthread_barrier_wait(ptr @barrier)\n")
		case 2:
			round.WriteString("\tatomicrmw add ptr @counter, i32 1 acq_rel\n")
		default:
			callee := []string{"sweep", "halves", "locked"}[action%3]
			fmt.Fprintf(&round, "\tcall void @%s%d(ptr %s)\n", callee, random.IntN(sweeps), band)
		}
	}
	return sharingFrame + text.String() + work(4, round.String())
}

func TestEnginesAgreeOnRandomRaces(t *testing.T) {
	t.Parallel()
	var raced uint64
	for seed := range *raceSeeds {
		text := randomSharing(rand.New(rand.NewPCG(seed, 0)))
		module, options := must(ir.Parse("sharing.ll", []byte(text))), vm.Options{Seed: seed}
		result, err := runOnBothEngines(t, must(vm.Compile(module, vm.CompileOptions{})), options)
		plain, _ := runOnBothEngines(t, must(vm.Compile(module, vm.CompileOptions{Unoptimized: true})), options)
		if err != nil || t.Failed() || !reflect.DeepEqual(result.Warnings, plain.Warnings) {
			t.Fatalf("seed %d ends with %v, warns of\n%v\nand unoptimized of\n%v\n%s",
				seed, err, result.Warnings, plain.Warnings, text)
		}
		raced += uint64(min(len(result.Warnings), 1))
	}
	if raced < *raceSeeds/5 || raced == *raceSeeds {
		t.Errorf("%d of %d programs race, so the test says little of the other kind", raced, *raceSeeds)
	}
}

// Each slice ends in an exit from machine code, which must not count against it.
func TestThreadsThatTakeLocksStayInMachineCode(t *testing.T) {
	needNativeTier(t)
	text := sharingFrame + work(300_000, `
	call i32 @pthread_mutex_lock(ptr @locks)
	%old = load i32, ptr @counter
	%new = add i32 %old, 1
	store i32 %new, ptr @counter
	call i32 @pthread_mutex_unlock(ptr @locks)
`)
	program := must(vm.Compile(must(ir.Parse("locks.ll", []byte(text))), vm.CompileOptions{}))
	result := must(program.Run(t.Context(), vm.Options{}))
	const libraryCalls = 3 * 2 * 300_000
	if interpreted := result.Steps - result.NativeSteps - libraryCalls; interpreted > result.Steps/50 {
		t.Errorf("the interpreter takes %d of %d steps", interpreted, result.Steps)
	}
}

// The thread writes three runs of cells from one instruction in one epoch: from one call, from another, and from
// that one again with a lock. Main then reads the end of each run, which the caches have served.
const threeWaysToOneStore = `
@cells = global [300 x i32] zeroinitializer
@lock = global [40 x i8] zeroinitializer, align 8
@isDone = global i32 0
declare i32 @pthread_create(ptr, ptr, ptr, ptr)
declare i32 @pthread_mutex_lock(ptr)

define void @fill(ptr %at, i32 %count) {
	%isEmpty = icmp eq i32 %count, 0
	br i1 %isEmpty, label %end, label %more
more:
	store i32 1, ptr %at
	%next = getelementptr i32, ptr %at, i64 1
	%rest = sub i32 %count, 1
	call void @fill(ptr %next, i32 %rest)
	br label %end
end:
	ret void
}
define void @first() {
	call void @fill(ptr @cells, i32 100)
	ret void
}
define ptr @writer(ptr %unused) {
entry:
	call void @first()
	br label %again
again:
	%run = phi i64 [ 100, %entry ], [ 200, %take ]
	%at = getelementptr i32, ptr @cells, i64 %run
	call void @fill(ptr %at, i32 100)
	%isLast = icmp eq i64 %run, 200
	br i1 %isLast, label %end, label %take
take:
	call i32 @pthread_mutex_lock(ptr @lock)
	br label %again
end:
	store atomic i32 1, ptr @isDone monotonic, align 4
	ret ptr null
}
define i32 @main() {
	%thread = alloca i64
	call i32 @pthread_create(ptr %thread, ptr null, ptr @writer, ptr null)
	br label %wait
wait:
	%isDone = load atomic i32, ptr @isDone monotonic, align 4
	%isEarly = icmp eq i32 %isDone, 0
	br i1 %isEarly, label %wait, label %read
read:
	load volatile i32, ptr getelementptr (i32, ptr @cells, i64 99)
	load volatile i32, ptr getelementptr (i32, ptr @cells, i64 199)
	load volatile i32, ptr getelementptr (i32, ptr @cells, i64 299)
	ret i32 0
}`

func TestACachedAccessKeepsItsStackAndItsLocks(t *testing.T) {
	module := must(ir.Parse("ways.ll", []byte(threeWaysToOneStore)))
	result := must(runOnBothEngines(t, must(vm.Compile(module, vm.CompileOptions{})), vm.Options{}))
	var got [][2]bool
	for _, warning := range result.Warnings {
		earlier := fmt.Sprintf("%+v", warning.Notes[0])
		got = append(got, [2]bool{strings.Contains(earlier, "first"), strings.Contains(earlier, "no lock")})
	}
	if want := [][2]bool{{true, true}, {false, true}, {false, false}}; !reflect.DeepEqual(got, want) {
		t.Errorf("from @first, and with no lock: got %v, want %v\n%+v", got, want, result.Warnings)
	}
}
