package native

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"math"
	"math/bits"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/hostmem"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/engine/native/amd64"
	"github.com/irrun/irrun/internal/engine/native/arm64"
	"github.com/irrun/irrun/internal/engine/native/isa"
)

var samples = flag.Uint64("samples", 3000, "how many random programs each encoder is given")

const tagsDistance = 2 * areaBytes

// A rig runs programs on the host, in areas that belong to no machine.
type rig struct {
	Tier
	t *testing.T
}

func newRig(t *testing.T) *rig {
	if Host == nil {
		t.Skip("there is no encoder for this processor")
	}
	const space = memory.BoundsDistance
	const end = space + (int64(isa.NumAreas)+1)*areaBytes + tagsDistance
	reserved, err := hostmem.Reserve[byte](uint64(end))
	if err != nil {
		t.Fatal(err)
	}
	r := &rig{t: t}
	t.Cleanup(func() { _, _ = reserved.Release(), r.code.close() })
	if !reserved.Commit(areaBytes) || !reserved.CommitRange(space-memory.PageUsesDistance, uint64(end)) {
		t.Fatal("the system has too little memory")
	}
	if err := r.code.open(); err != nil {
		t.Fatal(err)
	}
	r.Context = (*isa.Context)(unsafe.Pointer(&reserved.Items[space-memory.AnnexDistance]))
	for area := range isa.NumAreas {
		offset := int64(area) * areaBytes
		switch {
		case area == isa.Frame || area == isa.FrameTags:
			offset = areaBytes + int64(area)*tagsDistance
		case area.IsNear():
			offset = isa.DistanceFromSpace[area]
		}
		r.Bases[area] = unsafe.Pointer(&reserved.Items[space+offset])
	}
	r.TagsDistance = tagsDistance
	return r
}

func (r *rig) byteAt(at address) *byte { return (*byte)(unsafe.Add(r.Bases[at.area], at.offset)) }

func (r *rig) wordAt(area isa.Area, offset int64) *uint64 {
	return (*uint64)(unsafe.Add(r.Bases[area], offset))
}

// load returns the address of a program, and those of its labels.
func (r *rig) load(program isa.Program) (start uintptr, labels []uintptr) {
	encoded, fits := Host.Encode(program, tagsDistance)
	code, err := r.code.add(encoded.Bytes)
	if !fits || err != nil {
		r.t.Fatalf("the code is too long, or: %v", err)
	}
	for _, offset := range encoded.Labels {
		labels = append(labels, r.code.addressOf(code)+uintptr(offset))
	}
	return r.code.addressOf(code), labels
}

func (r *rig) runFrom(entry uintptr) {
	r.Frame = r.Bases[isa.Frame]
	r.Run(func() (next uintptr) {
		next, entry = entry, 0
		return next
	})
}

func spell(program isa.Program, processor *isa.Processor) string {
	encoded, _ := processor.Encode(program, tagsDistance)
	var listing strings.Builder
	for offset := 0; offset < encoded.DataStart; {
		text, length := processor.Decode(encoded.Bytes[offset:encoded.DataStart], offset)
		fmt.Fprintln(&listing, text)
		offset += length
	}
	return listing.String()
}

// describe names what a byte of memory stands for.
func (s *sample) describe(at address) string {
	for i, in := range s.Code {
		if to := in.To; to.Area == at.area && to.Reg == isa.NoReg && uint64(at.offset-to.Value) < uint64(to.Size) {
			return fmt.Sprintf("%+v, which is written by the last of\n%s", at, lines(s.Code[max(i-5, 0):i+1]))
		}
	}
	return fmt.Sprintf("%+v, after\n%s", at, lines(s.tested))
}

func lines(code []isa.Instr) string {
	var text strings.Builder
	for _, in := range code {
		fmt.Fprintf(&text, "op %d, size %d, cond %d: %v = %v, %v, %#x\n",
			in.Op, in.Size, in.Cond, in.To, in.A, in.B, in.Number)
	}
	return text.String()
}

const longSamples = 40

// lengthened adds code that never runs, with a branch that is too long for one instruction of AArch64's.
func lengthened(program isa.Program) isa.Program {
	far, scratch := isa.Label(program.Labels), isa.In(isa.ScratchA)
	filler := isa.Instr{Op: isa.Move, Size: 8, To: isa.At(isa.Cells, 1<<30, 8), A: isa.Constant(0x12345678)}
	return isa.Program{Labels: program.Labels + 1, Code: slices.Concat(
		program.Code,
		[]isa.Instr{{Op: isa.Compare, Size: 8, A: scratch, B: scratch}, {Op: isa.Branch, Cond: isa.Equal, Label: far}},
		slices.Repeat([]isa.Instr{filler}, 1<<16+1),
		[]isa.Instr{{Op: isa.Place, Label: far}},
	)}
}

