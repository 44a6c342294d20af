package trace

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/irrun/irrun/internal/debug"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
)

// An object is one of the machine's, whether it is drawn or not.
type object struct {
	memory.Object
	serial      int // by order of birth, which is the same in both passes
	index       int // in the trace, or None
	form        *form
	shown       []cellValue
	dirty       span // written since the last step
	everWritten span
	isDead      bool
	isWaiting   bool // for its scope to begin
	links
}

type span struct{ from, to uint64 }

func (s span) isEmpty() bool { return s.from >= s.to }

func (s *span) add(other span) {
	if !s.isEmpty() {
		other = span{min(s.from, other.from), max(s.to, other.to)}
	}
	*s = other
}

// objects has what has happened in memory since the last step, for [recorder.catchUp] to draw.
type objects struct {
	byFirst      map[memory.Pointer]*object // the dead too, if they were drawn
	births       int
	born, died   []*object
	written      []*object
	retyped      []*object
	collected    []collected
	origins      map[origin]*declaration
	forms        map[formKey]*form
	frameOfLocal map[memory.Pointer]uint32 // at the start of the window
}

func newObjects() objects {
	return objects{byFirst: map[memory.Pointer]*object{}, origins: map[origin]*declaration{}, forms: map[formKey]*form{}}
}

func (r *recorder) watchMemory() {
	for _, p := range r.Globals() {
		// The variables of a section are all one object.
		if global, _ := r.Space().Find(p); global.Region == memory.Global && r.byFirst[global.First] == nil {
			r.create(global).write(span{0, global.Size}, r)
		}
	}
	r.Space().Observer = observer{r}
}

func (r *recorder) create(of memory.Object) *object {
	o := &object{Object: of, serial: r.births, index: None}
	r.byFirst[of.First], r.born, r.births = o, append(r.born, o), r.births+1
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
	o.isWaiting = declared.hasScope
	if declared.startsFilled {
		o.write(span{0, o.Size}, w.r)
	}
}

func (w observer) Died(dead memory.Object) {
	if o := w.r.byFirst[dead.First]; o != nil && !o.isDead {
		o.Object, o.isDead, w.r.died = dead, true, append(w.r.died, o)
	}
}

func (w observer) Scoped(local memory.Object) {
	if o := w.r.byFirst[local.First]; local.State != memory.Live {
		w.Died(local)
	} else if (o == nil || o.isDead || o.isWaiting) && w.r.isFollowed(local, w.r.declarationOf(local)) {
		w.r.create(local)
	}
}

func (w observer) Writing(p memory.Pointer, size uint64) {
	target, _ := w.r.Space().Find(p)
	o := w.r.byFirst[target.First]
	if o == nil && target.Region == memory.Stack {
		return
	} else if o == nil { // a variable of the library's
		o = w.r.create(target)
	}
	from := p.Address() - o.First.Address() // the parts of a mapping differ in their tags
	o.write(span{from, from + size}, w.r)
}

// catchUp draws what the last instruction has done.
func (r *recorder) catchUp() {
	if r.step == 0 {
		r.openWindow()
	}
	for _, o := range r.born {
		if r.draw(o); o.Region == memory.Heap {
			r.suspect(o)
		}
	}
	for _, o := range r.written {
		if !o.isDead {
			o.everWritten.add(o.dirty)
			r.relink(o, o.dirty)
			r.refresh(o, o.dirty)
		}
		o.dirty = span{}
	}
	r.learnFromRetyped()
	r.drawCollections()
	for _, o := range r.died {
		r.unlink(o)
		if r.erase(o, debug.FateOf(o.Object)); o.index == None && r.byFirst[o.First] == o {
			delete(r.byFirst, o.First)
		}
		if r.step < 0 {
			r.learned.forget(o.serial)
		}
		if o.index != None && o.State == memory.OutOfScope && len(r.calls) > 0 {
			top := r.calls[len(r.calls)-1]
			top.leaving = append(top.leaving, o.index)
		}
	}
	r.born, r.written, r.died = r.born[:0], r.written[:0], r.died[:0]
	r.findLost()
}

// openWindow takes all that is alive for newly born.
func (r *recorder) openWindow() {
	r.born = slices.SortedFunc(maps.Values(r.byFirst), func(a, b *object) int { return cmp.Compare(a.serial, b.serial) })
	for _, o := range r.born {
		if !o.everWritten.isEmpty() {
			o.write(o.everWritten, r)
		}
	}
}

// draw gives an object a box, if it is the program's own or something of that will point at it.
func (r *recorder) draw(o *object) {
	if o.isDead || o.isWaiting {
		return
	}
	declared := r.declarationOf(o.Object)
	if o.form = r.formFor(o, declared); r.step < 0 { // its pointers give types to blocks all the same
		return
	}
	box := Object{Region: Global, Name: declared.name, Frame: None}
	switch o.Region {
	case memory.Heap:
		box.Region, box.Name, box.IsCollectable = Heap, fmt.Sprintf("#%d", o.Number), r.Space().IsCollectable(o.Family)
		box.Address, box.Room = o.First.Address()-r.Space().HeapSpan().Start, r.Space().Extent(o.Size)
	case memory.Stack:
		owner := r.ownerOf(o, declared.function)
		if owner == nil {
			return
		}
		box.Region, box.Frame = Stack, owner.index
	}
	if o.Region == memory.Heap || declared.isNamed || r.learned.isPointedAt[o.serial] && !declared.isMachinery {
		r.add(o, box)
	}
}

// ownerOf returns the call that a local belongs to. Only at the window's start can that be any but the latest of its function.
func (r *recorder) ownerOf(local *object, function *ir.Function) *call {
	if r.step > 0 || function == nil {
		return r.callOf(function)
	}
	if r.frameOfLocal == nil {
		r.frameOfLocal = map[memory.Pointer]uint32{}
		for each, frame := range r.Space().StackObjects() {
			r.frameOfLocal[each.First] = frame
		}
	}
	if i, found := slices.BinarySearchFunc(r.calls, r.frameOfLocal[local.First], func(c *call, frame uint32) int { return cmp.Compare(c.number, frame) }); found {
		return r.calls[i]
	}
	return nil
}

func (r *recorder) add(o *object, box Object) {
	const bytesPerObject = 140
	box.Life, box.Lost, box.Size, box.Layout = Life{r.step, None}, None, o.form.size, r.layoutOf(o.form)
	if o.isLost {
		box.Lost = r.step
	}
	o.index, o.shown = len(r.trace.Objects), make([]cellValue, len(o.form.cells))
	r.trace.Objects, r.bytes = append(r.trace.Objects, box), r.bytes+bytesPerObject+len(box.Name)
}

func (r *recorder) erase(o *object, fate string) {
	if o.index == None {
		return
	}
	box := &r.trace.Objects[o.index]
	if box.Died, box.Fate = r.step, fate; fate == "freed" || fate == "reallocated" {
		box.Lost = None // the program has had it in disguise
	}
}
