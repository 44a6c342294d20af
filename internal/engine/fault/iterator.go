package fault

// An IteratorState is what the library finds of a C++ iterator that compiled code asks about.
type IteratorState uint8

// The states.
const (
	ValidIterator IteratorState = iota // as far as is known
	AtEnd
	PastEnd
	StaleByErase
	StaleByInsert
	StaleByClear
	StaleByPop
)
