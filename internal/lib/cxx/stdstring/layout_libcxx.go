package stdstring

import (
	"cmp"
	"strings"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
)

// A libcxxLayout has 24 bytes. One bit of one byte, the mark, says that the string is long.
// The rest of that byte is the length of a short string, and a part of the size of a long one's block.
//
//	default    long:  | block size, mark in bit 0 | length | CHAR* |
//	           short: | length and mark | padding to a CHAR | characters |
//	alternate  long:  | CHAR* | length | block size, mark in bit 63 |
//	           short: | characters | padding | length and mark |
//
// The size of a block counts its characters and their NUL.
type libcxxLayout struct {
	dataField, blockSizeField, markField int

	longMark    uint64 // in the block's size
	markInByte  uint64 // the same bit, in the mark's byte
	lengthShift uint   // of a short string's length, in that byte
	skipped     int64  // how many characters' room lies before those of a short string
	granule     uint64 // what the size of a block is a multiple of, so as to leave the mark free

	longest, longestWide uint64 // max_size
}

const viewSubstr = "string_view::substr"

const (
	libcxxSize      = 24
	longLengthField = 8
	blockAlignment  = 8 // in bytes
)

// Apple's headers allow a string a character or two more than those of libc++ 22 do.
var (
	libcxxDefault = defaultLayout(1<<64-10, 1<<62-11)
	appleDefault  = defaultLayout(1<<64-9, 1<<62-9)
	// appleAlternate is the layout on arm64.
	appleAlternate = &libcxxLayout{
		blockSizeField: 16, markField: 23, longMark: 1 << 63, markInByte: 1 << 7, granule: 1,
		longest: 1<<63 - 9, longestWide: 1<<62 - 9,
	}
)

func defaultLayout(longest, longestWide uint64) *libcxxLayout {
	return &libcxxLayout{
		dataField: 16, longMark: 1, markInByte: 1, lengthShift: 1, skipped: 1, granule: 2,
		longest: longest, longestWide: longestWide,
	}
}

func (*libcxxLayout) size() int { return libcxxSize }

// mark reads the byte that has the mark. The length means nothing if the string is long.
func (l *libcxxLayout) mark(s String) (shortLength uint64, isLong bool) {
	mark := uint64(s.process.Read(s.at.Plus(l.markField), 1)[0])
	return mark >> l.lengthShift, mark&l.markInByte != 0
}

func (l *libcxxLayout) data(s String) guest.Pointer {
	data, _ := l.block(s)
	return data
}

func (l *libcxxLayout) length(s String) uint64 {
	if length, isLong := l.mark(s); !isLong {
		return length
	}
	return s.load(longLengthField)
}

func (l *libcxxLayout) contents(s String) (data guest.Pointer, length, capacity uint64) {
	if shortLength, isLong := l.mark(s); !isLong {
		return l.local(s), shortLength, l.localCapacity(s.char)
	}
	blockSize := s.load(l.blockSizeField) &^ l.longMark
	return s.process.LoadPointer(s.at.Plus(l.dataField)), s.load(longLengthField), blockSize - 1
}

func (l *libcxxLayout) block(s String) (block guest.Pointer, isLong bool) {
	if _, isLong = l.mark(s); !isLong {
		return l.local(s), false
	}
	return s.process.LoadPointer(s.at.Plus(l.dataField)), true
}

func (l *libcxxLayout) local(s String) guest.Pointer { return s.char.Advance(s.at, l.skipped) }

// makeLocal leaves the mark to setLength.
func (l *libcxxLayout) makeLocal(s String) guest.Pointer { return l.local(s) }

func (l *libcxxLayout) setBlock(s String, block guest.Pointer, capacity uint64) {
	s.process.StorePointer(s.at.Plus(l.dataField), block)
	s.store(l.blockSizeField, (capacity+1)|l.longMark)
}

func (l *libcxxLayout) setLength(s String, data guest.Pointer, length uint64) {
	if data.Equal(l.local(s)) {
		s.process.StoreUint(s.at.Plus(l.markField), 1, length<<l.lengthShift)
	} else {
		s.store(longLengthField, length)
	}
}

// rebase has nothing to do, since no string points into itself.
func (*libcxxLayout) rebase(_, _ String) {}

func (*libcxxLayout) localCapacity(char chartype.Type) uint64 { return char.Count(libcxxSize-1) - 1 }

func (l *libcxxLayout) maxSize(char chartype.Type) uint64 {
	if char == chartype.Wide {
		return l.longestWide
	}
	return l.longest
}

func (l *libcxxLayout) rounded(char chartype.Type, wanted uint64) uint64 {
	capacity := wanted | (char.Count(blockAlignment) - 1)
	if capacity == l.localCapacity(char)+1 { // older headers take this one for a short string's
		capacity += l.granule
	}
	return capacity
}

// reserved gives no more than is wanted, unlike other growth.
func (*libcxxLayout) reserved(s String, wanted, _ uint64) uint64 { return s.grownCapacity(wanted, 0) }

// complaint names only the class, except where libc++ leaves the work to a string_view.
func (*libcxxLayout) complaint(detailed string) string {
	if strings.HasPrefix(detailed, viewSubstr) {
		return viewSubstr
	}
	return "basic_string"
}

func (*libcxxLayout) compareLengths(left, right uint64) int32 { return int32(cmp.Compare(left, right)) }
