package stdstring

import (
	"fmt"

	"github.com/irrun/irrun/internal/lib/cxx/itanium"
)

// checkIndex throws if an index is past the end, and else returns the length.
// Who is the function that the message blames.
func (s String) checkIndex(index uint64, who string) (length uint64) {
	length = s.Len()
	if index > length {
		s.throw(itanium.OutOfRange,
			fmt.Sprintf("%s: __pos (which is %d) > this->size() (which is %d)", who, index, length))
	}
	return length
}

// checkElement throws unless there is a character at an index.
func (s String) checkElement(index uint64) {
	if length := s.Len(); index >= length {
		s.throw(itanium.OutOfRange,
			fmt.Sprintf("basic_string::at: __n (which is %d) >= this->size() (which is %d)", index, length))
	}
}

// canGrow reports whether so many characters may be added to those that a splice keeps.
func (s String) canGrow(kept, added uint64) bool { return added <= s.maxSize()-kept }

func (s String) throwTooLong(who string) { s.throw(itanium.LengthError, who) }

func (s String) throw(class *itanium.Class, detailed string) {
	itanium.ThrowMessage(s.process, class, s.layout().complaint(detailed))
}
