package report

import (
	"fmt"
	"path"
	"slices"

	"github.com/irrun/irrun/internal/support/spell"
	"github.com/irrun/irrun/vm"
)

func placeOf(frame vm.Frame, withColumn bool) string {
	switch {
	case frame.Line == 0:
		return frame.File
	case withColumn && frame.Column > 0:
		return fmt.Sprintf("%s:%d:%d", frame.File, frame.Line, frame.Column)
	}
	return fmt.Sprintf("%s:%d", frame.File, frame.Line)
}

// A stack that folding cannot shorten gets maxLines lines, and then only its outermost few frames.
const maxLines, outermostFrames = 40, 3

// stack writes a line for each frame. It folds recursion, and the inside of a standard library.
func (p *Printer) stack(stack vm.Stack) {
	for i, lines := 0, 0; i < len(stack); lines++ {
		rest := stack[i:]
		switch {
		case lines == maxLines && len(rest) > outermostFrames+1:
			skipped := rest[:len(rest)-outermostFrames]
			p.elision(spell.Count(calls(skipped), "more call"))
			i += len(skipped)
		case i > 0 && !stack[i-1].Library && len(rest) > 2 && !slices.ContainsFunc(rest, isOwn):
			// All that is left is the start-up code of a language such as Rust.
			p.elision(spell.Count(calls(rest), "call") + " inside the library")
			return
		default:
			i += p.firstFrames(rest, i == 0)
		}
	}
}

// firstFrames writes the first frame of a stack, with any that fold into it, and returns how many it has covered.
func (p *Printer) firstFrames(stack vm.Stack, isInnermost bool) int {
	if period, length := recursionAt(stack); length > 0 {
		for i, frame := range stack[:period] {
			p.frame(frame, isInnermost && i == 0)
		}
		p.elision(spell.Count(calls(stack[:length])-uint64(period), "more call") + " of the same recursion")
		return length
	}
	p.frame(stack[0], isInnermost)
	if omitted := stack[0].Omitted; omitted > 0 {
		p.elision(spell.Count(uint64(omitted), "more call"))
		return 1
	}
	// Of a run of library frames, the first shows where it happened, and the last what the program called.
	if hidden := slices.IndexFunc(stack, isOwn) - 2; hidden > 1 {
		p.elision(spell.Count(calls(stack[1:1+hidden]), "call") + " inside the library")
		return 1 + hidden
	}
	return 1
}

func isOwn(frame vm.Frame) bool { return !frame.Library }

func calls(frames vm.Stack) (n uint64) {
	for _, frame := range frames {
		n += 1 + uint64(frame.Omitted)
	}
	return n
}

// recursionAt finds a run of calls at the start of a stack that keeps to the same
// few places. It returns the length of the run, and of a start that has them all.
func recursionAt(stack vm.Stack) (period, length int) {
	const maxPlaces, minRepeats = 12, 4
	type place struct {
		function     string
		line, column int
	}
	seen := map[place]bool{}
	lastNew := 0
	for i, frame := range stack {
		if here := (place{frame.Function, frame.Line, frame.Column}); !seen[here] {
			if len(seen) == maxPlaces || length >= minRepeats*period && period > 0 {
				break
			}
			seen[here] = true
			lastNew = i
		} else {
			period, length = lastNew+1, i+1
		}
	}
	if length < minRepeats*period {
		return 0, 0
	}
	return period, length
}

func (p *Printer) frame(frame vm.Frame, innermost bool) {
	verb, s := "called from ", regular
	if innermost {
		verb = "in "
	}
	if frame.Library {
		s = dim
		_, frame.File = path.Split(frame.File)
	}
	text := fmt.Sprintf("%*s%s%s", gutter, "", verb, frame.Function)
	if frame.File != "" {
		text += " at " + placeOf(frame, false)
	}
	p.line(p.paint(s, text))
}

func (p *Printer) elision(text string) {
	p.line(p.paint(dim, fmt.Sprintf("%*s... %s", gutter, "", text)))
}
