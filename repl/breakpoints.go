package repl

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/irrun/irrun/internal/debug"
	"github.com/irrun/irrun/internal/debug/expression"
	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/report"
	"github.com/irrun/irrun/internal/support/spell"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

func (s *session) setBreakpoint(where string) error {
	if where == "" {
		return s.listPoints()
	}
	if strings.HasPrefix(where, "#") {
		number, err := expression.BlockNumber(where)
		if err != nil {
			return err
		}
		point := s.points.BreakAtAllocation(number)
		s.out.Say("Breakpoint %d at %s", point.ID, point.Label)
		return nil
	}
	place, found, err := s.findPlace(where)
	if err != nil {
		return err
	}
	label := report.Place(found[0])
	if len(found) > 1 {
		label += fmt.Sprintf(", and %d more like it", len(found)-1)
	}
	s.out.Say("Breakpoint %d in %s", s.points.Break(label, place).ID, label)
	return nil
}

// findPlace reads FUNCTION, LINE, FILE:LINE or ir:LINE, and returns the frames that it stands for now.
func (s *session) findPlace(where string) (debug.Place, []vm.Frame, error) {
	file, digits := "", where
	if colon := strings.LastIndexByte(where, ':'); colon >= 0 {
		file, digits = where[:colon], where[colon+1:]
	}
	if line, err := strconv.Atoi(digits); err == nil {
		return s.findLine(file, line)
	}
	name := strings.Trim(strings.TrimPrefix(where, "@"), `"`)
	place := debug.InFunction(name)
	if found := s.framesAt(place); len(found) > 0 {
		return place, found, nil
	}
	if s.debugger.IsLibraryFunction(name) {
		const advice = "try the line that calls it, or #N for an allocation"
		return nil, nil, fmt.Errorf("%s is in irrun's library, which has no lines to stop at; %s", name, advice)
	}
	if near, ok := spell.Nearest(name, slices.Values(s.functionNames())); ok {
		return nil, nil, fmt.Errorf("there is no function %s; did you mean %s?", name, near)
	}
	return nil, nil, fmt.Errorf("there is no function %s", name)
}

// findLine is findPlace for a line. If that has no code, it takes the next line that does.
func (s *session) findLine(file string, line int) (debug.Place, []vm.Frame, error) {
	const farthest = 20
	current, ok := s.currentFile()
	switch {
	case !ok:
		return nil, nil, errors.New("there are no lines to stop at; :load a program first")
	case file == "":
		file = current.File
	case file == "ir":
		file = current.IR.Source.Name
	}
	for ahead := range farthest + 1 {
		inSource := debug.AtLine(file, line+ahead)
		if found := s.framesAt(inSource); len(found) > 0 {
			return inSource, found, nil
		}
		inIR := debug.AtIRLine(file, line+ahead)
		if found := s.framesAt(inIR); len(found) > 0 {
			for i := range found {
				found[i] = report.InIR(found[i])
			}
			return inIR, found, nil
		}
	}
	return nil, nil, fmt.Errorf("there is no code at %s:%d", file, line)
}

func (s *session) framesAt(place debug.Place) (found []vm.Frame) {
	for _, in := range place.Find(s.debugger.View) {
		lead, _ := s.debugger.FramesOf(in).Lead()
		found = append(found, lead)
	}
	return found
}

// currentFile returns a frame in the file that a bare line number means: the selected frame's, or else main's.
func (s *session) currentFile() (vm.Frame, bool) {
	if selected, ok := s.selectedFrame(); ok && selected.File != "" && selected.File != inspector.InputName {
		return selected.Frame, true
	}
	if found := s.framesAt(debug.InFunction("main")); len(found) > 0 {
		return found[0], true
	}
	for global := range s.debugger.Globals() {
		if function, ok := global.(*ir.Function); ok {
			return s.debugger.FramesOf(function.Blocks()[0].Instructions()[0]).Lead()
		}
	}
	return vm.Frame{}, false
}

// functionNames returns the program's own functions, as people write them.
func (s *session) functionNames() (names []string) {
	for global := range s.debugger.Globals() {
		if function, ok := global.(*ir.Function); ok {
			frames := s.debugger.FramesOf(function.Blocks()[0].Instructions()[0])
			if own := frames[len(frames)-1]; !own.Library {
				names = append(names, own.Function)
			}
		}
	}
	return names
}

func (s *session) listPoints() error {
	if len(s.points.All) == 0 {
		s.out.Say("There are no breakpoints or watches.")
	}
	for _, point := range s.points.All {
		kind := "breakpoint"
		if _, isWatch := s.watches[point]; isWatch {
			kind = "watch"
		}
		s.out.Say("%d  %-10s  %s", point.ID, kind, point.Label)
	}
	return nil
}

func (s *session) deletePoints(numbers string) error {
	if numbers == "" {
		s.points.All = nil
	}
	for word := range strings.FieldsSeq(numbers) {
		id, err := strconv.Atoi(word)
		wasDeleted := err == nil && s.points.Delete(id)
		if !wasDeleted {
			return fmt.Errorf("there is no breakpoint or watch %s", word)
		}
	}
	return nil
}
