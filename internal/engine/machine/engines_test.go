package machine_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/compile"
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/host"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/engine/machine"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/engine/native"
	"github.com/irrun/irrun/internal/engine/native/translate"
	"github.com/irrun/irrun/internal/lib"
	"github.com/irrun/irrun/ir"
)

var (
	firstSeed = flag.Uint64("code.first", 0, "the first seed for TestEnginesAgreeOnRandomCode")
	seedCount = flag.Uint64("code.count", 300, "how many seeds it takes")
)

// A shape is a function's signature. Each function calls only those that follow it, unless it slips.
type shape struct {
	name, result    string
	params, results []kind
}

var shapes = []shape{
	{"start", "i64", []kind{base, word}, []kind{word}},
	{"many", "{i64, i64, i64}", []kind{base, word, integer, double, word, base, single}, []kind{word, word, word}},
	{"narrow", "i32", []kind{base, word, integer, cursor}, []kind{integer}},
	{"pointer", "ptr", []kind{base, word}, []kind{base}},
	{"nothing", "void", []kind{base, word, double}, nil},
	{"real", "double", []kind{base, word, double, double, double}, []kind{double}},
}

// Every function takes these.
const baseParam, seedParam = bytecode.FirstParam, bytecode.FirstParam + 1

var globalSizes = []struct {
	name string
	size uint64
}{{"alone", objectBytes}, {"straddling", objectBytes}, {"first", objectBytes}, {"second", objectBytes},
	{"table", 8*tableSlots + 8}, {"out", 1024}}

// skeleton has the globals, and IR for reports to point at. One object has a page to itself, and one lies in two.
var skeleton = sync.OnceValue(func() *link.Image {
	var text strings.Builder
	fmt.Fprintf(&text, `
		@alone = global [%[1]d x i8] zeroinitializer, align 4096
		@padding = global [4000 x i8] zeroinitializer, align 4096
		@straddling = global [%[1]d x i8] zeroinitializer
		@first = global [%[1]d x i8] zeroinitializer, align 4096
		@second = global [%[1]d x i8] zeroinitializer
		@constant = constant [%[1]d x i8] zeroinitializer
		@table = global [%[2]d x i64] zeroinitializer
		@out = global [128 x i64] zeroinitializer
		declare ptr @malloc(i64)
		declare void @free(ptr)
		declare double @sqrt(double)
		declare void @observe(i64)
	`, objectBytes, tableSlots+1)
	types := map[kind]string{word: "i64", integer: "i32", single: "float", double: "double", base: "ptr", cursor: "ptr"}
	for _, each := range shapes {
		var params []string
		for _, param := range each.params {
			params = append(params, types[param])
		}
		fmt.Fprintf(&text, "define %s @%s(%s) {\n%sunreachable }\n",
			each.result, each.name, strings.Join(params, ", "), strings.Repeat("load i64, ptr @out\n", 100))
	}
	module := must(ir.Parse("skeleton.ll", []byte(text.String())))
	image := must(link.New(module, lib.Catalog{}))
	observe := guest.Proc1("observe", func(p *guest.Process, value uint64) { witnesses.Of(p).observe(value) })
	image.Supply(module.Global("observe").(*ir.Function), &observe)
	return image
})

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func spell(values ...any) string { return fmt.Sprintf("%x", values) }

// A witness writes down all that can be seen of a run.
type witness struct {
	m                        *machine.Machine
	notes                    []note
	call, steps, nativeSteps uint64
	// warned is a checksum of the steps at which warnings were repeated.
	warned uint64
}

type note struct {
	call uint64
	text string
}

var witnesses = guest.NewState[witness](nil)

func (w *witness) note(format string, args ...any) {
	w.notes = append(w.notes, note{w.call, fmt.Sprintf(format, args...)})
}

func (w *witness) noteEnding(end ending.Ending) {
	stack := slices.Collect(w.m.Stack())
	w.note("step %d, at %v: %T %s", w.m.Steps(), stack[:min(len(stack), 20)], end, must(json.Marshal(end)))
}

func (w *witness) observe(value uint64) {
	const enough = 200
	if len(w.notes) > enough {
		return
	}
	w.note("step %d: observes %#x", w.m.Steps(), value)
	w.m.Roots(func(root memory.Root) {
		if len(w.notes) <= 2*enough {
			w.note("root %s", spell(root.Bytes, root.Shadow.At(0)))
		}
	})
}

