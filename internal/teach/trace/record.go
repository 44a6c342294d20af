package trace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/irrun/irrun/internal/debug"
	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/report"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

// DefaultSteps is the length of a window.
const DefaultSteps = 100_000

// maxBytes bounds a trace as JSON, roughly, however much each step changes.
const maxBytes = 9 << 20

// Options describes what to record.
type Options struct {
	Title string
	// Machine gives the arguments, the input and the heap. The output goes into the trace.
	Machine vm.Options
	// From and Steps are the window. No Steps means [DefaultSteps].
	From, Steps int
	// Sources reads the files that debug info names.
	Sources *report.Printer
}

// A recorder follows one pass over the run.
//
// A block from malloc has no type until a typed pointer is made to point at it, and a
// string literal is worth a box only if something will point at it. So the run is
// made twice, on the same input: once to learn such things, and once to draw them.
type recorder struct {
	*inspector.Machine
	options   Options
	learned   *findings
	trace     *Trace
	step      int // within the window, so negative before it
	jsonBytes int // an estimate of the trace's size so far
	lines     *debug.LineTracker
	code      code
	stacks    stacks
	output    *outputLog // nil in the second pass, which has neither input nor output
	isCalling bool       // the last instruction may have had some
	warnings  int        // that have been met
	objects
	references
	allocatorWatch
}

// Record runs main to its end, or to the end of the window.
// When the context is done, the run ends as it would at a time limit.
func Record(ctx context.Context, subject inspector.Subject, options Options) (trace *Trace, err error) {
	options.Steps = cmp.Or(options.Steps, DefaultSteps)
	output := newOutputLog()
	options.Machine.Stdout, options.Machine.Stderr = output.writer(StandardOutput), output.writer(StandardError)
	machine, err := inspector.New(subject, options.Machine)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, machine.Close()) }()
	stopWatching := context.AfterFunc(ctx, func() { machine.Cancel(context.Cause(ctx)) })
	defer stopWatching()

	learned := newFindings()
	first := newRecorder(machine, options, learned)
	first.output, output.step = output, &first.step
	machine.OnInput(output.keepInput)
	if err := first.run(ctx); err != nil {
		return nil, err
	}
	second := first
	if ctx.Err() == nil && machine.CanRewind() {
		if err := machine.Rewind(); err != nil {
			return nil, err
		}
		second = newRecorder(machine, options, learned)
		if err := second.run(ctx); err != nil {
			return nil, err
		}
	}
	second.trace.Output = output.upTo(second.step)
	return second.trace, nil
}

func newRecorder(machine *inspector.Machine, options Options, learned *findings) *recorder {
	return &recorder{
		Machine: machine,
		options: options,
		learned: learned,
		step:    -options.From - 1,
		lines:   debug.NewLineTracker(&machine.View),
		code:    newCode(),
		stacks:  stacks{byFiber: map[inspector.Fiber]*stack{}},
		objects: newObjects(),
		trace:   &Trace{Title: options.Title, First: options.From},
	}
}

func (r *recorder) run(ctx context.Context) error {
	if err := r.StartMain(r.options.Machine.Args); err != nil {
		return err
	}
	r.watchMemory()
	r.SetAlarm(0)
	r.OnResumption(r.observeResumption)
	outcome, hasEnded := r.Resume(func() bool {
		if ctx.Err() != nil { // the machine heeds it only while it runs
			r.Cancel(context.Cause(ctx))
		}
		return r.observe()
	})
	r.learned.hasSeveralStacks = r.ThreadsStarted() > 1 || len(r.trace.Stacks) > 1
	switch {
	case !hasEnded:
		r.trace.End = End{Kind: Cut, Culprit: None, Message: fmt.Sprintf(
			"The trace was cut after %d steps. Add --from=%d to see what follows.", r.step, r.options.From+r.step)}
	case r.step < 0 && r.options.From == 0:
		return cmp.Or(outcome.Err, errors.New("the run has reached none of the program's own code"))
	case r.step < 0:
		return fmt.Errorf("the run has only %d steps, so none is left from step %d on",
			r.options.From+r.step+1, r.options.From)
	default:
		r.finish(outcome)
	}
	if last := len(r.trace.LineStarts) - 1; r.trace.LineStarts[last] != r.step {
		r.trace.LineStarts = append(r.trace.LineStarts, r.step)
	}
	r.listCode()
	return nil
}

