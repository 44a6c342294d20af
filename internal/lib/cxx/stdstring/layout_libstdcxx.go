package stdstring

import (
	"math"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
)

// A libstdcxxLayout has 32 bytes:
//
//	 0  CHAR*   the characters
//	 8  size_t  their number
//	16  either the characters of a short string, or the capacity of a long one's block
type libstdcxxLayout struct{}

const (
	dataField   = 0
	lengthField = 8
	localField  = 16
	localSize   = 16
)

func (s String) setData(data guest.Pointer) { s.process.StorePointer(s.at.Plus(dataField), data) }

func (s String) local() guest.Pointer { return s.at.Plus(localField) }

func (*libstdcxxLayout) size() int { return localField + localSize }

func (*libstdcxxLayout) data(s String) guest.Pointer {
	return s.process.LoadPointer(s.at.Plus(dataField))
}

func (*libstdcxxLayout) length(s String) uint64 { return s.load(lengthField) }

func (l *libstdcxxLayout) contents(s String) (data guest.Pointer, length, capacity uint64) {
	length, data = l.length(s), l.data(s)
	if data.Equal(s.local()) {
		return data, length, l.localCapacity(s.char)
	}
	return data, length, s.load(localField)
}

func (l *libstdcxxLayout) block(s String) (block guest.Pointer, isLong bool) {
	data := l.data(s)
	return data, !data.Equal(s.local())
}

func (*libstdcxxLayout) makeLocal(s String) guest.Pointer {
	s.setData(s.local())
	return s.local()
}

func (*libstdcxxLayout) setBlock(s String, block guest.Pointer, capacity uint64) {
	s.setData(block)
	s.store(localField, capacity)
}

func (*libstdcxxLayout) setLength(s String, _ guest.Pointer, length uint64) {
	s.store(lengthField, length)
}

// rebase makes a short string point into itself.
func (l *libstdcxxLayout) rebase(s, from String) {
	if l.data(s).Equal(from.local()) {
		l.makeLocal(s)
	}
}

func (*libstdcxxLayout) localCapacity(char chartype.Type) uint64 { return char.Count(localSize) - 1 }

func (*libstdcxxLayout) maxSize(char chartype.Type) uint64 { return (char.Count(1<<63) - 2) / 2 }

func (*libstdcxxLayout) rounded(_ chartype.Type, wanted uint64) uint64 { return wanted }

// reserved at least doubles the capacity, like any growth.
func (*libstdcxxLayout) reserved(s String, wanted, old uint64) uint64 {
	return s.grownCapacity(wanted, old)
}

func (*libstdcxxLayout) complaint(detailed string) string { return detailed }

func (*libstdcxxLayout) compareLengths(left, right uint64) int32 {
	return int32(min(max(int64(left-right), math.MinInt32), math.MaxInt32))
}
