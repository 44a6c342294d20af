package compile

import (
	"encoding/binary"
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/ir"
)

// A function marked gc "shadow-stack" keeps the allocas that it passes to llvm.gcroot in one
// entry, which is on the list at llvm_gc_root_chain while the function runs. The layout is LLVM's:
//
//	struct StackEntry { StackEntry *next; const FrameMap *map; /* the roots, those with metadata first */ };
//	struct FrameMap   { int32_t roots, metadata; const void *meta[]; };
const shadowStack = "shadow-stack"

// A shadowEntry is the entry of the function being compiled.
type shadowEntry struct {
	address reg
	offsets map[*ir.Instruction]uint64 // of each root's alloca
}

// A shadowRoot is the two arguments of a call of llvm.gcroot.
type shadowRoot struct {
	alloca   *ir.Instruction
	metadata ir.Constant
}

// pushShadowEntry begins a function that has roots. They are null until it stores to them.
func (c *codegen) pushShadowEntry() {
	if c.function.GC() != shadowStack {
		return
	}
	plain, described := shadowRootsOf(c.function)
	roots := slices.Concat(described, plain)
	if len(roots) == 0 {
		return
	}
	c.output.FrameMap = c.frameMap(len(roots), described)

	c.shadow = &shadowEntry{offsets: map[*ir.Instruction]uint64{}}
	align := uint64(c.Target.PointerSize)
	size := 2 * align // next and map
	for _, root := range roots {
		const tooLarge = 1 << 32 // for any stack, and small enough that the sum cannot wrap
		t := root.alloca.ElemType()
		rootAlign := max(c.Layout.AlignOf(t), 1)
		offset := (size + rootAlign - 1) / rootAlign * rootAlign
		c.shadow.offsets[root.alloca] = offset
		size = offset + min(c.Layout.SizeOf(t), tooLarge)
		align = max(align, rootAlign)
	}
	c.current = c.output.First
	c.hasLocals = true
	c.graph.OwnsLocals = true
	c.shadow.address = c.compute(instr{Op: bytecode.PushRoots, X: size, Y: align})
}

// popShadowEntry comes before a return or a musttail call. The machine does the same for an exception.
func (c *codegen) popShadowEntry() {
	if c.shadow != nil && c.inlining == nil {
		c.emit(instr{Op: bytecode.PopRoots, B: c.shadow.address})
	}
}

// shadowRootsOf returns the roots without metadata and those with it. Like LLVM, it counts those in dead code too.
func shadowRootsOf(function *ir.Function) (plain, described []shadowRoot) {
	isRoot := map[*ir.Instruction]bool{}
	for in := range function.Instructions() {
		if !callsIntrinsic(in, "llvm.gcroot") {
			continue
		}
		root := rootDeclaredBy(in)
		if isRoot[root.alloca] {
			continue
		}
		isRoot[root.alloca] = true
		if _, isNull := root.metadata.(ir.Zero); isNull {
			plain = append(plain, root)
		} else {
			described = append(described, root)
		}
	}
	return plain, described
}

func rootDeclaredBy(call *ir.Instruction) shadowRoot {
	if args := call.Args(); len(args) == 2 {
		alloca, _ := baseOf(args[0])
		metadata, isConstant := args[1].(ir.Constant)
		if alloca != nil && isConstant && metadata.Type().Kind() == ir.PointerKind {
			return shadowRoot{alloca: alloca, metadata: metadata}
		}
	}
	link.Refuse("the arguments of @llvm.gcroot should be an alloca and a constant pointer")
	return shadowRoot{}
}

// baseOf returns the alloca that a pointer is computed from, or nil, and the getelementptrs that lead from it.
func baseOf(pointer ir.Value) (alloca *ir.Instruction, geps []*ir.Instruction) {
	const maxDistance = 64 // dead code may have a cycle
	for range maxDistance {
		in, ok := pointer.(*ir.Instruction)
		if !ok {
			break
		}
		switch in.Op() {
		case ir.Alloca:
			return in, geps
		case ir.GetElementPtr:
			geps = append(geps, in)
		case ir.BitCast, ir.AddrSpaceCast:
		default:
			return nil, nil
		}
		pointer = in.Operand(0)
	}
	return nil, nil
}

// frameMap returns the contents of a FrameMap.
func (c *codegen) frameMap(roots int, described []shadowRoot) memory.Contents {
	const countBytes = 8
	size := c.Target.PointerSize
	contents := memory.NewContents(uint64(countBytes + len(described)*size))
	binary.LittleEndian.PutUint32(contents.Bytes, uint32(roots))
	binary.LittleEndian.PutUint32(contents.Bytes[4:], uint32(len(described)))
	for i, root := range described {
		contents.PutPointer(uint64(countBytes+i*size), size, c.PointerOf(root.metadata))
	}
	return contents
}

// rootSlot translates the alloca of a root, whose address lies in the entry. It returns false for any other alloca.
func (c *codegen) rootSlot(alloca *ir.Instruction) (reg, bool) {
	if c.shadow == nil {
		return bytecode.Zero, false
	}
	offset, isRoot := c.shadow.offsets[alloca]
	if !isRoot {
		return bytecode.Zero, false
	}
	mask := bytecode.Mask(c.Layout.PointerBits())
	slot := c.compute(instr{Op: bytecode.AddImm, B: c.shadow.address, X: offset, Y: mask})
	if c.isInLoop(alloca.Block()) { // each iteration starts with a null root
		c.emit(instr{Op: bytecode.MemSet, B: slot, D: c.constant(c.Layout.SizeOf(alloca.ElemType()))})
	}
	return slot, true
}

// checkRootAccess keeps a load or a store through one root from reaching another. The entry must be a single
// object, since the program's collector indexes it, so its bounds do not separate the roots. An access that may
// stray is therefore tried first on a stand-in: a temporary alloca of the root's size, at the same offset.
func (c *codegen) checkRootAccess(pointer ir.Value, t *ir.Type, isStore bool) {
	if c.shadow == nil {
		return
	}
	root, geps := baseOf(pointer)
	if _, isRoot := c.shadow.offsets[root]; !isRoot || c.staysWithin(root, geps, t) {
		return
	}
	access := c.current
	c.current = root // so that a report names the root as the object
	standIn := c.compute(c.allocaOfOne(root))
	c.current = access

	bits := c.Layout.PointerBits()
	offset := c.integer(arith.Sub, bits, c.value(pointer), c.value(root))
	address := c.resize(c.compute(instr{Op: bytecode.AddScaled, B: standIn, C: offset, X: 1}), 64, bits)
	if isStore {
		c.emit(instr{Op: bytecode.MemSet, B: address, D: c.constant(c.Layout.StoreSize(t))})
	} else {
		c.load(address, t)
	}
	c.emit(instr{Op: bytecode.Release, B: standIn})
}

// staysWithin reports whether an access of a type is sure to lie inside an alloca.
func (c *codegen) staysWithin(alloca *ir.Instruction, geps []*ir.Instruction, t *ir.Type) bool {
	var total uint64
	for _, gep := range geps {
		offset, indices, _ := c.splitOffset(gep)
		if len(indices) > 0 {
			return false
		}
		total += offset
	}
	size := c.Layout.SizeOf(alloca.ElemType())
	return total <= size && c.Layout.StoreSize(t) <= size-total
}