func (w *witness) noteObject(name any, at memory.Pointer, size uint64) {
	contents := w.m.Memory.ContentsOf(at, size)
	w.note("object %v has %x", name, contents.Bytes)
	var line []byte
	for offset := range size {
		if tag := contents.Shadow.At(offset); tag != 0 {
			line = fmt.Appendf(line, " tag %#x at %d", tag, offset)
		}
	}
	w.m.Memory.EachUndefined(at, size, func(offset uint64, u memory.Undefined) {
		line = fmt.Appendf(line, " undefined %x at %d", u, offset)
	})
	w.note("object %v has%s", name, line)
}

// noteMemory takes the globals, the locals and the newest blocks.
func (w *witness) noteMemory(s *style) {
	for _, each := range globalSizes {
		w.noteObject(each.name, s.global(each.name), each.size)
	}
	const most = 8
	var objects []memory.Object
	for local := range w.m.Memory.StackObjects() {
		if objects = append(objects, local); len(objects) == most {
			break
		}
	}
	blocks := w.m.Memory.HeapStats().Allocations
	for number := blocks; number > 0 && number+most > blocks; number-- {
		block, _ := w.m.Memory.FindBlock(number)
		objects = append(objects, block)
	}
	for _, object := range objects {
		if object.State == memory.Live && object.Size > 0 {
			w.noteObject(object.Number, object.First, object.Size)
		}
	}
}

// A trial is a random program, and how it is run.
type trial struct {
	*style
	seed         uint64
	writers      []*writer
	config       machine.Config
	steps, calls uint64 // after either it is not called again
}

func newTrial(seed uint64) *trial {
	s := newStyle(rand.New(rand.NewPCG(seed, 0)), skeleton())
	t := &trial{style: s, seed: seed, steps: 10_000, calls: math.MaxUint64}
	for number := range shapes {
		t.writers = append(t.writers, s.write(number))
	}
	t.config = machine.Config{
		Memory:   memory.Config{HeapBytes: 1 << 24, StackBytes: 1 << 18},
		MaxSteps: pick(s, 300+s.Uint64N(1000), 20_000, 20_000), DeliverSignals: func(*guest.Process) {},
		Engine: machine.Native,
	}
	t.config.Levels[fault.ForUninitialized] = pick(s, fault.Warn, fault.Warn, fault.Warn, fault.Deny, fault.Allow)
	t.config.Levels[fault.ForUndefinedArithmetic] = pick(s, fault.Warn, fault.Warn, fault.Allow)
	if s.oneIn(32) { // long enough to get hot, and so to be entered in the middle
		t.config.Engine, t.steps = machine.Auto, 400_000
	}
	return t
}

func (t *trial) program() *machine.Program {
	program := machine.NewProgram(t.image, compile.Optimized)
	for _, w := range t.writers {
		program.SetBody(w.assemble())
	}
	return program
}

// preload spares some trials the rounds that it takes to lose many bets. Code must be right whichever are lost.
func (t *trial) preload(m *machine.Machine) {
	s := &style{Rand: rand.New(rand.NewPCG(t.seed, 2))}
	if s.oneIn(2) {
		return
	}
	all := []translate.Doubt{
		translate.Unwritten, translate.HasTags, translate.Misaligned, translate.Slow, translate.Entered,
	}
	rarity := pick(s, 2, 4, 12)
	for _, each := range shapes {
		symbol, _ := t.image.Lookup(each.name)
		m.Preload(symbol, func() (lost translate.Doubt) {
			for _, doubt := range all {
				if s.oneIn(rarity) {
					lost |= doubt
				}
			}
			return lost
		})
	}
}

// run calls the first function again and again, so that bets are lost and its code is made anew.
func (t *trial) run(program *machine.Program, engine machine.Engine) *witness {
	config := t.config
	config.Engine, config.Memory.Allocator, config.Host = engine, new(heap.FreeList), host.New(host.Config{})
	m := must(machine.New(program, config))
	defer func() { must(0, m.Close()) }()
	w := witnesses.Of(m.Process)
	w.m = m
	m.OnWarning(func(mistake ending.Ending) func() {
		w.noteEnding(mistake)
		return func() { w.warned = 31*w.warned + m.Steps() }
	})
	arguments := &style{Rand: rand.New(rand.NewPCG(t.seed, 1))}
	_, signature := t.signatureOf(t.image.Module.Global(shapes[0].name).(*ir.Function))
	t.preload(m)
	const leastCalls, fullyNoted, stepsPerCall = 6, 24, 100
	for call := uint64(0); call < t.calls && (call < leastCalls || m.Steps()+call*stepsPerCall < t.steps); call++ {
		w.call = call
		object := t.global(pick(arguments, "alone", "first", "straddling"))
		args := memory.WordsOf(object.Word(), memory.Number(arguments.constant(word)))
		position := m.Position()
		m.RenewSteps()
		end := m.Catch(func() {
			m.Spend(0)
			result := m.Invoke(t.global(shapes[0].name), signature, args)
			w.note("step %d: call %d gives %x", m.Steps(), call, result.At(0))
		})
		if bug, isBug := end.(ending.Bug); isBug {
			w.note("a bug on engine %v: %v", engine, bug)
			break
		} else if end != nil {
			w.noteEnding(end)
		}
		if w.note("warnings %x", w.warned); call < fullyNoted || call%fullyNoted == 0 {
			w.noteMemory(t.style)
		}
		m.Unwind(position)
	}
	w.note("the end")
	w.steps, w.nativeSteps = m.Steps(), m.NativeSteps()
	return w
}

