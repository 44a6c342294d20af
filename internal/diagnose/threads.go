package diagnose

import (
	"fmt"
	"strings"

	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/lib/libc/pthread"
)

// An UnjoinedThread is one that the program has neither joined nor detached.
type UnjoinedThread struct {
	// Number counts the threads in the order in which they were made. The main one is 0.
	Number int
	// IsRunning says that it had not ended when the program did.
	IsRunning bool
	// Stack is where it was made, with recursion folded out.
	Stack Stack
}

// Unjoined returns them in order.
func (d *Describer) Unjoined() (threads []UnjoinedThread) {
	p := d.machine.Process
	for _, each := range pthread.Unjoined(p) {
		threads = append(threads, UnjoinedThread{each.Number, !each.HasEnded, d.OriginOf(each.Number)})
	}
	return threads
}

// OriginOf returns where a thread was made.
func (d *Describer) OriginOf(thread int) Stack {
	return d.recordedStack(d.machine.Process.Threads.OriginOf(thread).Place)
}

// noteOnOrigin gives none for the main thread.
func (d *Describer) noteOnOrigin(thread int, subject string) []Note {
	if thread == 0 {
		return nil
	}
	message := subject + " was made here"
	if creator := d.machine.Process.Threads.OriginOf(thread).Creator; creator != 0 {
		message += ", by " + sched.NameOf(creator)
	}
	return []Note{{message, d.OriginOf(thread)}}
}

func (d *Describer) explainMisuse(misuse ending.Misuse) *Fault {
	f := &Fault{Kind: string(fault.ThreadMisuse), Message: misuse.Message, Hint: misuse.Hint, Stack: d.stack()}
	if lock := misuse.Object; !lock.Lock.IsNull() {
		f.Message = fmt.Sprintf(misuse.Message, d.NameOfLock(lock.Kind, lock.Lock))
	}
	for _, note := range misuse.Notes {
		f.Notes = append(f.Notes, Note{note.Message, d.recordedStack(note.Place)})
	}
	return f
}

var lockNouns = map[sched.Kind]string{
	sched.Mutex: "mutex", sched.SpinLock: "spin lock", sched.ReadLock: "lock", sched.WriteLock: "lock",
	sched.Stream: "stream", sched.Initializer: "guard", sched.Condition: "condition variable",
	sched.Semaphore: "semaphore", sched.Barrier: "barrier", sched.Futex: "futex", sched.Future: "future",
}

// NameOfLock returns a phrase such as "the mutex `accounts[1].lock`" or "a semaphore in heap block #2 (40 bytes)".
func (d *Describer) NameOfLock(kind sched.Kind, at memory.Pointer) string {
	noun := lockNouns[kind]
	object, isKnown := d.space.Find(at)
	if !isKnown {
		return fmt.Sprintf("the %s at %#x", noun, at.Address)
	}
	if object.Region == memory.Runtime {
		return d.VariableOf(object).Kind
	}
	c := d.culpritIn(object, 8*at.Sub(object.First))
	name, path := withoutInternals(c.name), withoutInternals(c.part.Path)
	switch {
	case name != "" && object.Region == memory.Heap:
		return fmt.Sprintf("the %s `%s` in %s", noun, name, nameOfBlock(object.Number))
	case name != "":
		return fmt.Sprintf("the %s `%s`", noun, name)
	case path != "":
		return fmt.Sprintf("the %s in %s%s", noun, describePath(path), d.nameOf(&object))
	case c.offset == 0 && c.variable.Name != "":
		return fmt.Sprintf("the %s `%s`", noun, c.variable.Name)
	}
	return fmt.Sprintf("the %s at byte %d of %s", noun, c.offset, d.nameOf(&object))
}

// withoutInternals cuts a path such as "bank.lock._M_mutex.__data" at the first field that is the implementation's.
func withoutInternals(path string) string {
	for _, reserved := range []string{".__", "._M_"} {
		path, _, _ = strings.Cut(path, reserved)
	}
	return path
}

// nameOfPart returns a phrase for the variable or the field that has a byte.
func (d *Describer) nameOfPart(object memory.Object, at memory.Pointer) string {
	if object.Region == memory.Runtime {
		return d.VariableOf(object).Kind
	}
	c := d.culpritIn(object, 8*at.Sub(object.First))
	name, path := withoutInternals(c.name), withoutInternals(c.part.Path)
	switch {
	case name != "" && object.Region == memory.Heap:
		return fmt.Sprintf("`%s` in %s", name, d.nameOf(&object))
	case name != "" && object.Region == memory.Stack:
		return fmt.Sprintf("`%s` (local to `%s`)", name, c.variable.Owner)
	case name != "":
		return "`" + name + "`"
	case path != "":
		return describePath(path) + d.nameOf(&object)
	}
	return fmt.Sprintf("byte %d of %s", c.offset, d.nameOf(&object))
}
