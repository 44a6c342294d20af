package lesson

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/teach/trace"
)

// A scene is a passage whose cue has found its moment. The terminal and the page show the same ones.
type scene struct {
	passage // with no cue, for the introduction
	title   string
	moment  moment
	line    int // that the title names, or 0
}

// A director goes through a lesson's passages and, in step with them, through its runs.
type director struct {
	source []string
	runs   []*trace.Trace // those still to come
	now    moment
	scenes []scene
}

// stage runs the lesson, and returns its scenes.
func (l *Lesson) stage(ctx context.Context) ([]scene, error) {
	runs, err := l.record(ctx)
	if err != nil {
		return nil, err
	}
	d := &director{source: l.source.lines(), runs: runs}
	for i, each := range l.passages {
		if err := d.follow(each); err != nil {
			return nil, fmt.Errorf("%s.txt: == %s: %w", l.Name, strings.TrimSpace(each.cue+" "+each.argument), err)
		}
		if i == 0 { // the first run has begun
			title := fmt.Sprintf("Lesson %d: %s", l.number, l.Title)
			d.scenes = slices.Insert(d.scenes, 0, scene{passage{prose: l.introduction}, title, d.now, 0})
		}
	}
	return d.scenes, nil
}

func (d *director) follow(p passage) error {
	switch p.cue {
	case "run":
		return d.beginRun(p)
	case "before", "after":
		return d.findLine(p)
	case "collection":
		return d.findCollection(p)
	case "end":
		d.now.step = len(d.now.Steps) - 1
		d.add(p, "The run ends")
	case "moral":
		d.add(p, "To take away")
	default:
		return fmt.Errorf("there is no cue %q", p.cue)
	}
	return nil
}

func (d *director) beginRun(p passage) error {
	_, detail, _ := strings.Cut(p.argument, " ")
	if !slices.Contains([]string{"", withAddresses, withColumn, withMap}, detail) {
		return fmt.Errorf("a run can be drawn %q, %q or %q", withAddresses, withColumn, withMap)
	}
	d.now = moment{Trace: d.runs[0], detail: detail}
	d.runs = d.runs[1:]
	if p.prose != "" { // a lone run needs no announcing
		d.add(p, "A run with --heap="+d.now.Heap)
	}
	return nil
}

func (d *director) findLine(p passage) error {
	if !d.now.seek(func(line int) bool { return strings.Contains(d.source[line-1], p.argument) }) {
		return fmt.Errorf("the run comes to no further line that has %q", p.argument)
	}
	line, title := d.now.line(), "Before line %d"
	if p.cue == "after" {
		d.now.finishLine()
		title = "After line %d"
	}
	d.addAtLine(p, title, line, d.now)
	return nil
}

func (d *director) findCollection(p passage) error {
	next := slices.IndexFunc(d.now.Collections, func(c trace.Collection) bool { return c.Step > d.now.step })
	if next < 0 {
		return fmt.Errorf("the run has no collection after line %d", d.now.line())
	}
	collection := &d.now.Collections[next]
	d.now.step = collection.Step
	during := d.now.at(collection.Step - 1) // when the blocks to be swept are still there
	during.collection = collection
	d.addAtLine(p, "The collector runs, in line %d", during.line(), during)
	return nil
}

func (d *director) add(p passage, title string) {
	d.scenes = append(d.scenes, scene{p, title, d.now, 0})
}

func (d *director) addAtLine(p passage, title string, line int, at moment) {
	d.scenes = append(d.scenes, scene{p, fmt.Sprintf(title, line), at, line})
}
