package boehm

import (
	"cmp"
	"maps"
	"slices"

	"github.com/irrun/irrun/gc"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
)

// An ordering says which blocks must outlast a finalizer.
type ordering uint8

const (
	ordered     ordering = iota // all that its block leads to, so a cycle is never finalized
	ignoresSelf                 // the same, but for the block's pointers to itself
	unordered
	unreachable // as ordered, and it waits for the unordered finalizers whose blocks lead to its own
)

type finalizer struct {
	block          identity
	function, data guest.Pointer
	ordering       ordering
	isInCycle      bool // and has been warned of
}

type finalization struct {
	finalizers map[guest.Identity]finalizer
	ready      []finalizer // the last runs first
	lastUses   guest.Clock // a finalizer comes after all that any thread did before the block was found dead

	// keepsForUnordered is Java's finalization: what a block points at stays alive for its unordered finalizer.
	keepsForUnordered bool
	isNotified        bool
	// These are for the end of the current collection to report.
	queued, cycles []guest.Pointer
}

func (f *finalization) visitFinalizers(visit func(guest.Pointer)) {
	for _, each := range f.finalizers {
		visit(each.data)
	}
	visitDue(f.ready, visit)
}

func visitDue(due []finalizer, visit func(guest.Pointer)) {
	for _, each := range due {
		visit(each.block.first())
		visit(each.data)
	}
}

func (f *finalization) takeFinalizer(block identity) (finalizer, bool) {
	taken, ok := f.finalizers[block.key]
	delete(f.finalizers, block.key)
	if !ok || taken.block != block {
		return finalizer{}, false
	}
	return taken, true
}

func (c *collector) moveFinalizer(from identity, to guest.Pointer) {
	moved, ok := c.takeFinalizer(from)
	if object := blockAround(c.Process, to); ok && object.First.Equal(to) {
		moved.block = identityOf(object)
		c.finalizers[moved.block.key] = moved
	}
}

// A candidate is a finalizer whose block the program cannot reach.
type candidate struct {
	finalizer
	node gc.Block
}

// queueFinalizers keeps each unreachable block that has a finalizer alive for one more collection.
func (c *collector) queueFinalizers(graph *memory.Graph, marks gc.Marks) {
	isMarked := func(each candidate) bool { return marks.Has(each.node) }
	candidates := c.findCandidates(graph, marks)

	// Mark what each ordered finalizer needs. A candidate that this reaches must wait for a later collection,
	// and one that reaches itself is in a cycle.
	for _, each := range candidates {
		if each.ordering != unordered && !isMarked(each) {
			markChildren(graph, marks, each)
			if isMarked(each) {
				c.noteCycle(each.finalizer)
			}
		}
	}
	candidates = slices.DeleteFunc(candidates, isMarked)

	if c.keepsForUnordered {
		for _, each := range candidates {
			if each.ordering == unordered {
				markChildren(graph, marks, each)
			}
		}
		candidates = slices.DeleteFunc(candidates, func(each candidate) bool {
			return each.ordering == unreachable && isMarked(each)
		})
	} else {
		c.opaque = map[guest.Identity]bool{}
		defer func() { c.opaque = nil }()
		for _, each := range candidates {
			c.opaque[each.block.key] = true
		}
	}
	for _, each := range slices.Backward(candidates) {
		marks.Add(func(visit func(gc.Block)) { visit(each.node) })
		c.enqueue(each.finalizer)
		c.queued = append(c.queued, each.block.first())
	}
}

// findCandidates returns them oldest first, and forgets the finalizers of blocks that a region has released.
func (c *collector) findCandidates(graph *memory.Graph, marks gc.Marks) (found []candidate) {
	for _, each := range c.finalizers {
		node, ok := graph.BlockAt(each.block.first())
		if !ok || identityOf(graph.Object(node)) != each.block {
			delete(c.finalizers, each.block.key)
		} else if !marks.Has(node) {
			found = append(found, candidate{finalizer: each, node: node})
		}
	}
	slices.SortFunc(found, func(a, b candidate) int { return byAge(a.finalizer, b.finalizer) })
	return found
}

func byAge(a, b finalizer) int { return cmp.Compare(a.block.number, b.block.number) }

func markChildren(graph *memory.Graph, marks gc.Marks, of candidate) {
	marks.Add(func(visit func(gc.Block)) {
		graph.Children(of.node, func(child gc.Block) {
			if child != of.node || of.ordering != ignoresSelf {
				visit(child)
			}
		})
	})
}

