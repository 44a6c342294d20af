package memory

import (
	"unsafe"

	"github.com/irrun/irrun/internal/engine/hostmem"
)

// A tagStore is the [Shadow] of the whole space. It is as large as the space, but is touched only in the pages that
// have held a pointer. A byte for each page says which those are, so memory that has only numbers costs no more.
type tagStore struct {
	tagBase   unsafe.Pointer // the start of tagMemory
	usesBase  unsafe.Pointer // of the pages' bytes
	tagMemory hostmem.Array[Tag]
}

// A PageUse says whether an access that starts in a page has to mind the shadow. It never goes down.
type PageUse uint8

// The uses.
const (
	NoTags   PageUse = iota
	NearTags         // an access may reach across into a neighbour that has tags, or the reverse
	HoldsTags
)

// UseOfPage returns the use of the page that an address lies in.
func (t *tagStore) UseOfPage(address uint64) PageUse {
	return *(*PageUse)(unsafe.Add(t.usesBase, uint32(address)/PageSize))
}

// CellsAt returns where the host keeps the cells of the bytes at an address, which is a multiple of four.
// No tag may be put there unless the page [HoldsTags].
func (t *tagStore) CellsAt(address uint64) unsafe.Pointer {
	return unsafe.Add(t.tagBase, uint32(address))
}

func (t *tagStore) pageUses() []PageUse { return unsafe.Slice((*PageUse)(t.usesBase), PageUsesBytes) }

// mayHaveTags reports whether any page of a range, which is not empty, has to be minded.
func (t *tagStore) mayHaveTags(p Pointer, size uint64) bool {
	for _, use := range t.pageUses()[p.low()/PageSize : (p.low()+size-1)/PageSize+1] {
		if use != NoTags {
			return true
		}
	}
	return false
}

// admitTags lets tags be put in the pages of a range.
func (t *tagStore) admitTags(p Pointer, size uint64) {
	uses := t.pageUses()
	for page := p.low() / PageSize; page <= (p.low()+size-1)/PageSize; page++ {
		uses[page-1] = max(uses[page-1], NearTags)
		uses[page] = HoldsTags
		uses[page+1] = max(uses[page+1], NearTags)
	}
}

func (t *tagStore) shadowFrom(p Pointer) Shadow {
	return Shadow{cells: t.tagMemory.Items[p.low()/cellBytes:], skew: p.low() % cellBytes}
}

// The rest take ranges that are known to lie inside an object, and go a page's worth at a time
// so as to touch no more of the shadow than they must.

// ShadowOf returns the tags in a range, to read.
func (t *tagStore) ShadowOf(p Pointer, size uint64) Shadow {
	if size == 0 || !t.mayHaveTags(p, size) {
		return Shadow{}
	}
	return t.shadowFrom(p)
}

// eraseTags ends the tags in a range.
func (t *tagStore) eraseTags(p Pointer, size uint64) {
	if size > shortRange || t.isNearATag(p, size) {
		t.eraseByPages(p, size)
	}
}

// shortRange is the most bytes for which it pays to look at the cells at once, before the pages.
const shortRange = 256

// isNearATag reports whether a short range has a tag, or shares a cell with one.
func (t *tagStore) isNearATag(p Pointer, size uint64) bool {
	if size == 0 || t.UseOfPage(p.Address) == NoTags { // then the next page has none either
		return false
	}
	var all Tag
	for _, cell := range t.cellsOf(p, size) {
		all |= cell
	}
	return all != 0
}

func (t *tagStore) cellsOf(p Pointer, size uint64) []Tag {
	return t.tagMemory.Items[p.low()/cellBytes : (p.low()+size+cellBytes-1)/cellBytes]
}

func (t *tagStore) eraseByPages(p Pointer, size uint64) {
	for size > 0 {
		part := min(size, PageSize-p.low()%PageSize)
		if t.UseOfPage(p.Address) != NoTags {
			t.shadowFrom(p).Erase(part)
		}
		p, size = p.After(part), size-part
	}
}

// setTags gives a range the tags of some bytes from elsewhere.
func (t *tagStore) setTags(p Pointer, size uint64, from Shadow) {
	for done := uint64(0); done < size; done += PageSize {
		t.setPart(p.After(done), min(size-done, PageSize), from.From(done))
	}
}

// moveTags gives a range the tags of another. The two may overlap.
func (t *tagStore) moveTags(to, from Pointer, size uint64) {
	isOfWholeCells := (to.Address|from.Address|size)%cellBytes == 0
	if isOfWholeCells && to.low()%PageSize+size <= PageSize && t.UseOfPage(to.Address) == HoldsTags {
		copy(t.cellsOf(to, size), t.cellsOf(from, size)) // as for most structs
		return
	}
	for done := uint64(0); done < size; done += PageSize {
		part := min(size-done, PageSize)
		offset := done
		if to.Address > from.Address { // the end goes first
			offset = size - done - part
		}
		t.setPart(to.After(offset), part, t.ShadowOf(from.After(offset), part))
	}
}

func (t *tagStore) setPart(p Pointer, size uint64, from Shadow) {
	if !from.hasTags(size) {
		t.eraseTags(p, size)
		return
	}
	t.admitTags(p, size)
	t.shadowFrom(p).CopyFrom(from, size)
}

// PutTag gives a tag to the pointer that has just been written at p.
func (t *tagStore) PutTag(p Pointer, tag Tag) {
	if tag != 0 {
		t.admitTags(p, 1)
		t.shadowFrom(p).Put(0, tag)
	}
}

// TagAt returns the tag of the pointer that lies at p, or none.
func (t *tagStore) TagAt(p Pointer) Tag {
	if t.UseOfPage(p.Address) == NoTags {
		return 0
	}
	return t.ByteTag(p.Address)
}