// observe is called before each instruction, and reports whether the window is full.
func (r *recorder) observe() bool {
	in, frame := r.Current()
	if !r.isOwn(in.Block().Function()) {
		r.stacks.mayHaveChanged = true
		return false
	}
	beginsTurn := r.beginStep(in)
	r.followCalls(in, frame)
	r.catchUp()
	r.followResult(in)
	r.followValues(in)
	r.learnFromAccess(in)
	return r.addStep(in, r.lines.BeginsLine(in, frame) || beginsTurn)
}

// observeResumption is like observe, for a fiber that goes on after others. It makes a step only if the library has
// work to finish: a call, or what follows the return from a thread's function.
func (r *recorder) observeResumption() bool {
	r.stacks.mayHaveChanged = true
	in := r.stacks.of(r.Fiber()).pending()
	if in == nil || !in.IsCall() && in.Op() != ir.Ret {
		return false
	}
	r.beginStep(in)
	r.isCalling = true
	r.endCallsAbove(r.stacks.current, r.InnermostCall().Frame)
	r.catchUp()
	return r.addStep(in, true)
}

func (r *recorder) beginStep(in *ir.Instruction) (beginsTurn bool) {
	if r.isCalling {
		r.echoInput()
		r.Flush()
		r.stacks.mayHaveChanged = true
	}
	r.isCalling = in.IsCall()
	r.step++
	r.followWarnings()
	return r.followStacks(inspector.Outcome{})
}

func (r *recorder) echoInput() {
	if r.output != nil {
		r.output.echo(r.UnreadInput())
	}
}

// followWarnings adds those that the last instruction has drawn.
func (r *recorder) followWarnings() {
	all := r.Warnings()
	if r.step >= 0 {
		for _, warning := range all[r.warnings:] {
			var text strings.Builder
			r.options.Sources.PlainTo(&text).Warning(warning)
			r.trace.Warnings = append(r.trace.Warnings, Warning{r.step, messageOf(&warning.Fault), text.String()})
			r.jsonBytes += len(warning.Message) + text.Len()
		}
	}
	r.warnings = len(all)
}

// addStep reports whether the window is full.
func (r *recorder) addStep(in *ir.Instruction, beginsLine bool) bool {
	if r.step < 0 {
		return false
	}
	r.followAllocator()
	r.trace.Steps = append(r.trace.Steps, r.placeOf(in))
	if beginsLine {
		r.trace.LineStarts = append(r.trace.LineStarts, r.step)
	}
	const bytesPerStep = 6
	r.jsonBytes += bytesPerStep
	return r.step == r.options.Steps || r.jsonBytes > maxBytes
}

// finish adds the last step, which stands at the instruction that ended the run.
func (r *recorder) finish(outcome inspector.Outcome) {
	r.echoInput()
	r.step++
	r.followWarnings()
	r.stacks.mayHaveChanged = true
	r.followStacks(outcome)
	r.endCallsAbove(r.stacks.current, r.InnermostCall().Frame)
	r.catchUp()
	r.followAllocator()
	r.trace.Steps = append(r.trace.Steps, r.placeOfEnd(outcome))

	var text strings.Builder
	printer := r.options.Sources.PlainTo(&text)
	end := End{Kind: Exited, Culprit: None}
	if outcome.Err == nil {
		end.Message = fmt.Sprintf("The program has exited with status %d.", outcome.Status)
		for _, warning := range r.Warnings() {
			printer.Warning(warning)
		}
		printer.Leaks(r.Summary(true).Leaks, false)
		printer.Unjoined(r.Unjoined())
	} else {
		printer.Error(outcome.Err)
		end.Kind, end.Message = Faulted, messageOf(outcome.Err)
	}
	if culprit := r.byFirst[outcome.Culprit.Identity()]; culprit != nil {
		end.Culprit = culprit.index
	}
	end.Report = text.String()
	r.trace.End = end
}

// placeOfEnd is that of the last instruction, unless a deadlock's report leads with a thread that waits elsewhere.
func (r *recorder) placeOfEnd(outcome inspector.Outcome) int {
	if thread := r.Thread(outcome.Thread); thread != nil && thread.IsBlocked() {
		if in := r.stacks.of(r.OfThread(thread).Fiber()).pending(); in != nil {
			return r.placeOf(in)
		}
	}
	return r.trace.Steps[len(r.trace.Steps)-1]
}

// messageOf returns an error's sentence without its place.
func messageOf(err error) string {
	if found, ok := errors.AsType[*vm.Fault](err); ok {
		return found.Kind + ": " + found.Message
	}
	message := err.Error()
	if _, rest, hasPlace := strings.Cut(message, ": "); hasPlace {
		message = rest
	}
	return "The run has ended: " + message
}
