package containers

import (
	"encoding/binary"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
)

// A wordArray is a valarray of size_t: a pointer to its first element, and one past its last.
type wordArray struct {
	*guest.Process
	at guest.Pointer
}

const (
	wordArrayEnd  = 8
	wordArraySize = 16
)

func (a wordArray) elements() (first guest.Pointer, size uint64) {
	first = a.LoadPointer(a.at)
	return first, a.LoadPointer(a.at.Plus(wordArrayEnd)).Sub(first) &^ 7
}

func (a wordArray) set(first guest.Pointer, size uint64) {
	a.StorePointer(a.at, first)
	a.StorePointer(a.at.Plus(wordArrayEnd), first.After(size))
}

func (a wordArray) clear() {
	if first := a.LoadPointer(a.at); !first.IsNull() {
		itanium.Delete(a.Process, first)
		a.set(guest.Null, 0)
	}
}

func (a wordArray) resize(count, value uint64) {
	a.clear()
	if count > 0 {
		size := guest.ArrayBytes(count, 8)
		first := itanium.New(a.Process, size)
		a.set(first, size)
		a.StorePattern(first, size, binary.LittleEndian.AppendUint64(nil, value))
	}
}

// initSlice works out the indices that a gslice selects. Its fields are its lengths, its strides and those indices.
func initSlice(p *guest.Process, slice guest.Pointer, start uint64) {
	field := func(index int) wordArray { return wordArray{Process: p, at: slice.Plus(index * wordArraySize)} }
	lengths := p.Read(field(0).elements())
	field(2).resize(countIndices(lengths), 0)
	if first, size := field(2).elements(); size > 0 {
		strides := p.Read(p.LoadPointer(field(1).at), uint64(len(lengths)))
		p.Receive(first, size, func(indices []byte) int { return listIndices(indices, start, lengths, strides) })
	}
}

func libcxxValarrayH() guest.Library {
	const array = "std::valarray<unsigned long>::"
	return guest.Library{Header: "valarray", Functions: []guest.Function{
		guest.Proc2("std::gslice::__init(unsigned long)", initSlice),
		guest.Proc3(array+"resize(unsigned long, unsigned long)",
			func(p *guest.Process, this guest.Pointer, count, value uint64) {
				wordArray{Process: p, at: this}.resize(count, value)
			}),
		guest.Func2(array+"valarray(unsigned long)",
			func(p *guest.Process, this guest.Pointer, count uint64) guest.Pointer {
				a := wordArray{Process: p, at: this}
				a.set(guest.Null, 0)
				a.resize(count, 0)
				return this
			}),
		guest.Func1(array+"~valarray()", func(p *guest.Process, this guest.Pointer) guest.Pointer {
			wordArray{Process: p, at: this}.clear()
			return this
		}),
	}}
}
