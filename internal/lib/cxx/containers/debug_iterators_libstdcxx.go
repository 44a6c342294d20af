package containers

import "github.com/irrun/irrun/internal/engine/guest"

// Under _GLIBCXX_DEBUG, a container keeps lists of its iterators. An iterator is valid while its version
// is the container's. These are the fields of a _Safe_iterator_base.
const (
	safeContainer = 0
	safeVersion   = 8
	safePrevious  = 16
	safeNext      = 24
	safeSize      = 32
)

// A container starts with a _Safe_sequence_base:
//
//	 0  the first mutable iterator
//	 8  the first constant iterator
//	16  unsigned version
//	24  the first mutable bucket iterator, only in an unordered container
//	32  the first constant bucket iterator, likewise
const containerVersion = 16

// A listPair is the offset in a container of two lists: one of mutable iterators, and one of constant ones.
type listPair int

const (
	ordinaryLists listPair = 0
	bucketLists   listPair = 24
)

func (pair listPair) heads() [2]int { return [2]int{int(pair), int(pair) + 8} }

func (pair listPair) attach(p *guest.Process, iterator, container guest.Pointer, isConstant uint32) {
	pair.detach(p, iterator)
	if container.IsNull() {
		return
	}
	l := links{p}
	head := pair.heads()[isConstant&1]
	next := l.link(container, head)
	l.setLink(iterator, safeContainer, container)
	l.setLink(iterator, safePrevious, guest.Null)
	l.setLink(iterator, safeNext, next)
	if !next.IsNull() {
		l.setLink(next, safePrevious, iterator)
	}
	l.setLink(container, head, iterator)
	revalidate(p, iterator, container)
}

func (pair listPair) detach(p *guest.Process, iterator guest.Pointer) {
	l := links{p}
	container := l.link(iterator, safeContainer)
	previous, next := l.link(iterator, safePrevious), l.link(iterator, safeNext)
	if container.IsNull() {
		return
	}
	if !previous.IsNull() {
		l.setLink(previous, safeNext, next)
	}
	if !next.IsNull() {
		l.setLink(next, safePrevious, previous)
	}
	for _, head := range pair.heads() {
		if l.link(container, head).Equal(iterator) {
			l.setLink(container, head, next)
		}
	}
	p.Zero(iterator, safeSize)
}

// each visits a container's iterators. It counts them first, since a visit may change the list.
func (pair listPair) each(p *guest.Process, container guest.Pointer, visit func(iterator guest.Pointer)) {
	l := links{p}
	for _, head := range pair.heads() {
		iterator := l.link(container, head)
		for range countIterators(l, iterator) {
			next := l.link(iterator, safeNext)
			visit(iterator)
			iterator = next
		}
	}
}

// countIterators faults unless each link is matched by one back, which rules out a cycle.
func countIterators(l links, iterator guest.Pointer) (count int) {
	var previous guest.Pointer
	for !iterator.IsNull() {
		if !l.link(iterator, safePrevious).Equal(previous) {
			l.corrupt(iterator, "a debug container's list of iterators")
		}
		count++
		previous = iterator
		iterator = l.link(iterator, safeNext)
	}
	return count
}

func (pair listPair) detachAll(p *guest.Process, container guest.Pointer) {
	pair.each(p, container, func(iterator guest.Pointer) { pair.detach(p, iterator) })
}

func (pair listPair) swap(p *guest.Process, a, b guest.Pointer) {
	for _, head := range pair.heads() {
		swapFields(p, a.Plus(head), b.Plus(head), 8)
	}
	for _, container := range [...]guest.Pointer{a, b} {
		pair.each(p, container, func(iterator guest.Pointer) {
			p.StorePointer(iterator.Plus(safeContainer), container)
		})
	}
}

func swapFields(p *guest.Process, a, b guest.Pointer, size uint64) {
	p.CheckReadable(a, size)
	p.CheckReadable(b, size)
	p.Swap(a, b, size)
}

func revalidate(p *guest.Process, iterator, container guest.Pointer) {
	p.StoreUint(iterator.Plus(safeVersion), 4, p.LoadUint(container.Plus(containerVersion), 4))
}

// isSingular reports whether an iterator is invalid.
func isSingular(p *guest.Process, iterator guest.Pointer) bool {
	container := p.LoadPointer(iterator.Plus(safeContainer))
	return container.IsNull() ||
		p.LoadUint(iterator.Plus(safeVersion), 4) != p.LoadUint(container.Plus(containerVersion), 4)
}

