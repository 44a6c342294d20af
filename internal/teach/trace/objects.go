package trace

import (
	"cmp"
	"maps"
	"slices"

	"github.com/irrun/irrun/internal/debug"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/shape"
)

// An object is one of the machine's, whether it is drawn or not.
type object struct {
	memory.Object
	serial      int // by order of birth, which is the same in both passes
	thread      int // that was running at its birth
	index       int // in the trace, or None
	form        *form
	slots       []slot
	seats       []int // its own, among those of the trace
	sheets      []*sheet
	dependents  map[dependent]span // with the bytes that each has read
	dirty       span               // written since the last step
	everWritten span
	isResized   bool // which ends its box, but not its life
	isDead      bool
	isWaiting   bool  // for its scope to begin, or for its first write
	owner       *call // of a local
	links
}

type span struct{ from, to uint64 }

func (s span) isEmpty() bool { return s.from >= s.to }

func (s span) overlaps(other span) bool { return !s.within(other).isEmpty() }

func (s span) within(other span) span { return span{max(s.from, other.from), min(s.to, other.to)} }

func (s *span) add(other span) {
	if other.isEmpty() {
		return
	}
	if !s.isEmpty() {
		other = span{min(s.from, other.from), max(s.to, other.to)}
	}
	*s = other
}

// objects has what has happened in memory since the last step, for [recorder.catchUp] to draw.
type objects struct {
	byFirst     map[memory.Identity]*object // the dead too, if they were drawn
	births      int
	born, died  []*object
	written     []*object
	retyped     []*object
	collected   []collected
	origins     map[origin]*declaration
	forms       map[formKey]*form
	callOfLocal map[memory.Identity]*call // at the start of the window
	memory      watchedMemory
	layouts
	outlines
}

func newObjects() objects {
	return objects{
		byFirst:  map[memory.Identity]*object{},
		origins:  map[origin]*declaration{},
		forms:    map[formKey]*form{},
		layouts:  layouts{grown: map[int]*grownLayout{}, grownByKey: map[string]int{}},
		outlines: outlines{parts: map[partKey]*part{}},
	}
}

func (r *recorder) watchMemory() {
	r.memory = watchedMemory{Memory: shape.MemoryOf(&r.View), r: r}
	for _, p := range r.Globals() {
		// The variables of a section are all one object.
		global, _ := r.Space().Find(p)
		if global.Region == memory.Global && r.byFirst[global.First.Identity()] == nil {
			r.create(global).write(span{0, global.Size}, r)
		}
	}
	r.Space().Observer = observer{r}
}

func (r *recorder) create(of memory.Object) *object {
	o := &object{Object: of, serial: r.births, thread: r.RunningThread().Number, index: None}
	r.births++
	r.byFirst[of.First.Identity()] = o
	r.born = append(r.born, o)
	return o
}

func (o *object) write(bytes span, r *recorder) {
	if o.dirty.isEmpty() {
		r.written = append(r.written, o)
	}
	o.dirty.add(bytes)
}

// isFollowed leaves out the locals of library code, which are very many and seldom last until the next step.
func (r *recorder) isFollowed(o memory.Object, declared *declaration) bool {
	return o.Region != memory.Stack || declared.function != nil && r.isOwn(declared.function)
}

// catchUp draws what the last instruction has done.
func (r *recorder) catchUp() {
	if r.step == 0 {
		r.openWindow()
	}
	for _, o := range r.born {
		r.draw(o)
		if o.Region == memory.Heap {
			r.suspect(o)
		}
	}
	for _, o := range r.born { // only now do all that they may point at have boxes
		if o.index != None && o.form.hasFold {
			r.outline(o)
		}
	}
	stale := r.staleValues()
	for _, o := range r.written {
		if !o.isDead {
			o.everWritten.add(o.dirty)
			r.relink(o, o.dirty)
			r.refresh(o, o.dirty)
		}
		o.dirty = span{}
	}
	for _, each := range stale {
		if !each.holder.isDead {
			r.refresh(each.holder, each.span)
		}
	}
	r.learnFromRetyped()
	r.drawCollections()
	for _, o := range r.died {
		r.bury(o)
	}
	r.born, r.written, r.died = r.born[:0], r.written[:0], r.died[:0]
	r.findLost()
}

// bury ends an object's box. One that never had a box is forgotten.
func (r *recorder) bury(o *object) {
	r.unlink(o)
	o.slots, o.sheets = nil, nil
	if o.isResized {
		r.erase(o, "resized")
	} else {
		r.erase(o, debug.FateOf(o.Object))
	}
	if o.index == None && r.byFirst[o.First.Identity()] == o {
		delete(r.byFirst, o.First.Identity())
	}
	if r.step < 0 {
		r.learned.forget(o.serial)
	}
	if o.index != None && o.State == memory.OutOfScope && len(r.stacks.current.calls) > 0 {
		top := r.stacks.current.top()
		top.leaving = append(top.leaving, o.index)
	}
}

// openWindow takes all that is alive for newly born.
func (r *recorder) openWindow() {
	r.callOfLocal = map[memory.Identity]*call{}
	for _, s := range r.stacks.all {
		r.openStack(s)
	}
	byBirth := func(a, b *object) int { return cmp.Compare(a.serial, b.serial) }
	r.born = slices.SortedFunc(maps.Values(r.byFirst), byBirth)
	for _, o := range r.born {
		if !o.everWritten.isEmpty() {
			o.write(o.everWritten, r)
		}
	}
}

func (r *recorder) openStack(s *stack) {
	byNumber := map[uint32]*call{}
	for _, each := range s.calls {
		r.drawCall(s, each)
		byNumber[each.number] = each
	}
	for local, frame := range r.OfFiber(s.fiber).Allocas() {
		r.callOfLocal[local.First.Identity()] = byNumber[frame]
	}
}
