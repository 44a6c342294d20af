package boehm

import (
	"maps"
	"slices"

	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
)

// links has the weak pointers, by where they lie. A short link becomes null as soon as its
// target is unreachable, and a long one only when no finalizer can revive the target.
type links map[guest.Identity]link

type link struct {
	target identity
	holder identity // the heap block that it lies in, if any
}

func (l links) has(at guest.Identity) bool {
	_, known := l[at]
	return known
}

// clearLinks nulls and forgets the links whose targets are dying.
// It leaves alone one whose holder has been freed, since that memory may belong to a new block.
func (c *collector) clearLinks(table links, survives func(identity) bool) {
	for at, each := range table {
		if survives(each.target) {
			continue
		}
		if each.holder.first().IsNull() || c.isAlive(each.holder) {
			// The world is stopped, so this is in no race. The link may lie in a local that has died.
			c.Untracked(func() { c.TryZero(at.Pointer(), uint64(c.Target.PointerSize)) })
		}
		delete(table, at)
	}
}

func (l links) forgetDying(survives func(identity) bool) {
	maps.DeleteFunc(l, func(_ guest.Identity, each link) bool {
		return !each.holder.first().IsNull() && !survives(each.holder)
	})
}

// holderOf checks that a link can be cleared, and returns the heap block that it lies in, if any.
func (c *collector) holderOf(at guest.Pointer) identity {
	size := uint64(c.Target.PointerSize)
	c.CheckWritable(at, size)
	if at.Address%size != 0 {
		c.Fault(fault.BadCall, at, "a disappearing link should be aligned to %d bytes", size)
	}
	if object, ok := liveBlock(c.Process, at); ok {
		return identityOf(object)
	}
	return identity{}
}

func (c *collector) registerLink(table links, at, target guest.Pointer) int32 {
	added := link{holder: c.holderOf(at), target: c.blockStartingAt(target, "the target of a disappearing link")}
	key := c.Identify(at)
	known := table.has(key)
	if !known && len(table) == maxRegistrations {
		return noMemory
	}
	table[key] = added
	if known {
		return duplicate
	}
	return success
}

// registerOwnLink registers a link whose target is the block that it lies in.
func registerOwnLink(p *guest.Process, at guest.Pointer) int32 {
	c, holder := collectors.Of(p), base(p, at)
	if holder.IsNull() {
		p.Fault(fault.BadCall, at, "the link should lie in a block from the collector")
	}
	return c.registerLink(c.shortLinks, at, holder)
}

func (c *collector) moveLink(table links, from, to guest.Identity) int32 {
	holder := c.holderOf(to.Pointer())
	switch {
	case !table.has(from):
		return notFound
	case from == to:
		return success
	case table.has(to):
		return duplicate
	}
	table[to] = link{target: table[from].target, holder: holder}
	delete(table, from)
	return success
}

func linkTableFunctions(register, move, unregister string, tableOf func(*collector) links) []guest.Function {
	return []guest.Function{
		guest.Func2(register, func(p *guest.Process, at, target guest.Pointer) int32 {
			c := collectors.Of(p)
			return c.registerLink(tableOf(c), at, target)
		}),
		guest.Func2(move, func(p *guest.Process, from, to guest.Pointer) int32 {
			c := collectors.Of(p)
			return c.moveLink(tableOf(c), p.Identify(from), p.Identify(to))
		}),
		guest.Func1(unregister, func(p *guest.Process, at guest.Pointer) bool {
			table, key := tableOf(collectors.Of(p)), p.Identify(at)
			known := table.has(key)
			delete(table, key)
			return known
		}),
	}
}

// A toggle is a reference that a callback makes strong or weak before each collection.
type toggle struct {
	block    identity
	isStrong bool
}

func addToggle(p *guest.Process, block guest.Pointer, isStrong int32) int32 {
	c := collectors.Of(p)
	switch {
	case toggleFunction.function(p).IsNull():
	case len(c.toggles) == maxRegistrations:
		return noMemory
	default:
		added := toggle{block: c.blockStartingAt(block, "a toggle reference"), isStrong: isStrong != 0}
		c.toggles = append(c.toggles, added)
	}
	return success
}

func (c *collector) askToggles() {
	const drop, strong, weak = 0, 1, 2
	if len(c.toggles) > 0 {
		c.StopTheWorld(&c.lastUses)
		c.Acquire(&c.lastUses)
	}
	var kept []toggle
	for _, each := range slices.Clone(c.toggles) {
		answer := int32(c.Ask(toggleFunction.function(c.Process), each.block.first().Word()).Bits)
		switch answer {
		case drop:
		case strong, weak:
			kept = append(kept, toggle{block: each.block, isStrong: answer == strong})
		default:
			c.Fault(fault.BadCall, guest.Null,
				"the callback for toggle references returned %d, which is no status", answer)
		}
	}
	c.toggles = kept
}

func (c *collector) dropToggles(survives func(identity) bool) {
	c.toggles = slices.DeleteFunc(c.toggles, func(each toggle) bool { return !survives(each.block) })
}

func linkFunctions() []guest.Function {
	return slices.Concat(
		linkTableFunctions("GC_general_register_disappearing_link", "GC_move_disappearing_link",
			"GC_unregister_disappearing_link", func(c *collector) links { return c.shortLinks }),
		linkTableFunctions("GC_register_long_link", "GC_move_long_link",
			"GC_unregister_long_link", func(c *collector) links { return c.longLinks }),
		[]guest.Function{
			guest.Func1("GC_register_disappearing_link", registerOwnLink),
			guest.Func2("GC_toggleref_add", addToggle),
		},
	)
}
