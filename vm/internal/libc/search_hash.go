package libc

import (
	"math/big"

	"github.com/irrun/irrun/internal/softfloat"
	"github.com/irrun/irrun/vm/internal/guest"
	"github.com/irrun/irrun/vm/internal/libc/errno"
)

// A hashTable is hsearch's one table. Each ENTRY is an object of its own, and so a root, with a key and then data.
type hashTable struct {
	capacity uint64 // zero until hcreate
	byKey    map[string]guest.Pointer
	entries  []guest.Pointer
}

var hashTables = guest.NewState[hashTable](nil)

// hcreate rounds up to an odd prime, as glibc does. Programs lean on the slack.
func hcreate(p *guest.Process, capacity uint32) bool {
	table := hashTables.Of(p)
	if table.capacity != 0 {
		return false
	}
	*table = hashTable{capacity: uint64(max(capacity, 3)), byKey: map[string]guest.Pointer{}}
	for !new(big.Int).SetUint64(table.capacity).ProbablyPrime(0) {
		table.capacity++
	}
	return true
}

func hdestroy(p *guest.Process) {
	table := hashTables.Of(p)
	for _, entry := range table.entries {
		p.FreeObject(entry)
	}
	*table = hashTable{}
}

// takeEntry takes an ENTRY, which targets pass as two arguments, as one, or in memory.
func takeEntry(p *guest.Process, c *guest.Call) (key, data guest.Pointer) {
	if c.Remaining() > 2 {
		return c.Pointer(), c.Pointer()
	}
	// As one argument it travels like a complex number of its size.
	format := softfloat.Double
	if p.Target.PointerSize == 4 {
		format = softfloat.Single
	}
	first, second := c.Complex(format)
	return guest.Pointer(first.Low), guest.Pointer(second.Low)
}

func hsearch(p *guest.Process, c *guest.Call) {
	key, data := takeEntry(p, c)
	table, name, enter := hashTables.Of(p), string(p.CString(key)), c.Int(4) != 0
	switch {
	case table.byKey[name] != 0:
	case !enter:
		errno.Set(p, errno.ESRCH)
	case uint64(len(table.entries)) == table.capacity:
		errno.Set(p, errno.ENOMEM)
	default:
		entry := p.NewObject("an entry of hsearch", uint64(2*p.Target.PointerSize))
		storePointers(p, entry, key, data)
		table.byKey[name], table.entries = entry, append(table.entries, entry)
	}
	guest.Return(c, table.byKey[name])
}
