package machine

import "github.com/irrun/irrun/internal/engine/bytecode"

// LibraryArgument returns the first word of an argument of the library call in progress, or false if there is none.
func (m *Machine) LibraryArgument(index int) (bits uint64, exists bool) {
	at := &m.fiber.at
	if at.function == none || at.in == nil || m.isBridge(m.fiber.innermostFrame()) {
		return 0, false
	}
	params := m.signatures[at.in.K].Params
	if index >= len(params) {
		return 0, false
	}
	offset := 0
	for _, param := range params[:index] {
		offset += param.Words()
	}
	if offset >= at.args.Len() {
		return 0, false
	}
	return at.args.Bits[offset], true
}

// AllocaCount returns how many elements the current instruction asks for, or false if it is no alloca of an array.
func (m *Machine) AllocaCount() (count uint64, exists bool) {
	at := &m.fiber.at
	if at.in == nil || m.opOf(at.in) != bytecode.AllocaArray {
		return 0, false
	}
	return at.r.at(at.in.B), true
}