func TestHostAgreesWithModel(t *testing.T) {
	r := newRig(t)
	var ops [isa.NumOps]int
	var conds [isa.NumConds]int
	for seed := range *samples {
		s := newSample(seed, Host, uintptr(r.Bases[isa.Frame]))
		for at, value := range s.initial {
			*r.byteAt(at) = value
		}
		program := s.Program
		if seed < longSamples {
			program = lengthened(program)
		}
		start, _ := r.load(program)
		r.runFrom(start)
		maps.DeleteFunc(s.bytes, func(at address, want byte) bool { return *r.byteAt(at) == want })
		if len(s.bytes) > 0 {
			// The log lies after the saved registers, and the first mistake in it is the cause of the others.
			rank := func(at address) uint64 { return uint64(at.offset - isa.ScratchField(firstLogWord).Value) }
			at := slices.MinFunc(slices.Collect(maps.Keys(s.bytes)), func(a, b address) int {
				return cmp.Or(cmp.Compare(a.area^isa.InContext, b.area^isa.InContext), cmp.Compare(rank(a), rank(b)))
			})
			t.Fatalf("seed %d: got %#x, want %#x at %s", seed, *r.byteAt(at), s.bytes[at], s.describe(at))
		}
		if r.Frame != r.Bases[isa.Frame] || uint64(r.Steps) != s.regs[isa.Steps] {
			t.Fatalf("seed %d: the code departs with the wrong frame or steps", seed)
		}
		for _, in := range s.tested {
			ops[in.Op]++
			conds[in.Cond]++
		}
	}
	if !Host.CanCountOnes {
		ops[isa.CountOnes]++
	}
	if slices.Contains(ops[isa.Note:isa.Admit], 0) || slices.Contains(conds[isa.Equal:], 0) {
		t.Errorf("an operation or a condition has not come up: %v, %v", ops, conds)
	}
}

// A trial is a call, with a program that holds both its sides.
type trial struct {
	symbol, window       int64
	isByRegister         bool
	hasRoom, mayComeBack bool
}

// What a trial's code leaves as its reason.
const (
	wasRefused = iota + 1
	hasLanded
	hasNoLanding
)

// The labels of a trial.
const (
	refusal isa.Label = iota
	landing
	arrival
)

const trialLink = int64(1000 * bytecode.InstrSize)

func trials() (all []trial) {
	for _, symbol := range []int64{0, 3, 1 << 7, 1<<19 + 1} {
		for _, window := range []int64{2, 16, 1 << 9, 1<<12 + 1, 1<<21 + 1} {
			for i := range 8 {
				all = append(all, trial{symbol, window, i&1 != 0, i&2 != 0, i&4 != 0})
			}
		}
	}
	return all
}

func (c trial) program() isa.Program {
	symbol, result := isa.Constant(c.symbol), isa.In(isa.Result)
	depart := func(reason int) []isa.Instr {
		return []isa.Instr{move(isa.ReasonField, isa.Constant(reason)), {Op: isa.Depart}}
	}
	b := builder{isa.Program{Labels: int(arrival) + 1}}
	if c.isByRegister {
		b.add(move(isa.In(isa.ScratchB), symbol))
		symbol = isa.In(isa.ScratchB)
	}
	b.add(isa.Instr{Op: isa.Admit, A: symbol, Number: c.window, Label: refusal},
		isa.Instr{Op: isa.Call, A: isa.Constant(trialLink), Number: c.window},
		place(landing), isa.Instr{Op: isa.Land, Number: c.window},
		move(isa.At(isa.FrameTags, 0, 8), result))
	b.add(depart(hasLanded)...)
	b.add(place(refusal))
	b.add(depart(wasRefused)...)
	b.add(place(arrival), isa.Instr{Op: isa.Arrive},
		move(result, isa.At(isa.FrameTags, 8*int64(bytecode.Link), 8)), isa.Instr{Op: isa.Return})
	b.add(depart(hasNoLanding)...)
	return b.Program
}

