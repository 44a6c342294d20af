package trace

import (
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/shape"
	"github.com/irrun/irrun/ir"
)

// lessons are what the first pass finds out about each object, by its serial.
type lessons struct {
	guesses       map[int]guess
	isPointedAt   map[int]bool
	holdsPointers map[int]bool
}

func newLessons() *lessons { return &lessons{map[int]guess{}, map[int]bool{}, map[int]bool{}} }

// forget drops what is known of an object that has died before the window, and so will not be drawn.
func (l *lessons) forget(serial int) {
	delete(l.guesses, serial)
	delete(l.isPointedAt, serial)
	delete(l.holdsPointers, serial)
}

// A guess is a type for a heap block, which has a value of it at an offset, or an array of them.
type guess struct {
	shape  *shape.Shape
	offset uint64
	fit    int
}

// fitOf says how well a type accounts for a block. A pointer to a base class or to char fits worse than one to the very type.
func fitOf(of *shape.Shape, offset, size uint64) int {
	switch {
	case of.Size == 0 || offset+of.Size > size || offset > 0 && of.Kind != shape.Record:
		return 0
	case offset > 0 || of.Kind == shape.Character:
		return 2
	case of.Kind == shape.Record && (of.Size == size || of.IsOpenEnded()):
		return 6
	case of.Kind == shape.Record && size%of.Size == 0:
		return 5
	case size%of.Size == 0:
		return 4
	}
	return 3
}

// lastResort is for a type of the IR's in code that has better ones.
func lastResort(of *shape.Shape, offset, size uint64) int { return min(fitOf(of, offset, size), 1) }

func (r *recorder) formFor(o *object, declared *declaration) *form {
	if o.Region != memory.Heap {
		return r.formOf(declared.shape, 0, o.Size)
	}
	best := r.learned.guesses[o.serial]
	if best.shape == nil && r.learned.holdsPointers[o.serial] {
		best.shape = shape.PointerTo(nil, uint64(r.Layout().PointerBits()/8))
	}
	return r.formOf(best.shape, best.offset, o.Size)
}

func (r *recorder) learn(target *object, offset int64, pointee *shape.Shape, judge func(of *shape.Shape, offset, size uint64) int) {
	if pointee == nil || offset < 0 || target.Region != memory.Heap || target.isDead {
		return
	}
	if fit := judge(pointee, uint64(offset), target.Size); fit > r.learned.guesses[target.serial].fit {
		r.learned.guesses[target.serial] = guess{pointee, uint64(offset), fit}
		r.retyped = append(r.retyped, target)
	}
}

// learnFromRetyped reads the pointers in the blocks that have just got a type, which may give others one.
func (r *recorder) learnFromRetyped() {
	for len(r.retyped) > 0 {
		block := r.retyped[0]
		r.retyped = r.retyped[1:]
		block.form = r.formFor(block, nil)
		if block.index != None {
			block.shown, r.trace.Objects[block.index].Layout = make([]cellValue, len(block.form.cells)), r.layoutOf(block.form)
		}
		r.refresh(block, block.everWritten)
	}
}

// learnFromAccess takes the type that an instruction is about to use a block as.
func (r *recorder) learnFromAccess(in *ir.Instruction) {
	var address ir.Value
	var t *ir.Type
	switch in.Op() {
	case ir.GetElementPtr:
		address, t = in.Operand(0), in.ElemType()
	case ir.Load:
		address, t = in.Operand(0), in.Type()
	case ir.Store:
		address, t = in.Operand(1), in.Operand(0).Type()
	default:
		return
	}
	if local, ok := address.(*ir.Instruction); ok && local.Op() == ir.Alloca {
		return
	}
	judge := fitOf
	if hasDebugInfo(in.Block().Function()) {
		judge = lastResort
	}
	value, ok := r.ValueOf(r.innermostCall(), address)
	if block := r.byFirst[memory.Pointer(append(value.Words, 0)[0])]; ok && block != nil && block.Region == memory.Heap {
		r.learn(block, 0, shape.OfIR(t, r.Layout()), judge)
	}
}
