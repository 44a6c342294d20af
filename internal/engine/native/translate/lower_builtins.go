package translate

import (
	"unicode/utf8"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/engine/native/isa"
)

// A call of the library costs far more than the work of a few functions, so their usual course is spelt out.

// A Builtin says what comes of a call of the library. The zero value is for one that has to be made.
type Builtin struct {
	Kind    BuiltinKind
	Pointer memory.Pointer // of a Steady one
	Table   *CharTable     // of an OfChar one
}

// A BuiltinKind is a function that is called with just its own types.
type BuiltinKind uint8

// The kinds. Those from Strlen on read memory.
const (
	NotBuiltin BuiltinKind = iota
	Steady
	OfChar
	Sqrt
	Strlen
	Strcpy
	Strcmp
	Strncmp
	Memcmp
)

// A CharTable stands for a function such as isalpha or tolower, as far as it is given ASCII.
type CharTable struct {
	members    [utf8.RuneSelf / 64]uint64
	addend     int32 // for a member
	startsAtIt bool  // the result is otherwise the character itself, and not zero
}

// Tabulate returns nil for a function that neither tests a character nor shifts some.
func Tabulate(function func(char int32) int32) *CharTable {
	const sample = '0'
	table := &CharTable{startsAtIt: function(sample) == sample}
	for char := range int32(utf8.RuneSelf) {
		addend := function(char)
		if table.startsAtIt {
			addend -= char
		}
		switch {
		case addend == 0:
		case table.addend != 0 && table.addend != addend:
			return nil
		default:
			table.addend = addend
			table.members[char/64] |= 1 << (char % 64)
		}
	}
	return table
}

func (l *lowering) needsLibrary() bool {
	kind := l.BuiltinOf(l.in).Kind
	return kind == NotBuiltin || kind >= Strlen && l.WatchesRaces
}

func (l *lowering) builtin() {
	first, second := l.word(l.in.B), l.word(l.in.C)
	switch builtin := l.BuiltinOf(l.in); builtin.Kind {
	case Steady:
		l.set(l.in.A, word{l.constant(builtin.Pointer.Address), l.constant(uint64(builtin.Pointer.Tag))})
	case OfChar:
		l.setNumber(l.lookUp(builtin.Table, first.bits))
	case Sqrt: // which sets errno for a negative number
		l.exitIf(condition{cond: isa.NotFGreaterEqual, size: 8, a: first.bits, b: l.constant(0)})
		l.setNumber(l.op(isa.FSqrt, 8, first.bits, nil))
	case Strlen:
		length := l.scanString(first, first, nil)
		l.expectWritten(first, length)
		l.setNumber(length)
	case Strcpy:
		l.copyString(first, second)
	case Strcmp:
		l.setDifference(first, second, l.scanString(first, second, nil))
	case Strncmp:
		l.setDifference(first, second, l.scanString(first, second, l.lastOfCount()))
	default:
		l.compareRuns(first, second)
	}
}

func (l *lowering) lookUp(table *CharTable, char *node) *node {
	l.exitIf(l.compare(isa.AboveEqual, char, utf8.RuneSelf))
	members := l.choose(l.compare(isa.Below, char, 64), l.constant(table.members[0]), l.constant(table.members[1]))
	isMember := l.with(isa.And, l.op(isa.ShiftRight, 8, members, char), 1)
	result := l.op(isa.Mul, 4, isMember, l.constant(uint64(uint32(table.addend))))
	if table.startsAtIt {
		return l.op(isa.Add, 4, result, char)
	}
	return result
}