func canCompare(p *guest.Process, a, b guest.Pointer) bool {
	container := p.LoadPointer(a.Plus(safeContainer))
	return !container.IsNull() && container.Equal(p.LoadPointer(b.Plus(safeContainer)))
}

func detachSingular(p *guest.Process, container guest.Pointer) {
	ordinaryLists.each(p, container, func(iterator guest.Pointer) {
		if isSingular(p, iterator) {
			ordinaryLists.detach(p, iterator)
		}
	})
}

func revalidateAll(p *guest.Process, container guest.Pointer) {
	ordinaryLists.each(p, container, func(iterator guest.Pointer) { revalidate(p, iterator, container) })
}

func swapSequences(p *guest.Process, a, b guest.Pointer) {
	swapFields(p, a.Plus(containerVersion), b.Plus(containerVersion), 4)
	ordinaryLists.swap(p, a, b)
}

func swapUnordered(p *guest.Process, a, b guest.Pointer) {
	swapSequences(p, a, b)
	bucketLists.swap(p, a, b)
}

func detachAllUnordered(p *guest.Process, container guest.Pointer) {
	ordinaryLists.detachAll(p, container)
	bucketLists.detachAll(p, container)
}

// All containers share one mutex, since even threads that only read one change its lists.
var debugMutex = newMutex("the debug containers' mutex")

func locking(f guest.Function) guest.Function {
	run := f.Run
	f.Run = func(p *guest.Process, c *guest.Call) { underMutex(p, getDebugMutex(p), func() { run(p, c) }) }
	return f
}

func getDebugMutex(p *guest.Process) guest.Pointer { return p.AddressOf(debugMutex) }

// safeIteratorFunctions gives most functions two names, because the newest headers have made the containers const.
func safeIteratorFunctions() []guest.Function {
	const (
		iterator       = "__gnu_debug::_Safe_iterator_base"
		bucketIterator = "__gnu_debug::_Safe_local_iterator_base"
		sequence       = "__gnu_debug::_Safe_sequence_base"
		unordered      = "__gnu_debug::_Safe_unordered_container_base"
	)
	alsoConst := func(f guest.Function) guest.Function { return f.Also(f.Name + " const") }
	swap := func(class string, run func(p *guest.Process, a, b guest.Pointer)) guest.Function {
		return guest.Proc2(class+"::_M_swap("+class+"&)", run).Also(class + "::_M_swap(" + class + " const&) const")
	}
	attach := func(member, container string, lists listPair) guest.Function {
		return guest.Proc3(member+"("+sequence+"*, bool)", lists.attach).
			Also(member + "(" + container + " const*, bool)")
	}
	return []guest.Function{
		guest.Func1(iterator+"::_M_singular() const", isSingular),
		guest.Func2(iterator+"::_M_can_compare("+iterator+" const&) const", canCompare),
		guest.Func0(iterator+"::_M_get_mutex()", getDebugMutex),
		alsoConst(guest.Func0(sequence+"::_M_get_mutex()", getDebugMutex)),

		// The headers call these with the mutex locked.
		attach(iterator+"::_M_attach_single", sequence, ordinaryLists),
		attach(bucketIterator+"::_M_attach_single", unordered, bucketLists),
		guest.Proc1(iterator+"::_M_detach_single()", ordinaryLists.detach),

		locking(attach(iterator+"::_M_attach", sequence, ordinaryLists)),
		locking(attach(bucketIterator+"::_M_attach", unordered, bucketLists)),
		locking(guest.Proc1(iterator+"::_M_detach()", ordinaryLists.detach)),
		locking(guest.Proc1(bucketIterator+"::_M_detach()", bucketLists.detach)),
		locking(alsoConst(guest.Proc1(sequence+"::_M_detach_all()", ordinaryLists.detachAll))),
		locking(alsoConst(guest.Proc1(sequence+"::_M_detach_singular()", detachSingular))),
		locking(alsoConst(guest.Proc1(sequence+"::_M_revalidate_singular()", revalidateAll))),
		locking(alsoConst(guest.Proc1(unordered+"::_M_detach_all()", detachAllUnordered))),
		locking(swap(sequence, swapSequences)),
		locking(swap(unordered, swapUnordered)),
	}
}
