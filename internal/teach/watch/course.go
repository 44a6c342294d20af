package watch

import (
	"slices"
	"sort"
	"strings"

	"github.com/irrun/irrun/internal/teach/trace"
)

// A course is the lines that a run goes through. It is all that is needed to find a step of one run in another.
type course struct {
	visits    []visit // in order of step, from step 0 on
	lastStep  int
	hasExited bool
}

// A visit is the steps from the start of a line to the start of the next.
type visit struct {
	step int
	line line
}

// A line is known by its text, since an edit above it changes its number.
type line struct{ function, text string }

func courseOf(run *trace.Trace) course {
	c := course{lastStep: len(run.Steps) - 1, hasExited: run.End.Kind == trace.Exited}
	for step := range run.Steps {
		if _, beginsLine := slices.BinarySearch(run.LineStarts, step); beginsLine || step == 0 {
			c.visits = append(c.visits, visit{step, lineAt(run, step)})
		}
	}
	return c
}

func lineAt(run *trace.Trace, step int) line {
	place := run.Places[run.Steps[step]]
	text := run.IR[place.IR].Text
	if place.File != trace.None {
		if lines := run.Files[place.File].Lines; 0 < place.Line && place.Line <= len(lines) {
			text = lines[place.Line-1]
		}
	}
	return line{place.Function, strings.TrimSpace(text)}
}

// find returns the step that best stands for one of an older course.
func (c course) find(old course, step int) int {
	if step >= old.lastStep && old.hasExited {
		return c.lastStep
	}
	from := sort.Search(len(old.visits), func(i int) bool { return old.visits[i].step > step }) - 1
	to := min(c.counterpart(old.visits[:from+1]), len(c.visits)-1)
	if c.visits[to].line != old.visits[from].line {
		return c.visits[to].step
	}
	return min(c.visits[to].step+step-old.visits[from].step, c.lastStepOf(to))
}

// counterpart returns the index of the visit that stands for the last of some. If the run is the same up to there,
// that is whatever comes next. Or else it is the same line in the same round, or in its last round. If the line no
// longer runs, it is what follows the latest line that still does.
func (c course) counterpart(past []visit) int {
	last := len(past) - 1
	isSameLine := func(a, b visit) bool { return a.line == b.line }
	if last <= len(c.visits) && slices.EqualFunc(past[:last], c.visits[:last], isSameLine) {
		return last
	}
	oldRounds, rounds := roundsOf(past), roundsOf(c.visits)
	for i, each := range slices.Backward(past) {
		if found := rounds[each.line]; found != nil {
			same := found[min(len(oldRounds[each.line]), len(found))-1]
			if i < last {
				return same + 1
			}
			return same
		}
	}
	return 0
}

// roundsOf returns the indices of each line's visits.
func roundsOf(visits []visit) map[line][]int {
	rounds := map[line][]int{}
	for i, each := range visits {
		rounds[each.line] = append(rounds[each.line], i)
	}
	return rounds
}

func (c course) lastStepOf(visit int) int {
	if visit+1 < len(c.visits) {
		return c.visits[visit+1].step - 1
	}
	return c.lastStep
}
