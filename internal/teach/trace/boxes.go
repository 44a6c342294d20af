package trace

import (
	"fmt"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
)

// draw gives an object a box, if it is the program's own or something of that will point at it.
func (r *recorder) draw(o *object) {
	if o.isDead || o.index != None {
		return
	}
	declared := r.declarationOf(o.Object)
	if o.Region == memory.Stack && r.step >= 0 && o.owner == nil { // a callee may be the first to write it
		o.owner = r.ownerOf(o, declared.function)
	}
	if o.isWaiting {
		return
	}
	o.form = r.formFor(o, declared) // even before the window, since its pointers give types to blocks
	if r.step < 0 {
		return
	}
	box := Object{Region: Global, Name: declared.name, Frame: None, Address: o.First.Address}
	switch o.Region {
	case memory.Heap:
		box.Region = Heap
		box.Name = fmt.Sprintf("#%d", o.Number)
		box.IsCollectable = r.Space().IsCollectable(o.Family)
		box.Room = r.Space().Extent(o.Size)
	case memory.Global:
		box.IsConstant = o.ReadOnly && !declared.isNamed
		if declared.isThreadLocal && r.learned.hasSeveralStacks {
			box.Name, box.IsThreadLocal = nameOfCopy(declared.name, o.thread), true
		}
	case memory.Stack:
		if o.owner == nil {
			return
		}
		box.Region, box.Frame = Stack, o.owner.index
	}
	if o.Region == memory.Heap || declared.isNamed || r.learned.isPointedAt[o.serial] && !declared.isMachinery {
		r.add(o, box)
		r.claimByOrigin(o, declared)
	}
}

func nameOfCopy(name string, thread int) string {
	if thread == 0 {
		return name + " (main)"
	}
	return fmt.Sprintf("%s (thread %d)", name, thread)
}

// ownerOf returns the call that a local belongs to.
// Only at the window's start can that be any but the running fiber's latest of its function.
func (r *recorder) ownerOf(local *object, function *ir.Function) *call {
	if r.step > 0 || function == nil {
		return r.callOf(function)
	}
	return r.callOfLocal[local.First.Identity()]
}

func (r *recorder) add(o *object, box Object) {
	const bytesPerObject = 165
	box.Life = Life{Born: r.step, Died: None}
	box.Size = o.form.size
	box.Layout = None
	box.Lost = None
	if o.isLost {
		box.Lost = r.step
	}
	o.index = len(r.trace.Objects)
	r.trace.Objects = append(r.trace.Objects, box)
	r.jsonBytes += bytesPerObject + len(box.Name)
	r.giveForm(o)
}

func (r *recorder) erase(o *object, fate string) {
	if o.index == None {
		return
	}
	box := &r.trace.Objects[o.index]
	box.Died, box.Fate = r.step, fate
	if fate == "freed" || fate == "reallocated" {
		box.Lost = None // it cannot have been lost, so the program kept its pointer in disguise
	}
}
