package memory

// A Tag names the object that a pointer was made from. Zero is no tag.
// Tags are multiples of [tagStep], since a [Shadow] has a use for the low bits.
type Tag uint32

// A Pointer is an address, and the tag that travels beside it. The program sees only the address, which may be any
// 64-bit number. One with no tag is judged by its address alone.
//
// Pointers cannot be compared with ==, which would tell apart two that the program takes to be equal.
// Use [Pointer.Equal], or an [Identity] where the object matters too.
type Pointer struct {
	_       [0]func()
	Address uint64
	Tag     Tag
}

// Null is the null pointer.
var Null Pointer

// Untagged returns a pointer of which only the address is known.
func Untagged(address uint64) Pointer { return Pointer{Address: address} }

// IsNull reports whether the address is zero.
func (p Pointer) IsNull() bool { return p.Address == 0 }

// Equal compares addresses, as the program does.
func (p Pointer) Equal(q Pointer) bool { return p.Address == q.Address }

// Plus returns the pointer moved by a number of bytes.
func (p Pointer) Plus(offset int) Pointer { return p.After(uint64(offset)) }

// After returns the pointer moved up by a size.
func (p Pointer) After(size uint64) Pointer { return Pointer{Address: p.Address + size, Tag: p.Tag} }

// Before returns the pointer moved down by a size.
func (p Pointer) Before(size uint64) Pointer { return p.After(-size) }

// Sub returns how many bytes the pointer lies above another. The result wraps if it lies below.
func (p Pointer) Sub(start Pointer) uint64 { return p.Address - start.Address }

// Word returns the pointer as a register holds it.
func (p Pointer) Word() Word { return Word{Bits: p.Address, Tags: uint64(p.Tag)} }

// low returns the low half of the address, which is its place in the space.
func (p Pointer) low() uint64 { return uint64(uint32(p.Address)) }

// An Identity is a pointer as a key: two are equal if they lead to the same place in the same object.
// So that of a stale pointer differs from that of a new one to the same address.
type Identity struct {
	address uint64
	tag     Tag
}

// Identity returns the key of a pointer that is known to have its own object's tag. See [Memory.Identify] for others.
func (p Pointer) Identity() Identity { return Identity{p.Address, p.Tag} }

// Pointer is the reverse of [Pointer.Identity].
func (id Identity) Pointer() Pointer { return Pointer{Address: id.address, Tag: id.tag} }

// A Word is what one register holds: 64 bits, and the two cells of their [Shadow] or else an [Undefined].
type Word struct {
	Bits uint64
	Tags uint64
}

// Number returns a word that holds no pointer.
func Number(bits uint64) Word { return Word{Bits: bits} }

// Pointer takes the word for a pointer.
func (w Word) Pointer() Pointer { return Pointer{Address: w.Bits, Tag: Tag(w.Tags).startingAt(0)} }
