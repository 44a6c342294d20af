package guest

import (
	"bytes"
	"math"

	"github.com/irrun/irrun/gc"
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/engine/race"
)

// The accessors are the library's only way to the program's memory. Each says what the library
// means to do with the bytes, so that whatever tracks them needs one hook for each intent:
//
//	they decide something    Read..., Scan..., CString, Load..., Compare..., a CharReader
//	the library makes them   Store..., Zero, TryZero, Receive
//	both of those            Update
//	they are only carried    Move..., Swap..., Permute, Save and Restore
//	they leave the program   Pass, or Show if that is by standard output or standard error
//	they are a lock's        Synchronizer
//	they are left alone      CheckReadable, CheckWritable, Extent, EachPointerIn
//
// Bytes that decide something must have been written. Those that are carried keep their tags, and stay
// as unwritten as they were. Any that are written otherwise lose their tags, except by StorePointer.
// A callback must not keep the view that it is given.

// Read returns a view of bytes that decide something: they are compared, parsed or printed.
// A view is good until its object dies, and must not be written to.
func (p *Process) Read(at Pointer, size uint64) []byte {
	view := p.readable(at, size)
	p.decide(at, size)
	return view
}

// Pass is Read for bytes that need not have been written: they are on their way to a file, or are read
// ahead, or what is made of them may never be used. Whatever the library makes of them counts as written.
func (p *Process) Pass(at Pointer, size uint64) []byte {
	view := p.readable(at, size)
	p.track(at, size, race.Read)
	return view
}

// decide follows a read of a range that is readable, and reports any undefined bits.
func (p *Process) decide(at Pointer, size uint64) {
	p.track(at, size, race.Read)
	if size > 0 && !p.memory.CanRead(at.Address, at.Tag, size) && !p.memory.HasWrittenBits(at, size) {
		p.decideUnwritten(at, size)
	}
}

func (p *Process) decideUnwritten(at Pointer, size uint64) {
	var last memory.CauseID
	p.memory.EachUndefined(at, size, func(offset uint64, u memory.Undefined) {
		if u.Cause != last || offset == 0 {
			last = u.Cause
			p.Use(ending.UndefinedUse{Undefined: u, Purpose: ending.ReadByLibrary, At: at, Offset: offset})
		}
	})
}

// Scan is Read for a function that learns how far to read from the bytes themselves, as strlen does.
// It gives scan all from at to the end of the object, and scan returns how many bytes decided something.
// A count past the end is a read past the end, and faults.
func (p *Process) Scan(at Pointer, scan func(rest []byte) (used int)) {
	rest := p.memory.Rest(at)
	used := scan(rest)
	p.decide(at, uint64(min(used, len(rest))))
	if used > len(rest) {
		p.overrun(at)
	}
}

// ScanBack checks size bytes, and lets scan search them from the end, as memrchr does.
// Scan returns how many of the last bytes decided something.
func (p *Process) ScanBack(at Pointer, size uint64, scan func(view []byte) (used int)) {
	used := uint64(scan(p.readable(at, size)))
	p.decide(at.After(size-used), used)
}

// Store writes bytes that the library has made.
func (p *Process) Store(at Pointer, data []byte) { copy(p.writable(at, uint64(len(data))), data) }

// Update lets change read bytes and write them in place.
func (p *Process) Update(at Pointer, size uint64, change func(view []byte)) {
	p.CheckWritable(at, size)
	p.decide(at, size)
	change(p.writable(at, size))
}

// Receive checks that all of a buffer may be written, and lets fill write the start of it without reading any.
// Only the bytes that fill says it has filled count as written. It returns their number.
func (p *Process) Receive(at Pointer, size uint64, fill func(room []byte) (filled int)) int {
	filled := fill(p.room(at, size))
	p.overwritten(at, min(uint64(max(filled, 0)), size))
	return filled
}

// CheckReadable faults as a read would, and reads nothing.
func (p *Process) CheckReadable(at Pointer, size uint64) { p.readable(at, size) }

// CheckWritable faults as a store would, and stores nothing.
func (p *Process) CheckWritable(at Pointer, size uint64) { p.room(at, size) }

