package trace

import (
	"github.com/irrun/irrun/internal/debug"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/shape"
	"github.com/irrun/irrun/ir"
)

// findings are what the first pass finds out about each object, by its serial.
type findings struct {
	guesses          map[int]guess
	isPointedAt      map[int]bool
	holdsPointers    map[int]bool
	isInternal       map[int]bool
	hasSeveralStacks bool
}

func newFindings() *findings {
	return &findings{
		guesses: map[int]guess{}, isPointedAt: map[int]bool{},
		holdsPointers: map[int]bool{}, isInternal: map[int]bool{},
	}
}

// forget drops what is known of an object that has died before the window, and so will not be drawn.
func (f *findings) forget(serial int) {
	delete(f.guesses, serial)
	delete(f.isPointedAt, serial)
	delete(f.holdsPointers, serial)
	delete(f.isInternal, serial)
}

// A guess is a type for a heap block, which has a value of it at an offset, or an array of them.
type guess struct {
	shape  *shape.Shape
	offset uint64
	fit    fit
}

// A fit says how well a type accounts for a block. The best one that is seen wins.
type fit int

const (
	noFit            fit = iota
	fitsAsLastResort     // a type of the IR's, in code whose debug info has better ones
	fitsAsPart           // a pointer to char, or to a base class inside the block
	fitsWithRoomLeft
	fitsAsScalars
	fitsAsRecords
	// The last two gain a point for each base of a class, since an object is each of its bases while it is being made.
	fitsAsOneRecord
	fitsAsItsLibrarySays fit = 1 << 10
)

// A judge says how well a block of some size is accounted for by a value at an offset.
type judge func(of *shape.Shape, offset, size uint64) fit

func fitOf(of *shape.Shape, offset, size uint64) fit {
	isRecord := of.Kind == shape.Record
	switch {
	case of.Size == 0 || offset+of.Size > size || offset > 0 && !isRecord:
		return noFit
	case offset > 0 || of.Kind == shape.Character:
		return fitsAsPart
	case isRecord && (of.Size == size || of.IsOpenEnded()):
		return fitsAsOneRecord + fit(of.CountBases())
	case isRecord && size%of.Size == 0:
		return fitsAsRecords
	case size%of.Size == 0:
		return fitsAsScalars
	}
	return fitsWithRoomLeft
}

func lastResort(of *shape.Shape, offset, size uint64) fit {
	return min(fitOf(of, offset, size), fitsAsLastResort)
}

func libraryFit(of *shape.Shape, offset, size uint64) fit {
	if of.Size == 0 || offset > 0 || of.Size > size {
		return noFit
	}
	return fitsAsItsLibrarySays + fit(of.CountBases())
}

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

// learn takes a pointer's type for that of the block that it points into, if that fits better than any before.
func (r *recorder) learn(target *object, offset int64, pointee *shape.Shape, judge judge) {
	if pointee == nil || offset < 0 || target.Region != memory.Heap || target.isDead {
		return
	}
	if fit := judge(pointee, uint64(offset), target.Size); fit > r.learned.guesses[target.serial].fit {
		r.learned.guesses[target.serial] = guess{pointee, uint64(offset), fit}
		r.retyped = append(r.retyped, target)
	}
}

// targetOf returns the object that a pointer belongs to, or nil, and the offset in it.
// It learns what that object is from the pointer's type, or from the object's virtual table.
func (r *recorder) targetOf(referent shape.Referent) (target *object, offset int64) {
	found, ok := debug.TargetOf(r.Space(), referent.First)
	target = r.byFirst[found.First.Identity()]
	if !ok || target == nil {
		return nil, 0
	}
	if referent.Shape != nil && target.Region == memory.Heap {
		pointee, first := referent.Shape.Dynamic(&r.memory, referent.First)
		typedAt := found.Offset + int64(first.Sub(referent.First))
		if found.StartsArrayOf(pointee.Size) {
			typedAt = 0
		}
		r.learn(target, typedAt, pointee, fitOf)
	}
	return target, found.Offset
}

// learnFromPointer is for a plain or a smart one in an object that has no box.
func (r *recorder) learnFromPointer(of *shape.Shape, data memory.Contents) {
	inner := shape.Field{Shape: of}.Innermost(data)
	switch of, data = inner.Shape, inner.In(data); {
	case data.Size() < of.Size:
	case of.Handle() != nil:
		r.targetOf(r.follow(of.Handle(), data, nil))
	case of.IsPointer():
		r.targetOf(of.Pointing(data))
	}
}

// learnFromRetyped reads the pointers in the blocks that have just got a type, which may give others one.
func (r *recorder) learnFromRetyped() {
	for len(r.retyped) > 0 {
		block := r.retyped[0]
		r.retyped = r.retyped[1:]
		block.form = r.formFor(block, nil)
		if block.index != None {
			r.trace.Objects[block.index].Outline = nil
			r.giveForm(block)
			if block.form.hasFold {
				r.outline(block)
			}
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
	value, ok := r.ValueOf(r.InnermostCall(), address)
	if !ok || value.Words.Len() == 0 {
		return
	}
	block := r.byFirst[r.Space().Identify(value.Words.At(0).Pointer())]
	if block != nil && block.Region == memory.Heap {
		r.learn(block, 0, shape.OfIR(t, r.Layout()), judge)
	}
}
