package guest

import "github.com/irrun/irrun/internal/engine/memory"

// A Pointer is a pointer of the program's: an address, and the tag that names its object.
// Move one with its methods, and carry it as a Pointer or a [Word], so that it keeps the tag.
type Pointer = memory.Pointer

// A Word is an integer or a pointer as it crosses a call.
type Word = memory.Word

// An Identity is a pointer as the key of a map; see [Process.Identify].
type Identity = memory.Identity

// Null is the null pointer.
var Null Pointer

// Number returns a word that holds no pointer.
func Number(bits uint64) Word { return memory.Number(bits) }

// Untagged returns a pointer that is judged by its address alone. It is for what
// was never a pointer, such as -1, and for an address that was read from text.
func Untagged(address uint64) Pointer { return memory.Untagged(address) }

// Identify returns the key under which to note or to look up an object that the program has a pointer to.
// A stale pointer does not find what has taken its object's address, and one with no tag finds what lies there.
func (p *Process) Identify(at Pointer) Identity { return p.memory.Identify(at) }
