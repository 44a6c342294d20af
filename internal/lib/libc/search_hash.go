package libc

import (
	"hash/maphash"
	"math/big"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// A hashTable is hsearch's one table. Each ENTRY is an object of its own, and so a root, with a key and then data.
// Keys stay in the program's memory, so one that has been freed is a fault when it is next compared.
type hashTable struct {
	capacity uint64 // zero until hcreate
	seed     maphash.Seed
	byHash   map[uint64][]guest.Pointer
	entries  []guest.Pointer
}

var hashTables = guest.NewState(func(*guest.Process) *hashTable { return &hashTable{seed: maphash.MakeSeed()} })

// hcreate rounds up to an odd prime, as glibc does. Programs count on the extra room.
func hcreate(p *guest.Process, capacity uint32) bool {
	table := hashTables.Of(p)
	if table.capacity != 0 {
		return false
	}
	table.capacity = uint64(max(capacity, 3))
	table.byHash = map[uint64][]guest.Pointer{}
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
	*table = hashTable{seed: table.seed}
}

// takeEntry takes an ENTRY, which targets pass as two arguments, as one, or in memory.
// Its data need not be defined, since a search ignores that.
func takeEntry(p *guest.Process, c *guest.Call) (key, data guest.Pointer) {
	if c.Remaining() > 2 {
		return c.Pointer(), c.Carried().Pointer()
	}
	size := p.Target.PointerSize
	words := c.Words()
	if class := c.Signature().Params[0].Class; class == abi.ByValue || class == abi.Pointer {
		entry := words.At(0).Pointer()
		return p.LoadPointer(entry), p.PassPointer(entry.Plus(size))
	}
	entry := memory.NewContents(uint64(2 * size)) // a wrong declaration may pass more or less
	entry.CopyFrom(words.Contents().First(min(entry.Size(), words.Contents().Size())))
	return entry.PointerAt(0, size), entry.PointerAt(uint64(size), size)
}

func hsearch(p *guest.Process, c *guest.Call) {
	key, data := takeEntry(p, c)
	guest.Return(c, hashTables.Of(p).search(p, key, data, c.Int(4) != 0))
}

func (t *hashTable) search(p *guest.Process, key, data guest.Pointer, enter bool) guest.Pointer {
	hash := maphash.Bytes(t.seed, p.CString(key))
	for _, entry := range t.byHash[hash] {
		if strcmp(p, key, p.LoadPointer(entry)) == 0 {
			return entry
		}
		p.Poll()
	}
	switch {
	case !enter:
		return failNull(p, errno.ESRCH)
	case uint64(len(t.entries)) == t.capacity:
		return failNull(p, errno.ENOMEM)
	}
	entry := p.NewObject("an entry of hsearch", uint64(2*p.Target.PointerSize))
	storePointers(p, entry, key, data)
	t.byHash[hash] = append(t.byHash[hash], entry)
	t.entries = append(t.entries, entry)
	return entry
}
