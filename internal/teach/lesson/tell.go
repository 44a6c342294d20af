package lesson

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/irrun/irrun/internal/report"
	"github.com/irrun/irrun/internal/teach/trace"
)

// A teller goes through a lesson's passages and, in step with them, through its runs.
type teller struct {
	*report.Printer
	source []string
	runs   []*trace.Trace // those still to come
	now    moment
}

// Tell runs the lesson and returns its scenes, each of which is to be read before the next is shown.
func (l *Lesson) Tell(ctx context.Context, colour bool) ([]string, error) {
	runs, err := l.Record(ctx)
	if err != nil {
		return nil, err
	}
	var text strings.Builder
	t := &teller{
		Printer: &report.Printer{Out: &text, Colour: colour},
		source:  strings.Split(l.source.text, "\n"),
		runs:    runs,
	}
	t.heading(fmt.Sprintf("Lesson %d: %s", l.number, l.Title), l.introduction)
	t.Say("\nThis is %s:\n", l.source.name)
	t.Listing(t.source, 1, len(t.source), 0)

	var scenes []string
	for _, each := range l.passages {
		if each.cue != "run" || each.prose != "" { // a lone run needs no announcing
			scenes = append(scenes, text.String())
			text.Reset()
		}
		if err := t.tell(each); err != nil {
			return nil, fmt.Errorf("%s.txt: == %s: %w", l.Name, strings.TrimSpace(each.cue+" "+each.argument), err)
		}
	}
	return append(scenes, text.String()), nil
}

func (t *teller) tell(p passage) error {
	switch p.cue {
	case "run":
		return t.beginRun(p)
	case "before", "after":
		return t.tellLine(p)
	case "collection":
		return t.tellCollection(p)
	case "end":
		t.heading("The run ends", t.ending()+"\n\n"+p.prose)
	case "moral":
		t.heading("To take away", p.prose)
	default:
		return fmt.Errorf("there is no cue %q", p.cue)
	}
	return nil
}

func (t *teller) beginRun(p passage) error {
	_, detail, _ := strings.Cut(p.argument, " ")
	if !slices.Contains([]string{"", withAddresses, withMap}, detail) {
		return fmt.Errorf("a run can be drawn %q or %q", withAddresses, withMap)
	}
	t.now = moment{Trace: t.runs[0], detail: detail}
	t.runs = t.runs[1:]
	if p.prose != "" {
		t.heading("A run with --heap="+t.now.Heap, p.prose)
	}
	return nil
}

func (t *teller) tellLine(p passage) error {
	if !t.now.seek(func(line int) bool { return strings.Contains(t.source[line-1], p.argument) }) {
		return fmt.Errorf("the run comes to no further line that has %q", p.argument)
	}
	line, title := t.now.line(), "Before line %d"
	if p.cue == "after" {
		t.now.finishLine()
		title = "After line %d"
	}
	t.scene(title, line, t.now.draw(), p.prose)
	return nil
}

func (t *teller) tellCollection(p passage) error {
	next := slices.IndexFunc(t.now.Collections, func(c trace.Collection) bool { return c.Step > t.now.step })
	if next < 0 {
		return fmt.Errorf("the run has no collection after line %d", t.now.line())
	}
	during := t.now
	during.collection = &t.now.Collections[next]
	during.step = during.collection.Step - 1
	t.now.step = during.collection.Step
	t.scene("The collector runs, in line %d", during.line(), during.draw(), p.prose)
	return nil
}

func (t *teller) ending() string {
	if t.now.End.Report == "" {
		return t.now.End.Message + " irrun has nothing to report."
	}
	return "irrun reports:\n\n" + strings.TrimRight(t.now.End.Report, "\n")
}

func (t *teller) scene(title string, line int, picture []string, prose string) {
	t.rule(fmt.Sprintf(title, line))
	t.Listing(t.source, line, line, line)
	t.Say("\n%s\n\n%s", strings.Join(picture, "\n"), prose)
}

func (t *teller) heading(title, prose string) {
	t.rule(title)
	t.Say("%s", prose)
}

func (t *teller) rule(title string) {
	const frame = len("== ") + len(" ")
	rest := max(0, pageWidth-frame-utf8.RuneCountInString(title))
	t.Say("══ %s %s\n", title, strings.Repeat("═", rest))
}