// Extent returns the number of bytes that can be read from a pointer to the end of its object. It never faults.
func (p *Process) Extent(at Pointer) uint64 { return uint64(len(p.memory.Rest(at))) }

// readable returns a view of size bytes to read, or faults.
func (p *Process) readable(at Pointer, size uint64) []byte {
	p.countAccess()
	if size-1 < 1<<32 && p.memory.CanWrite(at.Address, at.Tag, size) { // which no local that is out of scope can
		return p.memory.Unchecked(at, size)
	}
	rest := p.memory.Rest(at)
	for size > uint64(len(rest)) {
		p.Refuse(p.memory.Explain(memory.Reading, at, size))
		rest = p.memory.Rest(at)
	}
	return rest[:size:size]
}

// writable returns a view of size bytes that are all about to be overwritten, or faults.
func (p *Process) writable(at Pointer, size uint64) []byte {
	view := p.room(at, size)
	p.overwritten(at, size)
	return view
}

func (p *Process) overwritten(at Pointer, size uint64) {
	p.memory.Overwritten(at, size)
	p.track(at, size, race.Write)
}

// room is writable for a caller that says itself what it has written.
func (p *Process) room(at Pointer, size uint64) []byte {
	p.countAccess()
	return p.storable(at, size)
}

// Refuse ends the run with a violation, unless the cause is a page's protection and the program has a
// signal handler for that. Then it runs the handler and returns, and the caller tries the access again.
func (p *Process) Refuse(violation *memory.Violation) {
	hasRun := false
	if page := violation.Page; page != nil && page.IsProtected() {
		eachState(p, func(h ProtectionHandler) { hasRun = h.HandleProtection(p, page.At) })
	}
	if !hasRun {
		panic(ending.BadAccess{Violation: violation})
	}
	p.Poll()
}

// overrun faults as a read from at that goes one byte past the end of its object.
func (p *Process) overrun(at Pointer) {
	panic(ending.BadAccess{Violation: p.memory.Explain(memory.Reading, at, p.Extent(at)+1)})
}

// CString returns a view of a string, without its NUL.
func (p *Process) CString(at Pointer) []byte { return p.ReadUntil(at, 0, math.MaxUint64) }

// CStringN is like CString, but reads at most limit bytes, which need hold no NUL.
func (p *Process) CStringN(at Pointer, limit uint64) []byte { return p.ReadUntil(at, 0, limit) }

// ReadUntil returns a view of the bytes before the first that is end, or of limit bytes if none of those is.
// The bytes after that one decide nothing, and need not exist.
func (p *Process) ReadUntil(at Pointer, end byte, limit uint64) []byte {
	rest := p.memory.Rest(at)
	rest = rest[:min(limit, uint64(len(rest)))]
	if length := bytes.IndexByte(rest, end); length >= 0 {
		p.decide(at, uint64(length)+1)
		return rest[:length:length]
	}
	p.decide(at, uint64(len(rest)))
	if uint64(len(rest)) < limit {
		p.overrun(at)
	}
	return rest
}

// StoreCString writes text and a NUL.
func (p *Process) StoreCString(at Pointer, text []byte) {
	view := p.writable(at, uint64(len(text))+1)
	view[copy(view, text)] = 0
}

// EachPointerIn visits, for the collector, the words in a range that point at a block. It never faults: the range
// ends with the live object at its start. Only a range among the globals may go on through several objects.
func (p *Process) EachPointerIn(start Pointer, size uint64, visit func(offset int, pointer Pointer)) {
	extent := p.Extent(start)
	if size > extent && (extent == 0 || !p.liesAmongGlobals(start, size)) {
		size = extent
	}
	if size == 0 {
		return
	}
	contents := p.memory.ContentsOf(start, size)
	p.memory.Graph().Scan(contents, func(offset int, pointer Pointer, _ gc.Block) { visit(offset, pointer) })
}

func (p *Process) liesAmongGlobals(start Pointer, size uint64) bool {
	first, _ := p.Find(start)
	return first.Region == memory.Global && size <= p.memory.HeapSpan().Start-start.Address
}
