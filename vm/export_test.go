package vm

// CodeBytes returns the size of the machine code that a machine holds.
func (m *Machine) CodeBytes() uint64 { return m.run.Machine.CodeBytes() }
