package trace

import "github.com/irrun/irrun/internal/engine/memory"

// An observer is the recorder, as memory sees it.
type observer struct{ r *recorder }

func (w observer) Born(born memory.Object) {
	if born.Region == memory.Function {
		return
	}
	declared := w.r.declarationOf(born)
	if !w.r.isFollowed(born, declared) {
		return
	}
	o := w.r.create(born)
	o.isWaiting = declared.hasScope || declared.beginsWhenWritten
	if declared.startsFilled {
		o.write(span{0, o.Size}, w.r)
	}
	if died := w.r.died; born.Region == memory.Heap && len(died) > 0 && died[len(died)-1].First.Tag == born.First.Tag {
		w.resized(died[len(died)-1])
	}
}

// resized is for a mapping whose ends have moved. It gets a new box, to which the pointers to it now lead.
func (w observer) resized(old *object) {
	old.isResized = true
	for holder := range old.holders {
		holder.write(span{0, holder.Size}, w.r)
	}
}

func (w observer) Died(dead memory.Object) {
	if o := w.r.byFirst[dead.First.Identity()]; o != nil && !o.isDead {
		o.Object = dead
		o.isDead = true
		w.r.died = append(w.r.died, o)
	}
}

func (w observer) Scoped(local memory.Object) {
	if local.State != memory.Live {
		w.Died(local)
		return
	}
	o := w.r.byFirst[local.First.Identity()]
	isInScope := o != nil && !o.isDead && !o.isWaiting
	if !isInScope && w.r.isFollowed(local, w.r.declarationOf(local)) {
		w.r.create(local)
	}
}

func (w observer) Writing(p memory.Pointer, size uint64) {
	target, _ := w.r.Space().Find(p)
	o := w.r.byFirst[target.First.Identity()]
	if o == nil && target.Region == memory.Stack {
		return
	}
	if o == nil { // a variable of the library's
		o = w.r.create(target)
	}
	if o.isWaiting && w.r.declarationOf(target).beginsWhenWritten {
		o.isWaiting = false
		w.r.born = append(w.r.born, o)
	}
	from := p.Sub(o.First)
	o.write(span{from, from + size}, w.r)
}
