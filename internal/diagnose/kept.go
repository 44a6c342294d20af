package diagnose

import (
	"github.com/irrun/irrun/gc"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/engine/machine"
	"github.com/irrun/irrun/internal/engine/memory"
)

// A keptGraph is the heap with only the roots that belong to the library or to the language's runtime.
// What they lead to is not the program's to free: the locale of std::cout, say, or the buffer of Rust's stdin.
type keptGraph struct {
	*memory.Graph
	describer *Describer
}

func (g keptGraph) Roots(visit func(gc.Block)) {
	g.EachRoot(func(root memory.Root) {
		switch {
		case g.describer.isRustStatic(root): // Rust never drops one, even the program's own
			g.Scan(root.Contents, func(_ int, _ memory.Pointer, block gc.Block) { visit(block) })
		case g.describer.isLibrarys(root):
			g.Scan(root.Contents, func(_ int, p memory.Pointer, block gc.Block) {
				// A pointer into the middle, such as strtok's, only marks a place in a block of the program's.
				if p.Equal(g.Object(block).First) {
					visit(block)
				}
			})
		}
	})
}

func (d *Describer) isRustStatic(root memory.Root) bool {
	symbol := d.symbolOfRoot(root)
	return symbol != nil && isFromRustCrate(symbol.Global)
}

func (d *Describer) isLibrarys(root memory.Root) bool {
	if holder, isHeld := root.Holder.(*machine.Holder); isHeld {
		// Any other site is a frame, and between calls from Go or the prompt the user holds things too.
		return holder.Site == 0 && d.IsWholeProgram
	}
	if symbol := d.symbolOfRoot(root); symbol != nil {
		source, isKnown := sourceOfGlobal(symbol.Global)
		return symbol.Binding == link.FromLibrary || isKnown && isLibraryFile(source.File)
	}
	object, _ := d.space.Find(root.Object)
	return object.Region == memory.Runtime
}

// symbolOfRoot returns nil unless the root is a global.
func (d *Describer) symbolOfRoot(root memory.Root) *link.Symbol {
	if !d.isGlobal(root.Object) {
		return nil
	}
	object, _ := d.space.Find(root.Object)
	return &d.program.Symbols[object.Origin]
}
