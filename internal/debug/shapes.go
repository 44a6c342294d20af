package debug

import (
	"bytes"
	"slices"

	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/shape"
	"github.com/irrun/irrun/ir"
)

// Shapes knows how objects are to be read, until the machine runs again.
//
// A heap block has no type of its own. It takes that of the first pointer to it that
// is found from the variables, and if there is none its bytes give a guess.
type Shapes struct {
	view   *inspector.View
	blocks map[memory.Identity]*shape.Shape // nil until a block is asked about

	// The state of the search that types the blocks.
	pending    []memory.Object // whose pointers are yet to be followed
	visitsLeft int
}

// NewShapes returns the shapes of the objects that there are now.
func NewShapes(view *inspector.View) *Shapes { return &Shapes{view: view} }

// Of returns the shape of an object.
func (s *Shapes) Of(object memory.Object) (_ *shape.Shape, isGuess bool) {
	if object.Region == memory.Heap {
		s.typeBlocks()
	}
	if found := s.known(object); found != nil {
		return found, false
	}
	return shape.OfIR(s.guess(object), s.view.Layout()), true
}

// known returns nil if an object's shape can only be guessed.
func (s *Shapes) known(object memory.Object) *shape.Shape {
	if object.Region == memory.Heap {
		return s.blocks[object.First.Identity()]
	}
	variable, layout := s.view.VariableOf(object), s.view.Layout()
	if declared := shape.OfSource(variable.SourceType, layout); declared != nil {
		return declared
	}
	switch storage := variable.Storage.(type) {
	case *ir.Instruction:
		allocated := storage.ElemType()
		hasCount := len(storage.Operands()) > 0 // as in alloca i32, i64 %n
		if size := layout.SizeOf(allocated); hasCount && object.Size != size {
			allocated = ir.ArrayType(object.Size/max(size, 1), allocated)
		}
		return shape.OfIR(allocated, layout)
	case ir.Global:
		if !storage.IsDeclaration() || object.Region == memory.Function {
			return shape.OfIR(storage.ValueType(), layout)
		}
	}
	return nil
}

// typeBlocks follows typed pointers breadth first, from the globals and the stack.
func (s *Shapes) typeBlocks() {
	if s.blocks != nil {
		return
	}
	const mostVisits = 1 << 19
	space := s.view.Space()
	s.blocks = map[memory.Identity]*shape.Shape{}
	s.visitsLeft = mostVisits
	for _, p := range s.view.Globals() {
		if object, ok := space.Find(p); ok && object.Region == memory.Global && !object.ReadOnly {
			s.pending = append(s.pending, object)
		}
	}
	for _, p := range s.view.ThreadLocals() {
		object, _ := space.Find(p)
		s.pending = append(s.pending, object)
	}
	s.pending = slices.AppendSeq(s.pending, s.view.AllAllocas())
	for ; len(s.pending) > 0 && s.visitsLeft > 0; s.pending = s.pending[1:] {
		if known := s.known(s.pending[0]); known != nil {
			s.follow(known, space.ShownRest(s.pending[0].First))
		}
	}
}

// follow gives types to the blocks that some bytes point at.
func (s *Shapes) follow(holder *shape.Shape, data memory.Contents) {
	s.visitsLeft--
	if s.visitsLeft < 0 || data.Size() < holder.Size {
		return
	}
	switch holding, holds := holder.Holding(data); {
	case holds && holding.IsPointer:
		s.reach(holding.First, holding.Shape)
	case holds:
		s.reach(holding.First, holding.Shape.Elem())
	case holder.IsPointer():
		s.reach(holder.Pointing(data).First, holder.Elem())
	case holder.Kind == shape.Array && !holder.Elem().IsInteger() && holder.Elem().Kind != shape.Float:
		for i := uint64(0); i < holder.Count(data.Size()) && s.visitsLeft > 0; i++ {
			s.follow(holder.Elem(), data.From(i*holder.Elem().Size).First(holder.Elem().Size))
		}
	default:
		for _, member := range holder.Members() {
			s.follow(member.Shape, member.In(data))
		}
	}
}

// reach gives the type that a pointer points at to the block that it indexes from the start, if that has none yet.
// A block with room for several is taken for an array, unless the rest may be a flexible array or a derived class.
func (s *Shapes) reach(p memory.Pointer, target *shape.Shape) {
	if target == nil || target.Size == 0 {
		return
	}
	block, ok := TargetOf(s.view.Space(), p)
	if !ok || block.Region != memory.Heap || s.blocks[block.First.Identity()] != nil {
		return
	}
	if !block.StartsArrayOf(target.Size) || block.Size < target.Size {
		return
	}
	fitsSeveral := block.Size > target.Size && block.Size%target.Size == 0
	if fitsSeveral && !target.IsOpenEnded() && !target.IsPolymorphic() {
		target = shape.ArrayOf(target, int64(block.Size/target.Size))
	}
	s.blocks[block.First.Identity()] = target
	s.pending = append(s.pending, block.Object)
}

// guess reads an object as text, as words some of which are pointers, or as numbers.
func (s *Shapes) guess(object memory.Object) *ir.Type {
	data := s.view.Space().ShownRest(object.First)
	text := bytes.TrimRight(data.WrittenPrefix().Bytes, "\x00")
	switch words := s.wordsIn(data); {
	case slices.Contains(words, ir.Ptr) && len(words) == 1:
		return ir.Ptr
	case slices.Contains(words, ir.Ptr):
		return ir.StructType(false, words...)
	case object.Size%4 != 0 || len(text) > 2 && shape.IsText(text):
		return ir.ArrayType(object.Size, ir.I8)
	case object.Size == 4:
		return ir.I32
	}
	return ir.ArrayType(object.Size/4, ir.I32)
}

// wordsIn guesses for each word of a small object whether it is a pointer or an integer. For others it returns nil.
func (s *Shapes) wordsIn(data memory.Contents) (words []*ir.Type) {
	const mostWords = 64
	size := s.view.Space().PointerSize()
	if len(data.Bytes)%size != 0 || len(data.Bytes) > mostWords*size {
		return nil
	}
	for offset := 0; offset < len(data.Bytes); offset += size {
		t := ir.IntType(8 * size)
		word := data.From(uint64(offset)).First(uint64(size))
		if word.IsWritten() && s.looksLikePointer(shape.PointerIn(word)) {
			t = ir.Ptr
		}
		words = append(words, t)
	}
	return words
}

// looksLikePointer is false of a number that was only computed from a pointer, such as a hash.
func (s *Shapes) looksLikePointer(p memory.Pointer) bool {
	target, ok := TargetOf(s.view.Space(), p)
	return ok && (target.IsBoxed || s.view.Space().HasAddress(p.Address))
}
