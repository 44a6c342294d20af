package bytecode

// A ReaderSearch finds the instructions that may read a value, in a function's finished code.
// It remembers where it has been, so all its searches together visit each instruction once for each register.
type ReaderSearch struct {
	function *Function
	visited  map[heldAt]uint64 // a bit for each of 64 instructions, by the first of them
	pending  []heldAt
}

// heldAt says that a register holds the value as an instruction begins.
type heldAt struct {
	reg   Reg
	index int
}

// NewReaderSearch returns a search that has been nowhere.
func (f *Function) NewReaderSearch() *ReaderSearch {
	return &ReaderSearch{function: f, visited: map[heldAt]uint64{}}
}

// From visits the readers of what a register holds before the instruction at an index, unless an earlier search has.
// An instruction that only copies the value is no reader, but those of its copy are.
func (s *ReaderSearch) From(index int, reg Reg, visit func(reader int, reg Reg)) {
	s.pending = append(s.pending, heldAt{reg, index})
	hasMetCall := map[Reg]bool{}
	for len(s.pending) > 0 {
		at := s.pending[len(s.pending)-1]
		s.pending = s.pending[:len(s.pending)-1]
		key, bit := heldAt{at.reg, at.index &^ 63}, uint64(1)<<(at.index%64)
		if s.visited[key]&bit != 0 {
			continue
		}
		s.visited[key] |= bit
		in := &s.function.Code[at.index]
		isRead, isOverwritten := s.follow(in, at)
		if isRead {
			visit(at.index, at.reg)
		}
		if !isOverwritten {
			s.goOn(at)
		}
		if s.function.ReturnsTwice && in.Op.Calls() && !hasMetCall[at.reg] {
			hasMetCall[at.reg] = true
			s.followLongJumps(at.reg)
		}
	}
}

// follow says what an instruction does with a register, and goes on with any copy that it makes.
func (s *ReaderSearch) follow(in *Instr, at heldAt) (isRead, isOverwritten bool) {
	if in.Op.Calls() && at.reg >= s.function.Window {
		return true, true
	}
	in.Extents(func(first Reg, words uint64, role Role) {
		if at.reg >= first && uint64(at.reg-first) < words {
			isRead, isOverwritten = isRead || role != Def, isOverwritten || role != Use
		}
	})
	switch {
	case isRead && in.Op.Copies():
		s.goOn(heldAt{in.A + at.reg - in.B, at.index})
	case isRead && in.Op == Select && at.reg != in.B:
		s.goOn(heldAt{in.A, at.index})
	default:
		return isRead, isOverwritten
	}
	return false, isOverwritten
}

func (s *ReaderSearch) goOn(from heldAt) {
	targets, fallsThrough := s.function.successorsOf(from.index)
	if fallsThrough {
		s.pending = append(s.pending, heldAt{from.reg, from.index + 1})
	}
	for _, target := range targets {
		s.pending = append(s.pending, heldAt{from.reg, target})
	}
}

// followLongJumps allows for a call that comes back by way of setjmp.
func (s *ReaderSearch) followLongJumps(reg Reg) {
	for index := range s.function.Code {
		if op := s.function.Code[index].Op; op == CallLibrary || op == CallPointer {
			s.goOn(heldAt{reg, index})
		}
	}
}
