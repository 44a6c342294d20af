// Package lesson tells short lessons about lifetimes, with pictures from real runs.
//
// A lesson is a program and a narration, which is prose under cues such as "== after free(p)".
// The program is recorded as a trace, each cue finds its step there, and the state at that step
// is drawn, in the terminal or by the trace's page. So no picture is written by hand, and a cue
// that never comes true is an error.
//
// The terminal's pictures have the stack and the heap of a small program. They leave out globals and output.
package lesson

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/report"
	"github.com/irrun/irrun/internal/teach/trace"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

// A Lesson is a program and what there is to say about it.
type Lesson struct {
	Name, Title string

	number       int
	introduction string
	passages     []passage
	source, ir   file // the same, if the program is written in IR
}

type file struct{ name, text string }

func (f file) lines() []string { return strings.Split(f.text, "\n") }

// A passage is prose, and the cue that says when to tell it.
type passage struct{ cue, argument, prose string }

// BuiltIn is the folder of irrun's own lessons, once package examples is imported.
var BuiltIn fs.FS

// Load reads the lessons in a folder, in the order of their numbers.
func Load(folder fs.FS) ([]Lesson, error) {
	narrations, err := fs.Glob(folder, "*.txt")
	if err != nil {
		return nil, err
	}
	lessons := make([]Lesson, len(narrations))
	for i, narration := range narrations {
		lessons[i].Name = strings.TrimSuffix(narration, ".txt")
		if err := lessons[i].read(folder); err != nil {
			return nil, fmt.Errorf("%s: %w", narration, err)
		}
	}
	slices.SortStableFunc(lessons, func(a, b Lesson) int { return cmp.Compare(a.number, b.number) })
	return lessons, nil
}

func (l *Lesson) read(folder fs.FS) (err error) {
	l.ir, err = l.firstFile(folder, ".ll")
	if err != nil {
		return err
	}
	l.source, err = l.firstFile(folder, ".c", ".cpp", ".ll")
	if err != nil {
		return err
	}
	narration, err := l.firstFile(folder, ".txt")
	if err != nil {
		return err
	}
	return l.parse(narration.text)
}

func (l *Lesson) firstFile(folder fs.FS, extensions ...string) (_ file, err error) {
	for _, extension := range extensions {
		var text []byte
		text, err = fs.ReadFile(folder, l.Name+extension)
		if err == nil {
			return file{l.Name + extension, string(text)}, nil
		}
	}
	return file{}, err
}

func (l *Lesson) parse(narration string) (err error) {
	sections := strings.Split(narration, "\n== ")
	heading, introduction := cutLine(sections[0])
	number, title, _ := strings.Cut(heading, ". ")
	l.number, err = strconv.Atoi(number)
	if err != nil {
		return fmt.Errorf(`the first line must be like "4. A leak", and is %q`, heading)
	}
	l.Title, l.introduction = title, introduction
	for _, section := range sections[1:] {
		heading, prose := cutLine(section)
		cue, argument, _ := strings.Cut(heading, " ")
		l.passages = append(l.passages, passage{cue, argument, prose})
	}
	if len(l.passages) == 0 || l.passages[0].cue != "run" {
		return fmt.Errorf("the first cue must be %q", "== run HEAP")
	}
	return nil
}

func cutLine(text string) (first, rest string) {
	first, rest, _ = strings.Cut(text, "\n")
	return first, strings.Trim(rest, "\n")
}

// record makes the lesson's runs: one, or several that it compares.
func (l *Lesson) record(ctx context.Context) ([]*trace.Trace, error) {
	var runs []*trace.Trace
	for _, each := range l.passages {
		if each.cue != "run" {
			continue
		}
		heapName, _, _ := strings.Cut(each.argument, " ")
		run, err := l.recordOn(ctx, heapName)
		if err != nil {
			return nil, err
		}
		runs = append(runs, run)
	}
	return runs, nil
}

func (l *Lesson) recordOn(ctx context.Context, heapName string) (*trace.Trace, error) {
	machine := vm.Options{Args: []string{l.Name}, FindLeaks: true}
	switch heapName {
	case "freelist":
	case "arena":
		machine.Allocator = new(heap.Arena)
	case "gc":
		machine.Collect = true
	default:
		return nil, fmt.Errorf("%s.txt: there is no heap %q", l.Name, heapName)
	}
	module, err := ir.Parse(l.ir.name, []byte(l.ir.text))
	if err == nil {
		err = ir.Verify(module)
	}
	if err != nil {
		return nil, err
	}
	sources := new(report.Printer)
	sources.Supply(l.source.name, l.source.text)
	options := trace.Options{Title: l.source.name, Machine: machine, Sources: sources}
	return trace.Record(ctx, inspector.Subject{Module: module}, options)
}