func TestHostCallsAndReturns(t *testing.T) {
	const frameBytes, callerDepth, calleeDepth, link = 80, 1000, 48, 8 * int64(bytecode.Link)
	r := newRig(t)
	for _, c := range trials() {
		start, labels := r.load(c.program())
		window := 8 * c.window
		callee := (*isa.Callee)(unsafe.Add(r.Bases[isa.Callees], c.symbol<<isa.CalleeShift))
		*callee = isa.Callee{Code: labels[arrival], FrameBytes: frameBytes, NativeBytes: calleeDepth}
		*r.wordAt(isa.Sites, trialLink), *r.wordAt(isa.FrameTags, link) = uint64(labels[landing]), callerDepth
		*r.wordAt(isa.Frame, window), *r.wordAt(isa.FrameTags, window), *r.wordAt(isa.Frame, window+link) = 1, 1, 1
		*r.wordAt(isa.FrameTags, 0) = 0
		r.FrameLimit = uintptr(r.Bases[isa.Frame]) + uintptr(window) + frameBytes

		reason, frame, zeros, linked, landed := int64(hasLanded), int64(0), uint64(0), uint64(trialLink), uint64(0)
		switch {
		case !c.hasRoom:
			r.FrameLimit--
			reason, zeros, linked = wasRefused, 2, 1
		case !c.mayComeBack:
			*r.wordAt(isa.Sites, trialLink) = 0
			reason, frame = hasNoLanding, window
		default:
			landed = callerDepth + calleeDepth
		}
		r.runFrom(start)
		got := fmt.Sprint(r.Reason, uintptr(r.Frame)-uintptr(r.Bases[isa.Frame]),
			*r.wordAt(isa.Frame, window)+*r.wordAt(isa.FrameTags, window), *r.wordAt(isa.Frame, window+link),
			*r.wordAt(isa.FrameTags, 0))
		if want := fmt.Sprint(reason, frame, zeros, linked, landed); got != want {
			t.Errorf("%+v: the reason, frame, zero registers, link and result are %s, want %s", c, got, want)
		}
		*callee = isa.Callee{}
	}
}

func TestAllCodeDecodes(t *testing.T) {
	// Go and the system rely on these registers at any moment.
	for processor, forbidden := range map[*isa.Processor]*regexp.Regexp{
		&amd64.Processor: regexp.MustCompile(`.*(\?|\b[re]?spl?\b).*`),
		&arm64.Processor: regexp.MustCompile(`.*(\?|\b([xw](18|28|29)|w?sp)\b).*`),
	} {
		var programs []isa.Program
		for _, c := range trials() {
			programs = append(programs, c.program())
		}
		for seed := range *samples / 10 {
			programs = append(programs, newSample(seed, processor, 0).Program)
		}
		for i, program := range programs {
			if line := forbidden.FindString(spell(program, processor)); line != "" {
				t.Fatalf("program %d has %q", i, line)
			}
		}
	}
}

func TestARM64SpellsEachBitmaskInOneInstruction(t *testing.T) {
	and := isa.Instr{Op: isa.And, Size: 8, To: isa.In(isa.ScratchA), A: isa.In(isa.ScratchB)}
	for period := 2; period <= 64; period *= 2 {
		for i := range (period - 1) * period {
			mask := bits.RotateLeft64(math.MaxUint64/(1<<period-1)*(2<<(i/period)-1), i%period)
			and.B = isa.Constant(mask)
			got := spell(isa.Program{Code: []isa.Instr{and}}, &arm64.Processor)
			if want := fmt.Sprintf("and x0, x1, #%#x\n", mask); got != want {
				t.Fatalf("got %q, want %q", got, want)
			}
		}
	}
}

func TestARM64TakesShortFormsAsFarAsTheyReach(t *testing.T) {
	const reach = 1 << 20 / 4 // in instructions
	filler := slices.Repeat([]isa.Instr{move(isa.In(isa.ScratchA), isa.In(isa.ScratchB))}, reach+1)
	branch, label := []isa.Instr{{Op: isa.Branch, Cond: isa.Equal}}, []isa.Instr{place(0)}
	literal := []isa.Instr{move(isa.In(isa.FirstFloat), isa.Constant(1))}
	for name, c := range map[string]struct {
		first, last []isa.Instr
		most        int
	}{
		"forwards": {branch, label, reach - 2}, "backwards": {label, branch, reach},
		"to a literal": {literal, nil, reach - 3},
	} {
		for _, between := range []int{c.most, c.most + 1} {
			program := isa.Program{Code: slices.Concat(c.first, filler[:between], c.last), Labels: 1}
			encoded, fits := arm64.Processor.Encode(program, tagsDistance)
			if isShort := encoded.DataStart == 4*(between+1); !fits || isShort != (between == c.most) {
				t.Errorf("%s over %d instructions: fits is %t, with %d bytes", name, between, fits, encoded.DataStart)
			}
		}
	}
}