// difference returns the first thing that the engines disagree on, or nothing.
func (t *trial) difference() (note, *witness) {
	program := t.program()
	want, got := t.run(program, machine.Interpreter), t.run(program, t.config.Engine)
	for i, each := range want.notes {
		if other := got.notes[i].text; other != each.text {
			same := 0
			for same < min(len(other), len(each.text)) && other[same] == each.text[same] {
				same++
			}
			from := max(same-100, 0)
			const format = "in call %d, from byte %d of %.20q on, the interpreter has\n%.200s\nand not\n%.200s"
			return note{each.call, fmt.Sprintf(format, each.call, from, other, each.text[from:], other[from:])}, got
		}
	}
	return note{}, got
}

// shrink drops the statements that a difference does not need.
func (t *trial) shrink(found note) note {
	for _, w := range t.writers {
		droppedTo := 0
		for i := range w.spans {
			if each := &w.spans[i]; each.start >= droppedTo && each.end > each.start {
				t.calls, each.isDropped = found.call+1, true
				if smaller, _ := t.difference(); smaller.text != "" {
					found, droppedTo = smaller, each.end
				} else {
					each.isDropped = false
				}
			}
		}
	}
	return found
}

func (t *trial) compare(test *testing.T) *witness {
	found, got := t.difference()
	if found.text == "" {
		return got
	}
	if !test.Failed() {
		found = t.shrink(t.shrink(found))
		program := t.program()
		for _, each := range shapes {
			test.Log(program.Listing(t.image.Module.Global(each.name).(*ir.Function)))
		}
	}
	test.Errorf("seed %d: %s", t.seed, found.text)
	return got
}

func needNativeTier(t testing.TB) {
	if native.Host == nil {
		t.Skip("this processor has no native tier")
	}
}

func TestEnginesAgreeOnRandomCode(t *testing.T) {
	needNativeTier(t)
	var steps, nativeSteps uint64
	for seed := *firstSeed; seed < *firstSeed+*seedCount; seed++ {
		got := newTrial(seed).compare(t)
		steps, nativeSteps = steps+got.steps, nativeSteps+got.nativeSteps
	}
	t.Logf("%d steps, of which %d were in machine code", steps, nativeSteps)
	if *seedCount >= 100 && nativeSteps < steps/3 {
		t.Errorf("only %d of %d steps were in machine code", nativeSteps, steps)
	}
}

func FuzzEngines(f *testing.F) {
	needNativeTier(f)
	f.Add(uint64(1 << 40))
	f.Fuzz(func(t *testing.T, seed uint64) { newTrial(seed).compare(t) })
}

// A new opcode has to be made at random, or be listed here. Programs and package vm's tests have these.
var neverRandom = []bytecode.Op{
	bytecode.Mark, bytecode.Synchronize, bytecode.ThreadLocal, bytecode.TailCall, bytecode.Stop, bytecode.Unreachable,
	bytecode.BadJump, bytecode.Unsupported, bytecode.Catch, bytecode.AllocaArray, bytecode.Release, bytecode.StackSave,
	bytecode.StackRestore, bytecode.PushRoots, bytecode.PopRoots, bytecode.VaStart, bytecode.VaNext,
}

func TestRandomCodeHasEveryOpcode(t *testing.T) {
	var isMade [bytecode.NumOps]bool
	for seed := range uint64(200) {
		for _, w := range newTrial(seed).writers {
			for _, in := range w.code {
				isMade[in.Op] = true
			}
		}
	}
	for op := range bytecode.NumOps {
		if isMade[op] == slices.Contains(neverRandom, op) {
			t.Errorf("%v is made: %v", op, isMade[op])
		}
	}
}
