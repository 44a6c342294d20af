package boehm

import (
	"cmp"
	"maps"
	"slices"

	"github.com/irrun/irrun/gc"
	"github.com/irrun/irrun/internal/memory"
	"github.com/irrun/irrun/vm/internal/guest"
)

// An ordering says which blocks must outlast a finalizer.
type ordering uint8

const (
	ordered     ordering = iota // all that its block leads to, so a cycle is never finalized
	ignoresSelf                 // the same, but for the block's pointers to itself
	unordered
)

type finalizer struct {
	block, function, data guest.Pointer
	number                uint64 // the block's, which tells it from a later one at the same plain address
	ordering              ordering
}

type registry struct {
	finalizers map[guest.Pointer]finalizer
	ready      []finalizer // the first may be running
	running    bool
	onDemand   bool
	links      map[guest.Pointer]guest.Pointer // from each disappearing link to its block
}

// maxRegistrations bounds the host's memory that finalizers take, and that links do.
const maxRegistrations = 1 << 22

var registries = guest.NewState(func(p *guest.Process) *registry {
	r := &registry{finalizers: map[guest.Pointer]finalizer{}, links: map[guest.Pointer]guest.Pointer{}}
	p.Heap().BeforeSweep = func(graph *memory.Graph, marks gc.Marks) {
		r.clearLinks(p, graph, marks)
		r.queueFinalizers(graph, marks)
	}
	return r
})

func (r *registry) HeldPointers(visit func(guest.Pointer)) {
	for _, each := range r.finalizers {
		visit(each.data)
	}
	for _, each := range r.ready {
		visit(each.block)
		visit(each.data)
	}
}

func (r *registry) clearLinks(p *guest.Process, graph *memory.Graph, marks gc.Marks) {
	size := uint64(p.Target.PointerSize)
	for link, target := range r.links {
		bytes, gone := p.Heap().Write(link, size)
		if block, ok := graph.BlockAt(target); gone != nil || !ok || !marks.Has(block) {
			clear(bytes)
			delete(r.links, link)
		}
	}
}

// queueFinalizers keeps each unreachable block that has a finalizer alive for one more cycle.
func (r *registry) queueFinalizers(graph *memory.Graph, marks gc.Marks) {
	dying := map[gc.Block]finalizer{}
	for _, each := range r.finalizers {
		if block, ok := graph.BlockAt(each.block); !ok || graph.Object(block).Number != each.number {
			delete(r.finalizers, each.block)
		} else if !marks.Has(block) {
			dying[block] = each
		}
	}
	blocks := slices.SortedFunc(maps.Keys(dying), func(a, b gc.Block) int { return cmp.Compare(dying[a].number, dying[b].number) })
	marks.Add(func(visit func(gc.Block)) {
		for _, block := range blocks {
			graph.Children(block, func(child gc.Block) {
				if order := dying[block].ordering; order == ordered || order == ignoresSelf && child != block {
					visit(child)
				}
			})
		}
	})
	blocks = slices.DeleteFunc(blocks, marks.Has)
	marks.Add(func(visit func(gc.Block)) {
		for _, block := range blocks {
			visit(block)
			r.ready = append(r.ready, dying[block])
			delete(r.finalizers, dying[block].block)
		}
	})
}

// runFinalizers returns how many have run. One that allocates starts no others.
func (r *registry) runFinalizers(p *guest.Process) (count int32) {
	if r.running || len(r.ready) == 0 {
		return 0
	}
	r.running = true
	defer func() { r.running = false }()
	for ; len(r.ready) > 0; count++ {
		next := r.ready[0]
		func() {
			defer func() { r.ready = r.ready[1:] }() // also if it leaves by longjmp
			p.Call(next.function, uint64(next.block), uint64(next.data))
		}()
	}
	return count
}

func registrar(name string, order ordering) guest.Function {
	return guest.Proc5(name, func(p *guest.Process, block, function, data, oldFunction, oldData guest.Pointer) {
		r := registries.Of(p)
		old := r.finalizers[block]
		delete(r.finalizers, block)
		if object := blockAround(p, block); function != 0 && object.First == block && block != 0 {
			if len(r.finalizers) == maxRegistrations {
				p.Unsupported("the program has registered more than %d finalizers", maxRegistrations)
			}
			r.finalizers[block] = finalizer{block, function, data, object.Number, order}
		}
		if oldFunction != 0 {
			p.StorePointer(oldFunction, old.function)
		}
		if oldData != 0 {
			p.StorePointer(oldData, old.data)
		}
	})
}

func registerLink(p *guest.Process, link, block guest.Pointer) int32 {
	const success, duplicate, noMemory = 0, 1, 2
	p.Write(link, uint64(p.Target.PointerSize))
	r := registries.Of(p)
	_, known := r.links[link]
	if !known && len(r.links) == maxRegistrations {
		return noMemory
	}
	if r.links[link] = block; known {
		return duplicate
	}
	return success
}

func unregisterLink(p *guest.Process, link guest.Pointer) bool {
	r := registries.Of(p)
	_, known := r.links[link]
	delete(r.links, link)
	return known
}

func finalizerFunctions() []guest.Function {
	return []guest.Function{
		registrar("GC_register_finalizer", ordered).Also("GC_debug_register_finalizer", "GC_register_finalizer_unreachable"),
		registrar("GC_register_finalizer_ignore_self", ignoresSelf).Also("GC_debug_register_finalizer_ignore_self"),
		registrar("GC_register_finalizer_no_order", unordered).Also("GC_debug_register_finalizer_no_order"),
		guest.Func0("GC_invoke_finalizers", func(p *guest.Process) int32 { return registries.Of(p).runFinalizers(p) }),
		guest.Func0("GC_should_invoke_finalizers", func(p *guest.Process) bool { return len(registries.Of(p).ready) > 0 }),
		guest.Proc1("GC_set_finalize_on_demand", func(p *guest.Process, on int32) { registries.Of(p).onDemand = on != 0 }),
		guest.Func2("GC_general_register_disappearing_link", registerLink),
		guest.Func1("GC_unregister_disappearing_link", unregisterLink),
	}
}
