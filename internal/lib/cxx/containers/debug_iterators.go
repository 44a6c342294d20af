package containers

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
)

// Under _GLIBCXX_DEBUG, a container keeps lists of its iterators. One is valid while its version is the container's.
const (
	safeContainer = 0
	safeVersion   = 8
	safePrevious  = 16
	safeNext      = 24
	safeSize      = 32

	containerVersion = 16
)

// A roll is where a container has two lists: of mutable iterators, and then of constant ones.
type roll int

const (
	ordinaryRoll roll = 0
	bucketRoll   roll = 24 // only in unordered containers
)

func (r roll) heads() [2]int { return [2]int{int(r), int(r) + 8} }

func (r roll) attach(p *guest.Process, iterator, container guest.Pointer, isConstant uint32) {
	r.detach(p, iterator)
	if container == 0 {
		return
	}
	l, head := links{p}, r.heads()[isConstant&1]
	next := l.link(container, head)
	l.setLink(iterator, safeContainer, container)
	l.setLink(iterator, safePrevious, 0)
	l.setLink(iterator, safeNext, next)
	if next != 0 {
		l.setLink(next, safePrevious, iterator)
	}
	l.setLink(container, head, iterator)
	revalidate(p, iterator, container)
}

func (r roll) detach(p *guest.Process, iterator guest.Pointer) {
	l := links{p}
	container, previous, next := l.link(iterator, safeContainer), l.link(iterator, safePrevious), l.link(iterator, safeNext)
	if container == 0 {
		return
	}
	if previous != 0 {
		l.setLink(previous, safeNext, next)
	}
	if next != 0 {
		l.setLink(next, safePrevious, previous)
	}
	for _, head := range r.heads() {
		if l.link(container, head) == iterator {
			l.setLink(container, head, next)
		}
	}
	p.Zero(iterator, safeSize)
}

// each visits a container's iterators. It counts them first, since a visit may change the list.
func (r roll) each(p *guest.Process, container guest.Pointer, visit func(iterator guest.Pointer)) {
	l := links{p}
	for _, head := range r.heads() {
		iterator := l.link(container, head)
		for range countIterators(l, iterator) {
			next := l.link(iterator, safeNext)
			visit(iterator)
			iterator = next
		}
	}
}

func countIterators(l links, iterator guest.Pointer) (count int) {
	for previous := guest.Pointer(0); iterator != 0; previous, iterator = iterator, l.link(iterator, safeNext) {
		if count++; l.link(iterator, safePrevious) != previous {
			l.corrupt(iterator, "a debug container's list of iterators")
		}
	}
	return count
}

func (r roll) detachAll(p *guest.Process, container guest.Pointer) {
	r.each(p, container, func(iterator guest.Pointer) { r.detach(p, iterator) })
}

func (r roll) swap(p *guest.Process, a, b guest.Pointer) {
	for _, head := range r.heads() {
		swapFields(p, a.Plus(head), b.Plus(head), 8)
	}
	for _, container := range [...]guest.Pointer{a, b} {
		r.each(p, container, func(iterator guest.Pointer) { p.StorePointer(iterator+safeContainer, container) })
	}
}

func swapFields(p *guest.Process, a, b guest.Pointer, size uint64) {
	p.CheckReadable(a, size)
	p.CheckReadable(b, size)
	p.Exchange(a, b, size)
}

func revalidate(p *guest.Process, iterator, container guest.Pointer) {
	p.StoreUint(iterator+safeVersion, 4, p.LoadUint(container+containerVersion, 4))
}

func isSingular(p *guest.Process, iterator guest.Pointer) bool {
	container := p.LoadPointer(iterator + safeContainer)
	return container == 0 || p.LoadUint(iterator+safeVersion, 4) != p.LoadUint(container+containerVersion, 4)
}

func canCompare(p *guest.Process, a, b guest.Pointer) bool {
	container := p.LoadPointer(a + safeContainer)
	return container != 0 && container == p.LoadPointer(b+safeContainer)
}

func detachSingular(p *guest.Process, container guest.Pointer) {
	ordinaryRoll.each(p, container, func(iterator guest.Pointer) {
		if isSingular(p, iterator) {
			ordinaryRoll.detach(p, iterator)
		}
	})
}

func revalidateAll(p *guest.Process, container guest.Pointer) {
	ordinaryRoll.each(p, container, func(iterator guest.Pointer) { revalidate(p, iterator, container) })
}

func swapSequences(p *guest.Process, a, b guest.Pointer) {
	swapFields(p, a+containerVersion, b+containerVersion, 4)
	ordinaryRoll.swap(p, a, b)
}

func swapUnordered(p *guest.Process, a, b guest.Pointer) {
	swapSequences(p, a, b)
	bucketRoll.swap(p, a, b)
}

func detachAllUnordered(p *guest.Process, container guest.Pointer) {
	ordinaryRoll.detachAll(p, container)
	bucketRoll.detachAll(p, container)
}

// All containers share one mutex, which is as large as any target's.
var debugMutex = &guest.Variable{Name: "the debug containers' mutex", Size: func(*abi.Target) int { return 48 }}

func getDebugMutex(p *guest.Process) guest.Pointer { return p.AddressOf(debugMutex) }

// safeIteratorFunctions has two names for most, because the newest headers have made the containers const.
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
	functions := []guest.Function{
		guest.Proc1(iterator+"::_M_detach()", ordinaryRoll.detach).Also(iterator + "::_M_detach_single()"),
		guest.Proc1(bucketIterator+"::_M_detach()", bucketRoll.detach),
		guest.Func1(iterator+"::_M_singular() const", isSingular),
		guest.Func2(iterator+"::_M_can_compare("+iterator+" const&) const", canCompare),
		guest.Func0(iterator+"::_M_get_mutex()", getDebugMutex),
		alsoConst(guest.Func0(sequence+"::_M_get_mutex()", getDebugMutex)),
		alsoConst(guest.Proc1(sequence+"::_M_detach_all()", ordinaryRoll.detachAll)),
		alsoConst(guest.Proc1(sequence+"::_M_detach_singular()", detachSingular)),
		alsoConst(guest.Proc1(sequence+"::_M_revalidate_singular()", revalidateAll)),
		alsoConst(guest.Proc1(unordered+"::_M_detach_all()", detachAllUnordered)),
		swap(sequence, swapSequences),
		swap(unordered, swapUnordered),
	}
	for _, attach := range []string{"::_M_attach(", "::_M_attach_single("} {
		functions = append(functions,
			guest.Proc3(iterator+attach+sequence+"*, bool)", ordinaryRoll.attach).Also(iterator+attach+sequence+" const*, bool)"),
			guest.Proc3(bucketIterator+attach+sequence+"*, bool)", bucketRoll.attach).Also(bucketIterator+attach+unordered+" const*, bool)"))
	}
	return functions
}
