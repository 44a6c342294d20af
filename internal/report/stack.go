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

// maxLines bounds a stack that folding cannot shorten.
const maxLines = 40

// stack writes a line for each frame. It folds recursion, and the inside of a standard library.
func (p *Printer) stack(stack vm.Stack) {
	for i, lines := 0, 0; i < len(stack); lines++ {
		rest := stack[i:]
		if lines == maxLines && len(rest) > 4 {
			p.elision(spell.Count(calls(rest[:len(rest)-3]), "more call"))
			i = len(stack) - 3
			continue
		}
		if i > 0 && len(rest) > 2 && !stack[i-1].Library && !slices.ContainsFunc(rest, isOwn) {
			p.elision(spell.Count(calls(rest), "call") + " inside the library") // the start-up code of a language such as Rust
			return
		}
		if period, length := recursionAt(rest); length > 0 {
			for j, frame := range rest[:period] {
				p.frame(frame, i+j == 0)
			}
			p.elision(spell.Count(calls(rest[:length])-uint64(period), "more call") + " of the same recursion")
			i += length
			continue
		}
		p.frame(rest[0], i == 0)
		inner := slices.IndexFunc(rest, isOwn) - 2
		if i++; rest[0].Omitted > 0 {
			p.elision(spell.Count(uint64(rest[0].Omitted), "more call"))
		} else if inner > 1 {
			p.elision(spell.Count(calls(rest[1:1+inner]), "call") + " inside the library")
			i += inner
		}
	}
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
			seen[here], lastNew = true, i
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
