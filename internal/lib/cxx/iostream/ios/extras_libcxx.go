package ios

import (
	"math"

	"github.com/irrun/irrun/internal/engine/guest"
)

// A list is an ios_base's callbacks, or its words of one type: arrays from malloc, which share a length.
type list struct {
	columns     []column
	lengthField int // which the capacity follows
}

// A column is one of those arrays.
type column struct {
	field int
	size  uint64 // of an element
}

var (
	functionColumn = column{field: libcxxListsField, size: 8}
	indexColumn    = column{field: libcxxListsField + 8, size: 4}

	callbackList = &list{columns: []column{functionColumn, indexColumn}, lengthField: libcxxListsField + 16}
	longList     = &list{columns: []column{{field: libcxxListsField + 32, size: 8}}, lengthField: libcxxListsField + 40}
	pointerList  = &list{columns: []column{{field: libcxxListsField + 56, size: 8}}, lengthField: libcxxListsField + 64}

	allLists = []*list{callbackList, longList, pointerList}
)

func (c column) element(b Base, index uint64) guest.Pointer {
	return b.Pointer(c.field).After(index * c.size)
}

func (l *list) length(b Base) uint64 { return uint64(b.Long(l.lengthField)) }

// reserve makes room for so many elements, which it zeroes, and reports whether there was memory for that.
func (l *list) reserve(b Base, length uint64) bool {
	capacityField := l.lengthField + 8
	capacity := uint64(b.Long(capacityField))
	if length <= capacity {
		return true
	}
	capacity = max(2*capacity, length)
	for _, each := range l.columns {
		grown := b.P.Realloc(b.Pointer(each.field), guest.ArrayBytes(capacity, each.size))
		if grown.IsNull() {
			return false
		}
		b.SetPointer(each.field, grown)
		used := min(l.length(b), capacity)
		b.P.Zero(each.element(b, used), (capacity-used)*each.size)
	}
	b.SetLong(capacityField, int64(capacity))
	return true
}

// extend lengthens the list until it has an index. If it cannot, the stream goes bad.
// As natively, words that a copyfmt has cut off come back with their old values.
func (l *list) extend(s IOS, index uint64) bool {
	if index < l.length(s.Base) {
		return true
	}
	if index > math.MaxInt32 || !l.reserve(s.Base, index+1) {
		s.Raise(Bad)
		return false
	}
	s.SetLong(l.lengthField, int64(index+1))
	return true
}

// copy needs room for all that the other stream has.
func (l *list) copy(to, from Base) {
	length := l.length(from)
	for _, each := range l.columns {
		to.P.Move(to.Pointer(each.field), from.Pointer(each.field), guest.ArrayBytes(length, each.size))
	}
	to.SetLong(l.lengthField, int64(length))
}

func (l *list) release(b Base) {
	for _, each := range l.columns {
		if array := b.Pointer(each.field); !array.IsNull() {
			b.P.Free(array)
		}
	}
}

var spareWord = &guest.Variable{Name: "what iword and pword give when they fail", Size: guest.PointerSize}

// word is iword or pword.
func (l *list) word(s IOS, index int32) guest.Pointer {
	if l.extend(s, uint64(index)) {
		return l.columns[0].element(s.Base, uint64(index))
	}
	spare := s.P.AddressOf(spareWord)
	s.P.StorePointer(spare, guest.Null)
	return spare
}

func addCallback(s IOS, function guest.Pointer, index int32) {
	if last := callbackList.length(s.Base); callbackList.extend(s, last) {
		s.P.StorePointer(functionColumn.element(s.Base, last), function)
		s.P.StoreInt(indexColumn.element(s.Base, last), 4, int64(index))
	}
}

// announce calls the callbacks, the newest first.
func (libcxx) announce(b Base, event int32) {
	for i := callbackList.length(b); i > 0; i-- {
		b.P.Poll()
		function, index := functionColumn.element(b, i-1), indexColumn.element(b, i-1)
		b.callBack(b.P.LoadPointer(function), event, int32(b.P.LoadInt(index, 4)))
	}
}
