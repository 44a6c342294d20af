package report

import (
	"fmt"
	"strings"

	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

// Say writes lines of plain text, with whatever a terminal would act on spelt out.
func (p *Printer) Say(format string, args ...any) {
	for text := range strings.SplitSeq(fmt.Sprintf(format, args...), "\n") {
		p.line(p.paint(regular, text))
	}
}

// Place returns a frame as "FUNCTION at FILE:LINE".
func Place(frame vm.Frame) string {
	if frame.File == "" {
		return frame.Function
	}
	return frame.Function + " at " + placeOf(frame, false)
}

// InIR returns a frame that stands at the same instruction, in the IR.
func InIR(frame vm.Frame) vm.Frame {
	if frame.IR.Source != nil {
		frame.File, frame.Line, frame.Column = frame.IR.Source.Name, int(frame.IR.Line), int(frame.IR.Column)
	}
	return frame
}

// Lines returns the text of the file that a frame stands in, or nil if it is not to be had.
func (p *Printer) Lines(frame vm.Frame) []string {
	if frame.IR.Source != nil && frame.File == frame.IR.Source.Name {
		return strings.Split(frame.IR.Source.Text, "\n")
	}
	return p.sourceOf(frame).lines
}

// Line writes the line that a frame stands at.
func (p *Printer) Line(frame vm.Frame) {
	frame.Column, frame.IR.Column = 0, 0
	p.quoteFrame(frame, regular)
}

// Listing writes the lines from first to last that there are, and points at one of them.
func (p *Printer) Listing(lines []string, first, last, current int) {
	for number := max(first, 1); number <= min(last, len(lines)); number++ {
		text := strings.ReplaceAll(strings.TrimRight(lines[number-1], " \t\r"), "\t", "    ")
		if number == len(lines) && text == "" {
			return
		}
		margin, emphasis := fmt.Sprintf("%*d |", gutter-1, number), regular
		if number == current {
			margin, emphasis = fmt.Sprintf("%*d >", gutter-1, number), bold
		}
		p.line(p.paint(blue, margin), p.paint(emphasis, strings.TrimRight(" "+text, " ")))
	}
}

// Supply gives the text of a source file that is not on disk, under the name that debug info has for it.
func (p *Printer) Supply(name, text string) {
	p.keep(name, &sourceFile{lines: strings.Split(text, "\n"), isSupplied: true})
}

// Forget makes the printer read source files again.
func (p *Printer) Forget() { p.sources = nil }

// Instruction returns the line of IR at a position, without its metadata.
func Instruction(pos ir.Pos) string {
	text, _ := lineAt(pos)
	code, _, _ := strings.Cut(text, ", !")
	return strings.TrimSpace(code)
}
