package containers

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/race"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
)

// The fields of a shared_ptr's control block. Each count is one less than the number of owners,
// and all the shared owners together are one weak owner.
const (
	sharedOwners = 8
	weakOwners   = 16
)

// The virtual functions that destroy the object and the control block.
const (
	onZeroSharedSlot = itanium.FirstVirtualSlot
	onZeroWeakSlot   = itanium.FirstVirtualSlot + 2
)

var (
	sharedCount = &itanium.Class{
		Name: "std::__shared_count", Mangled: chartype.InLibcxx("__shared_count"),
		Virtuals: []guest.Function{{Name: "__on_zero_shared()"}},
	}
	sharedWeakCount = &itanium.Class{
		Name: "std::__shared_weak_count", Mangled: chartype.InLibcxx("__shared_weak_count"), Base: sharedCount,
		Virtuals: []guest.Function{
			guest.Func0("__get_deleter(std::type_info const&) const", noDeleter),
			{Name: "__on_zero_shared_weak()"},
		},
	}
)

func noDeleter(*guest.Process) guest.Pointer { return guest.Null }

func acquireCount(p *guest.Process, at guest.Pointer) (count int64) {
	p.Untracked(func() { count = p.LoadInt(at, 8) })
	p.NoteAtomicLoad(at, 8, race.Acquires)
	return count
}

func addShared(p *guest.Process, this guest.Pointer) {
	itanium.AddToCount(p, this.Plus(sharedOwners), 8, 1)
}

func addWeak(p *guest.Process, this guest.Pointer) {
	itanium.AddToCount(p, this.Plus(weakOwners), 8, 1)
}

func releaseShared(p *guest.Process, this guest.Pointer) (wasLast bool) {
	wasLast = itanium.AddToCount(p, this.Plus(sharedOwners), 8, -1) == -1
	if wasLast {
		itanium.CallVirtual(p, this, onZeroSharedSlot)
	}
	return wasLast
}

func releaseWeak(p *guest.Process, this guest.Pointer) {
	if itanium.AddToCount(p, this.Plus(weakOwners), 8, -1) == -1 {
		itanium.CallVirtual(p, this, onZeroWeakSlot)
	}
}

func releaseSharedAndWeak(p *guest.Process, this guest.Pointer) {
	if releaseShared(p, this) {
		releaseWeak(p, this)
	}
}

// lockWeak adds a shared owner, unless the object is gone. Natively that is sequentially consistent.
func lockWeak(p *guest.Process, this guest.Pointer) guest.Pointer {
	count := this.Plus(sharedOwners)
	if acquireCount(p, count) == -1 {
		return guest.Null
	}
	addShared(p, this)
	p.NoteAtomicUpdate(count, 8, race.Acquires|race.Releases)
	return this
}

// alignWithin is std::align.
func alignWithin(p *guest.Process, align, size uint64, cursor, space guest.Pointer) guest.Pointer {
	room := p.LoadUint(space, 8)
	if size > room {
		return guest.Null
	}
	start := p.LoadPointer(cursor)
	padding := -start.Address & (align - 1)
	if padding > room-size {
		return guest.Null
	}
	p.StorePointer(cursor, start.After(padding))
	p.StoreUint(space, 8, room-padding)
	return start.After(padding)
}

func libcxxMemoryH() guest.Library {
	weak := sharedWeakCount.Name + "::"
	library := guest.Library{Header: "memory", Functions: []guest.Function{
		guest.Proc1(sharedCount.Name+"::__add_shared()", addShared).Also(weak + "__add_shared()"),
		guest.Func1(sharedCount.Name+"::__release_shared()", releaseShared),
		guest.Proc1(weak+"__add_weak()", addWeak),
		guest.Proc1(weak+"__release_shared()", releaseSharedAndWeak),
		guest.Proc1(weak+"__release_weak()", releaseWeak),
		guest.Func1(weak+"lock()", lockWeak),
		guest.Func0("std::__get_sp_mut(void const*)", func(p *guest.Process) guest.Pointer {
			return p.AddressOf(sharedPointersMutex)
		}),
		guest.Proc0("std::__sp_mut::lock()", lockSharedPointers),
		guest.Proc0("std::__sp_mut::unlock()", unlockSharedPointers),
		guest.Func4("std::align(unsigned long, unsigned long, void*&, unsigned long&)", alignWithin),
	}}
	itanium.Define(&library, sharedCount, sharedWeakCount, libcxxException("bad_weak_ptr", "bad_weak_ptr"))
	return library
}
