package repl

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/irrun/irrun/internal/debug"
	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/report"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

// A listing is a file that is being read a page at a time.
type listing struct {
	lines         []string
	next, current int
}

const pageLines = 10

func (s *session) list(where string) error {
	if where == "" && s.cursor.listed != nil {
		return s.listPage()
	}
	if strings.HasPrefix(where, "@") {
		return s.listIR(where)
	}
	at, ok := s.currentFile()
	selected, isCalling := s.selectedFrame()
	switch {
	case where == "ir" && ok:
		at, selected.Frame = report.InIR(at), report.InIR(selected.Frame)
	case where != "":
		_, found, err := s.findPlace(where)
		if err != nil {
			return err
		}
		at = found[0]
	case isCalling && selected.File != "":
		at = selected.Frame
	case !ok:
		return errors.New("there is nothing to list; :load a program, or define a function")
	}
	return s.listAround(at, selected.Frame)
}

func (s *session) listAround(at, selected vm.Frame) error {
	lines := s.out.Lines(at)
	if lines == nil {
		return fmt.Errorf("%s cannot be read; :list ir shows the IR", at.File)
	}
	s.cursor.listed = &listing{lines: lines, next: max(at.Line-pageLines/2, 1)}
	if selected.File == at.File && (at.File != inspector.InputName || selected.IR.Source.Text == at.IR.Source.Text) {
		s.cursor.listed.current = selected.Line
	}
	return s.listPage()
}

func (s *session) listPage() error {
	page := s.cursor.listed
	if page.next > len(page.lines) || page.next == len(page.lines) && page.lines[page.next-1] == "" {
		s.cursor.listed = nil
		return errors.New("that is the end of the file")
	}
	s.out.Listing(page.lines, page.next, page.next+pageLines-1, page.current)
	page.next += pageLines
	return nil
}

// listIR shows a function whole, or a global's definition.
func (s *session) listIR(name string) error {
	if typed, ok := s.typed.definitions.values[name]; ok {
		s.out.Say("%s", strings.ReplaceAll(typed, "\t", "    "))
		return nil
	}
	global, _, ok := s.debugger.Global(bare(name))
	if function, isFunction := global.(*ir.Function); isFunction {
		s.out.Say("%s", strings.TrimSpace(function.String()))
	} else if ok {
		s.out.Say("%s", report.Instruction(global.Pos()))
	} else {
		return fmt.Errorf("there is no %s", name)
	}
	return nil
}

func (s *session) bytecode(name string) error {
	var functions []*ir.Instruction // one of each
	if selected, ok := s.selectedFrame(); name == "" && ok && selected.call.Instruction != nil {
		functions = append(functions, selected.call.Instruction)
	} else {
		functions = debug.InFunction(strings.Trim(cmp.Or(name, "main"), `@"`)).Find(s.debugger.View)
	}
	if len(functions) == 0 {
		return errors.New("name a function that is defined, as in :bytecode @f")
	}
	for _, in := range functions {
		s.out.Say("%s", s.debugger.Listing(in.Block().Function()))
	}
	return nil
}
