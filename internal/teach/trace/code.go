package trace

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/debug"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

// code is what is known of the instructions that have run.
type code struct {
	isOwn      map[*ir.Function]bool
	places     map[*ir.Instruction]int
	placed     []*ir.Instruction
	files      map[string]int
	liveValues map[*ir.Instruction][]ir.Value
}

func newCode() code {
	return code{
		isOwn:      map[*ir.Function]bool{},
		places:     map[*ir.Instruction]int{},
		files:      map[string]int{},
		liveValues: map[*ir.Instruction][]ir.Value{},
	}
}

// placeOf returns the index of an instruction's [Place], which it adds to the trace the first time.
func (r *recorder) placeOf(in *ir.Instruction) int {
	if index, known := r.code.places[in]; known {
		return index
	}
	isInSource := func(frame vm.Frame) bool { return frame.File != in.Pos().Source.Name }
	owner := debug.LineOwner(in)
	lead, _ := r.FramesOf(cmp.Or(owner, in)).Lead()
	if function := in.Block().Function(); !isInSource(lead) && hasDebugInfo(function) {
		lead, _ = r.framesAtStartOf(function).Lead() // the instruction is on no line, so take the function's first
	}
	place := Place{Function: lead.Function, File: None, IsSilent: owner == nil}
	if lines := r.options.Sources.Lines(lead); isInSource(lead) && lines != nil {
		place.File, place.Line = r.fileOf(lead.File, lines), lead.Line
	}
	const bytesPerPlace = 200 // with its line of IR, and its share of those that never run
	r.jsonBytes += bytesPerPlace + len(place.Function)

	index := len(r.trace.Places)
	r.trace.Places = append(r.trace.Places, place)
	r.code.placed = append(r.code.placed, in)
	r.code.places[in] = index
	return index
}

// fileOf is like placeOf, for a [File].
func (r *recorder) fileOf(name string, lines []string) int {
	if _, known := r.code.files[name]; !known {
		r.code.files[name] = len(r.trace.Files)
		r.trace.Files = append(r.trace.Files, File{Name: name, Lines: withoutEnds(lines)})
		r.jsonBytes += len(strings.Join(lines, `",`))
	}
	return r.code.files[name]
}

func (r *recorder) framesAtStartOf(function *ir.Function) vm.Stack {
	return r.FramesOf(function.Blocks()[0].Instructions()[0])
}

// isOwn tells the program's own functions from those of headers, and those that the compiler has made.
func (r *recorder) isOwn(function *ir.Function) bool {
	isOwn, known := r.code.isOwn[function]
	if !known {
		frames := r.framesAtStartOf(function)
		onlyCallsConstructors := strings.HasPrefix(function.Name(), "_GLOBAL__")
		isOwn = !frames[len(frames)-1].Library && !onlyCallsConstructors && !isRustShim(function)
		r.code.isOwn[function] = isOwn
	}
	return isOwn
}

func hasDebugInfo(function *ir.Function) bool { return function.Attachments().Find("dbg") != nil }

func withoutEnds(lines []string) []string {
	trimmed := make([]string, len(lines))
	for i, line := range lines {
		trimmed[i] = strings.TrimRight(line, "\r")
	}
	if last := len(trimmed) - 1; last >= 0 && trimmed[last] == "" {
		return trimmed[:last]
	}
	return trimmed
}

// clutter is what a line of IR has that says nothing about what it does.
var clutter = regexp.MustCompile(`,? ![\w.]+ !\d+|(\)) #\d+\b|\s+; preds = .*|^\s*#dbg_.*|\b(?:noundef|dso_local) `)

// listCode copies the functions that have steps, and points each place at its line.
func (r *recorder) listCode() {
	functions := map[*ir.Function]bool{}
	for _, in := range r.code.placed {
		functions[in.Block().Function()] = true
	}
	type line struct {
		source *ir.Source
		number int
	}
	texts, listed := map[*ir.Source][]string{}, map[line]int{}
	inModuleOrder := func(a, b *ir.Function) int {
		return cmp.Or(cmp.Compare(a.Pos().Source.Name, b.Pos().Source.Name), cmp.Compare(a.Pos().Line, b.Pos().Line))
	}
	for _, function := range slices.SortedFunc(maps.Keys(functions), inModuleOrder) {
		source := function.Pos().Source
		if texts[source] == nil {
			texts[source] = withoutEnds(strings.Split(source.Text, "\n"))
		}
		for number := int(function.Pos().Line); number <= lastLineOf(function, texts[source]); number++ {
			const longest = 400
			text := strings.TrimRight(clutter.ReplaceAllString(texts[source][number-1], "$1"), " \t")
			if _, isListed := listed[line{source, number}]; text != "" && !isListed {
				listed[line{source, number}] = len(r.trace.IR)
				r.trace.IR = append(r.trace.IR, IRLine{number, text[:min(len(text), longest)]})
			}
		}
	}
	for i, in := range r.code.placed {
		r.trace.Places[i].IR = listed[line{in.Pos().Source, int(in.Pos().Line)}]
	}
}

// lastLineOf returns the line of a function's closing brace.
func lastLineOf(function *ir.Function, lines []string) int {
	blocks := function.Blocks()
	number := max(int(blocks[len(blocks)-1].Terminator().Pos().Line), int(function.Pos().Line))
	for number < len(lines) && !strings.Contains(lines[number-1], "}") {
		number++
	}
	return number
}
