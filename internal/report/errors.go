package report

import (
	"errors"
	"fmt"
	"strings"

	"github.com/irrun/irrun/internal/diagnose"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

// A Hinter is an error that wraps mistakes in IR, and has advice on them.
type Hinter interface {
	error
	Hint() string
}

// Error explains any error that ends a command.
func (p *Printer) Error(err error) {
	if list, ok := errors.AsType[ir.ErrorList](err); ok {
		p.irMessages(list, red, "error")
		if hinter, ok := errors.AsType[Hinter](err); ok {
			p.hint(hinter.Hint())
		}
	} else if mistakes, ok := errors.AsType[diagnose.LinkMistakes](err); ok {
		p.linkMistakes(mistakes)
	} else if fault, ok := errors.AsType[*vm.Fault](err); ok {
		p.fault(fault, red, fault.Kind)
	} else if signal, ok := errors.AsType[*vm.SignalError](err); ok {
		p.section(signal.Stack, red, "aborted", signal.Message)
		p.hint(signal.Hint)
	} else if limit, ok := errors.AsType[*vm.LimitError](err); ok {
		p.section(limit.Stack, red, "stopped", limit.Message)
	} else if unsupported, ok := errors.AsType[*vm.UnsupportedError](err); ok {
		p.section(unsupported.Stack, red, "error", unsupported.Message)
		p.hint(unsupported.Hint)
	} else if bug, ok := errors.AsType[*vm.InternalError](err); ok {
		p.section(bug.Stack, red, "error", bug.Message)
	} else {
		first, rest, _ := strings.Cut(err.Error(), "\n")
		p.heading("", red, "error", first)
		for text := range strings.Lines(rest) {
			p.line(p.paint(regular, strings.TrimRight(text, "\r\n")))
		}
	}
}

// Remarks tells of likely slips in IR that is valid.
func (p *Printer) Remarks(list ir.ErrorList) { p.irMessages(list, yellow, "remark") }

func (p *Printer) irMessages(list ir.ErrorList, s style, label string) {
	for i, mistake := range list {
		if i > 0 {
			p.line()
		}
		p.heading(mistake.Pos.String(), s, label, mistake.Message)
		p.quoteIR(mistake.Pos, s)
		for _, note := range mistake.Notes {
			p.heading(note.Pos.String(), cyan, "note", note.Message)
			p.quoteIR(note.Pos, cyan)
		}
	}
}

// endNotes tells of an object's end, by [vm.Object.End].
var endNotes = map[string]string{
	"freed":        "it was freed here",
	"reallocated":  "it was replaced here",
	"collected":    "it was collected during this call",
	"released":     "its region was released here",
	"returned":     "its function returned here",
	"out of scope": "its scope ended here",
}

// Warning tells of a mistake after which the program goes on.
func (p *Printer) Warning(warning vm.Warning) {
	p.fault(&warning.Fault, yellow, "warning: "+warning.Kind)
	p.line()
}

func (p *Printer) fault(fault *vm.Fault, s style, label string) {
	p.section(fault.Stack, s, label, fault.Message)
	if object := fault.Object; object != nil {
		subject, verb := "it", "declared"
		if object.Region == "heap" {
			verb = "allocated"
		}
		if object.ID != 0 {
			subject = fmt.Sprintf("block #%d", object.ID)
		}
		p.note(object.Allocated, subject+" was "+verb+" here")
		p.note(object.Freed, endNotes[object.End])
	}
	for _, note := range fault.Notes {
		p.note(note.Stack, note.Message)
	}
	p.hint(fault.Hint)
}

func (p *Printer) hint(text string) {
	if text != "" {
		p.line()
		p.line(p.paint(green, "hint: "), p.paint(regular, text))
	}
}

// linkMistakes gives a hint once for a run of mistakes that share it, as those of one header do.
func (p *Printer) linkMistakes(mistakes diagnose.LinkMistakes) {
	for i, mistake := range mistakes {
		if i > 0 {
			p.line()
		}
		p.heading(placeOf(mistake.At, true), red, "error", mistake.Message)
		p.quoteSource(mistake.At, red)
		if mistake.First.File != "" {
			p.heading(placeOf(mistake.First, true), cyan, "note", "the first definition is here")
			p.quoteSource(mistake.First, cyan)
		}
		if i+1 == len(mistakes) || mistakes[i+1].Hint != mistake.Hint {
			p.hint(mistake.Hint)
		}
	}
}

func (p *Printer) note(stack vm.Stack, message string) {
	if len(stack) > 0 {
		p.line()
		p.section(stack, cyan, "note", message)
	}
}

// section writes a heading at the program's own frame, that frame's line, and the stack.
func (p *Printer) section(stack vm.Stack, s style, label, message string) {
	lead, ok := stack.Lead()
	p.heading(placeOf(lead, true), s, label, message)
	if ok {
		p.quoteFrame(lead, s)
	}
	if len(stack) > 1 || s != cyan {
		p.stack(stack)
	}
}
