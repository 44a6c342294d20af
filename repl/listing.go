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

// A listing is a file that is being shown a few lines at a time.
type listing struct {
	lines   []string
	next    int // the number of the line to go on from
	current int // that of the line to mark, or 0
}

func (l *listing) isAtEnd() bool {
	last := len(l.lines)
	return l.next > last || l.next == last && l.lines[last-1] == "" // the final newline starts no line
}

const linesAtOnce = 10

func (s *session) list(where string) error {
	if where == "" && s.cursor.listed != nil {
		return s.listMore()
	}
	if strings.HasPrefix(where, "@") {
		return s.listIR(where)
	}
	at, ok := s.currentFile()
	selected, isCalling := s.selectedFrame()
	switch {
	case where == "ir" && ok:
		at = report.InIR(at)
		selected.Frame = report.InIR(selected.Frame)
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
	s.cursor.listed = &listing{lines: lines, next: max(at.Line-linesAtOnce/2, 1)}
	if isSameFile(at, selected) {
		s.cursor.listed.current = selected.Line
	}
	return s.listMore()
}

// isSameFile tells typed entries apart by their text, since they all have one name.
func isSameFile(a, b vm.Frame) bool {
	return a.File == b.File && (a.File != inspector.InputName || a.IR.Source.Text == b.IR.Source.Text)
}

func (s *session) listMore() error {
	listed := s.cursor.listed
	if listed.isAtEnd() {
		s.cursor.listed = nil
		return errors.New("that is the end of the file")
	}
	s.out.Listing(listed.lines, listed.next, listed.next+linesAtOnce-1, listed.current)
	listed.next += linesAtOnce
	return nil
}

// listIR shows a function whole, or a global's definition.
func (s *session) listIR(name string) error {
	if typed, ok := s.typed.definitions.values[name]; ok {
		s.out.Say("%s", strings.ReplaceAll(typed, "\t", "    "))
		return nil
	}
	global, _, ok := s.debugger.Global(bare(name))
	if !ok {
		return fmt.Errorf("there is no %s", name)
	}
	if function, isFunction := global.(*ir.Function); isFunction {
		s.out.Say("%s", strings.TrimSpace(function.String()))
	} else {
		s.out.Say("%s", report.Instruction(global.Pos()))
	}
	return nil
}

// bytecode shows the functions that have a name, or else the selected frame's, or else main.
func (s *session) bytecode(name string) error {
	var found []*ir.Instruction // one in each function
	if selected, _ := s.selectedFrame(); name == "" && selected.Call.Instruction != nil {
		found = append(found, selected.Call.Instruction)
	} else {
		name = strings.Trim(cmp.Or(name, "main"), `@"`)
		found = debug.InFunction(name).Find(s.debugger.View)
	}
	if len(found) == 0 {
		return errors.New("name a function that is defined, as in :bytecode @f")
	}
	for _, in := range found {
		s.out.Say("%s", s.debugger.Listing(in.Block().Function()))
	}
	return nil
}
