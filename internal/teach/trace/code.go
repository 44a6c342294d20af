package trace

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/irrun/irrun/ir"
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
		isOwn: map[*ir.Function]bool{}, places: map[*ir.Instruction]int{}, files: map[string]int{}, liveValues: map[*ir.Instruction][]ir.Value{},
	}
}

func (r *recorder) placeOf(in *ir.Instruction) int {
	if index, known := r.code.places[in]; known {
		return index
	}
	lead, _ := r.FramesOf(in).Lead()
	if lead.File == in.Pos().Source.Name && hasDebugInfo(in.Block().Function()) { // it is on no line, so take the function's first
		lead, _ = r.FramesOf(in.Block().Function().Blocks()[0].Instructions()[0]).Lead()
	}
	place := Place{Function: lead.Function, File: None}
	if lines := r.options.Sources.Lines(lead); lead.File != in.Pos().Source.Name && lines != nil {
		if _, known := r.code.files[lead.File]; !known {
			r.code.files[lead.File], r.trace.Files = len(r.trace.Files), append(r.trace.Files, File{lead.File, withoutEnds(lines)})
			r.bytes += len(strings.Join(lines, `",`))
		}
		place.File, place.Line = r.code.files[lead.File], lead.Line
	}
	const bytesPerPlace = 200 // with its line of IR, and its share of those that never run
	r.bytes += bytesPerPlace + len(place.Function)
	r.code.places[in], r.code.placed, r.trace.Places = len(r.trace.Places), append(r.code.placed, in), append(r.trace.Places, place)
	return r.code.places[in]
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
	for _, function := range slices.SortedFunc(maps.Keys(functions), func(a, b *ir.Function) int {
		return cmp.Or(cmp.Compare(a.Pos().Source.Name, b.Pos().Source.Name), cmp.Compare(a.Pos().Line, b.Pos().Line))
	}) {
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
