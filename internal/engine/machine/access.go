package machine

import (
	"fmt"

	"github.com/irrun/irrun/internal/support/arith"
)

// access does a load or a store that the inner loop has left: one of an odd size, or one that
// has failed the quick check. The pages of a mapping may allow it yet; otherwise it is a fault.
func (m *Machine) access(in *instr, r *registers) {
	access, ok := in.Access()
	if !ok {
		panic(fmt.Sprintf("the machine has no case for %v", in.Op))
	}
	address := r[in.B] + in.Y
	if access.IsIndexed {
		address += (r[in.C] ^ uint64(in.D)) * in.X
	}
	words := r.span(in.A, int(access.Size+7)/8)
	if access.IsStore {
		m.Process.Store(pointer(address), arith.Bytes(words)[:access.Size])
		return
	}
	bytes := m.Process.LoadBytes(pointer(address), access.Size)
	words[len(words)-1] = 0
	copy(arith.Bytes(words), bytes)
}
