package guest

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/ending"
)

// Carried is an integer or pointer argument that need not be defined, since the function may only store it,
// hand it on or ignore it. A function that finds that it does depend on one calls [Process.Decide].
type Carried struct {
	word     Word
	argument int // counted from 1
}

// Carried takes an integer or a pointer without looking at it.
func (c *Call) Carried() Carried {
	offset := c.offset
	word, _ := c.integer(abi.Integer, 0)
	word.Tags = c.words.Tags[offset]
	return Carried{word: word, argument: c.taken}
}

// Word returns the argument as defined as it is, to hand on to another function of the library.
func (a Carried) Word() Word { return a.word }

// Int32 returns the argument as if it were defined.
func (a Carried) Int32() int32 { return int32(a.word.Bits) }

// Pointer returns the argument as if it were defined.
func (a Carried) Pointer() Pointer { return a.word.Defined().Pointer() }

// IsDefined reports whether all of the argument's bits are.
func (a Carried) IsDefined() bool { return a.word.IsDefined() }

// Decide reports any undefined bits in so many low bytes of an argument.
func (p *Process) Decide(a Carried, size int) {
	if u := p.memory.UndefinedIn(a.word).Only(lowBytes(size)); u.Mask != 0 {
		p.Use(ending.UndefinedUse{Undefined: u, Purpose: ending.GivenToLibrary, Argument: a.argument})
	}
}

// KeepUndefined follows the store of so many low bytes of an argument. It makes them as undefined as that is.
func (p *Process) KeepUndefined(at Pointer, size int, a Carried) {
	p.memory.SetUndefined(at, p.memory.UndefinedIn(a.word).Only(lowBytes(size)))
}

func lowBytes(count int) uint64 { return ^uint64(0) >> (64 - 8*count) }