func (f *finalization) noteCycle(of finalizer) {
	if !of.isInCycle {
		of.isInCycle = true
		f.finalizers[of.block.key] = of
		f.cycles = append(f.cycles, of.block.first())
	}
}

func (f *finalization) enqueue(due finalizer) {
	delete(f.finalizers, due.block.key)
	f.ready = append(f.ready, due)
}

func (c *collector) reportFinalizable() {
	queued, cycles := c.queued, c.cycles
	c.queued, c.cycles = nil, nil
	c.isNotified = false
	for _, block := range cycles {
		c.warn("%p is in a cycle, so its finalizer will never run\n", block.Word())
	}
	if !awaitFinalize.function(c.Process).IsNull() {
		c.Acquire(&c.lastUses)
	}
	for _, block := range queued {
		awaitFinalize.notify(c.Process, block.Word())
	}
}

// notifyOrFinalize runs the finalizers that are ready, unless this thread is in one or the program does that itself.
func (c *collector) notifyOrFinalize() {
	switch {
	case len(c.ready) == 0 || c.isCollecting:
	case finalizeOnDemand.get(c.Process) == 0:
		if len(mutators.Of(c.Process).finalizing) == 0 {
			c.runFinalizers()
		}
	case !c.isNotified:
		c.isNotified = true
		finalizerNotifier.notify(c.Process)
	}
}

// runFinalizers returns how many have run.
func (c *collector) runFinalizers() (count int32) {
	own := mutators.Of(c.Process)
	depth := len(own.finalizing)
	defer func() { own.finalizing = own.finalizing[:depth] }() // also if one leaves by longjmp
	for ; len(c.ready) > 0; count++ {
		next := c.ready[len(c.ready)-1]
		c.ready = c.ready[:len(c.ready)-1]
		own.finalizing = append(own.finalizing[:depth], next)
		c.Acquire(&c.lastUses)
		c.Call(next.function, next.block.first().Word(), next.data.Word())
	}
	return count
}

// finalizeAll runs every finalizer, reachable or not, and then those that they register.
func finalizeAll(p *guest.Process) {
	c := collectors.Of(p)
	for len(c.finalizers) > 0 {
		for _, each := range slices.Backward(slices.SortedFunc(maps.Values(c.finalizers), byAge)) {
			if c.isAlive(each.block) {
				c.enqueue(each)
			}
		}
		clear(c.finalizers)
		c.StopTheWorld(&c.lastUses)
		c.runFinalizers()
	}
}

// registrar makes a form of GC_register_finalizer.
// As the header promises, it ignores a block that is not the collector's.
func registrar(name string, order ordering) guest.Function {
	return guest.Proc5(name, func(p *guest.Process, block, function, data, oldFunction, oldData guest.Pointer) {
		c, object := collectors.Of(p), blockAround(p, block)
		var old finalizer
		if !object.First.IsNull() && (object.First.Equal(block) || !function.IsNull()) {
			old, _ = c.takeFinalizer(c.blockStartingAt(block, "what a finalizer is registered for"))
		}
		if !object.First.IsNull() && !function.IsNull() {
			c.checkRoom(len(c.finalizers), "finalizers")
			added := finalizer{block: identityOf(object), function: function, data: data, ordering: order}
			c.finalizers[added.block.key] = added
		}
		if !oldFunction.IsNull() {
			p.StorePointer(oldFunction, old.function)
		}
		if !oldData.IsNull() {
			p.StorePointer(oldData, old.data)
		}
	})
}

func finalizerFunctions() []guest.Function {
	return []guest.Function{
		registrar("GC_register_finalizer", ordered).Also("GC_debug_register_finalizer"),
		registrar("GC_register_finalizer_ignore_self", ignoresSelf).Also("GC_debug_register_finalizer_ignore_self"),
		registrar("GC_register_finalizer_no_order", unordered).Also("GC_debug_register_finalizer_no_order"),
		registrar("GC_register_finalizer_unreachable", unreachable).Also("GC_debug_register_finalizer_unreachable"),
		guest.Func0("GC_invoke_finalizers", func(p *guest.Process) int32 { return collectors.Of(p).runFinalizers() }),
		guest.Func0("GC_should_invoke_finalizers", func(p *guest.Process) bool {
			return len(collectors.Of(p).ready) > 0
		}),
		guest.Proc0("GC_finalize_all", finalizeAll),
	}
}
