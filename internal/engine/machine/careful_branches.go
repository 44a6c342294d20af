package machine

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/knownbits"
)

// branchCarefully executes a jump or a table. It is a mistake only if undefined bits can change where that leads.
func (m *Machine) branchCarefully(code *instr) {
	in, r := m.fiber.at.in, m.fiber.at.r
	if code.Op.Switches() {
		if outside := knownbits.InRange(m.valueIn(code.B), code.X, code.Y).Not(); !outside.Holds || !outside.IsKnown {
			m.decide(m.undefinedIn(code.B), ending.Branch)
		}
		entry := advance(in, int(min(r[code.B]-code.X, code.Y)+1)*bytecode.InstrSize)
		m.goTo(advance(entry, entry.Distance()), r)
		return
	}
	taken := m.compare(code)
	if !taken.IsKnown && !m.leadsOneWay() {
		m.decide(m.worst(m.undefinedIn(code.B), m.undefinedIn(code.C)), ending.Branch)
	}
	if taken.Holds {
		m.goTo(advance(in, in.Distance()), r)
	} else {
		m.fiber.at.in = next(in)
	}
}

// leadsOneWay reports whether the current jump ends in the same place whichever way it goes. One branch
// of the IR may be several jumps, and "undefined and false" is false though its first jump cannot tell.
func (m *Machine) leadsOneWay() bool {
	function := m.functionAround(m.indexOf(m.fiber.at.in))
	start := m.indexOf(m.fiber.at.in) - function.start
	body, end := function.body, -1
	const maxJumps = 64
	pending := []int{start}
	for jumps := 0; len(pending) > 0; jumps++ {
		index := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		switch code := &body.Code[index]; {
		case jumps == maxJumps:
			return false
		case code.Op == bytecode.Jump:
			pending = append(pending, code.Target(index))
		case code.Op.Jumps() && body.Sources[index] == body.Sources[start]:
			taken := m.compare(code)
			if taken.Holds || !taken.IsKnown {
				pending = append(pending, code.Target(index))
			}
			if !taken.Holds || !taken.IsKnown {
				pending = append(pending, index+1)
			}
		case end < 0:
			end = index
		case !areCopies(body, end, index):
			return false
		}
	}
	return true
}

// areCopies allows for a short block that has been duplicated to save a jump.
func areCopies(body *bytecode.Function, i, j int) bool {
	return body.Sources[i] == body.Sources[j] && (body.Code[i].Op.Jumps() || body.Code[i] == body.Code[j])
}

// compare evaluates a comparison, or the condition of a jump.
func (m *Machine) compare(code *instr) knownbits.Truth {
	b := m.valueIn(code.B)
	if code.Op == bytecode.InRange || code.Op == bytecode.JumpInRange {
		return knownbits.InRange(b, code.X, code.Y)
	}
	c := m.valueIn(code.C)
	switch code.Op {
	case bytecode.Equal, bytecode.JumpEqual:
		return knownbits.Equal(b, c)
	case bytecode.NotEqual, bytecode.JumpNotEqual:
		return knownbits.Equal(b, c).Not()
	case bytecode.LessEqual, bytecode.JumpLessEqual:
		return knownbits.Less(c.Flip(code.X), b.Flip(code.X)).Not()
	case bytecode.FCompare32, bytecode.JumpF32:
		holds := compares(float64(f32(b.Bits)), float64(f32(c.Bits)), code.N)
		return knownbits.Truth{Holds: holds, IsKnown: b.Unknown|c.Unknown == 0}
	case bytecode.FCompare64, bytecode.JumpF64:
		return knownbits.Truth{Holds: compares(f64(b.Bits), f64(c.Bits), code.N), IsKnown: b.Unknown|c.Unknown == 0}
	}
	return knownbits.Less(b.Flip(code.X), c.Flip(code.X))
}

func (m *Machine) valueIn(reg bytecode.Reg) knownbits.Value {
	return knownbits.Value{Bits: m.fiber.at.r[reg], Unknown: m.undefinedIn(reg).Mask}
}
