package escape

import (
	"github.com/irrun/irrun/ir"
)

// A Trail says where something happens to a pointer. It starts at an instruction. If that is a call, it goes
// on to the instruction in the callee that is the cause, and so on inwards. It is nil for what cannot happen.
// It is a linked list, so that all the callers of a function share that function's part.
type Trail struct {
	First, Last *ir.Instruction
	Inner       *Trail // nil if the first is the last
}

func trailThrough(in *ir.Instruction, inner *Trail) *Trail {
	if inner == nil {
		return &Trail{First: in, Last: in}
	}
	return &Trail{First: in, Last: inner.Last, Inner: inner}
}

// Instructions returns the whole trail, outermost first.
func (t *Trail) Instructions() (all []*ir.Instruction) {
	for ; t != nil; t = t.Inner {
		all = append(all, t.First)
	}
	return all
}

// A fate is something that may become of a pointer.
type fate uint8

const (
	captured fate = iota
	returned
	freed
	compared // with null, or with another pointer
	fateCount
)

// fates holds one cause of each fate, or nil.
type fates [fateCount]*Trail

// A fateSet says which fates are possible, without their causes.
type fateSet [fateCount]bool

// The positions of operands.
const (
	calleeOperand        = 0
	firstArgumentOperand = 1
	storeAddressOperand  = 1 // the value comes first
	atomicAddressOperand = 0
)

func isPointer(value ir.Value) bool { return value.Type().Scalar().Kind() == ir.PointerKind }

// consequencesOf says what one use does with a pointer, going by the fates of parameters that are known so far.
// A use passes the pointer on if its instruction may then hold it: a getelementptr in its result, or a store in a slot.
func (a *Analysis) consequencesOf(use ir.Use) (found fates, passesOn bool) {
	in := use.User.(*ir.Instruction)
	argument := use.Index - firstArgumentOperand
	switch op := in.Op(); {
	case isAddressOfAccess(op, use.Index):
	case op == ir.GetElementPtr, op == ir.BitCast, op == ir.AddrSpaceCast, op == ir.Freeze, op == ir.Phi,
		op == ir.Select, op == ir.Store && a.slotAccessedBy(in) != nil:
		passesOn = true
	case op == ir.ICmp:
		found[compared] = trailThrough(in, nil)
	case op == ir.Ret:
		found[returned] = trailThrough(in, nil)
	case in.IsCall() && 0 <= argument && argument < len(in.Args()):
		return a.consequencesOfArgument(in, argument)
	case in.IsCall() && declaredName(in) == "llvm.assume": // an operand bundle that only states a fact
	default:
		found[captured] = trailThrough(in, nil)
	}
	return found, passesOn
}

// isAddressOfAccess reports whether an operand only says where to read or write, which lets no pointer escape.
func isAddressOfAccess(op ir.Opcode, operand int) bool {
	switch op {
	case ir.Load:
		return true
	case ir.Store:
		return operand == storeAddressOperand
	case ir.AtomicRMW, ir.CmpXchg:
		return operand == atomicAddressOperand
	}
	return false
}

func (a *Analysis) consequencesOfArgument(call *ir.Instruction, argument int) (found fates, passesOn bool) {
	release, isRelease := ReleaseOf(call)
	var inner fates
	var has fateSet
	switch body := bodyCalledBy(call); {
	case isRelease && release.Argument == argument:
		has[freed] = true
	case argumentAttributes(call, argument).Has("byval"): // the callee gets a copy of the bytes
	case body != nil && argument < len(body.Params()):
		inner = a.fates[body.Params()[argument]]
	default:
		has = declaredFates(call, argument)
	}
	for f := range fateCount {
		if has[f] || inner[f] != nil {
			found[f] = trailThrough(call, inner[f])
		}
	}
	// What the callee returns is not returned by the caller: it lives on in the call's result.
	passesOn = found[returned] != nil
	found[returned] = nil
	return found, passesOn
}

// sourcesOf returns the values that a value may be a copy of, or be made from.
func (a *Analysis) sourcesOf(value ir.Value) (sources []ir.Value) {
	if m, ok := value.(*merge); ok {
		return m.inputs
	}
	in, ok := value.(*ir.Instruction)
	if !ok {
		return nil
	}
	if in.Op() == ir.Load {
		if s := a.slotAccessedBy(in); s != nil && s.definitions[in] != nil {
			return []ir.Value{s.definitions[in]}
		}
		return nil
	}
	for index, operand := range in.Operands() {
		if !isPointer(operand) {
			continue
		}
		if _, passesOn := a.consequencesOf(ir.Use{User: in, Index: index}); passesOn {
			sources = append(sources, operand)
		}
	}
	return sources
}

// A spreader carries fates backwards, from a value to its sources and from a parameter to its arguments.
type spreader struct {
	*Analysis
	grown  []ir.Value // the worklist: values that have gained a fate
	places map[*ir.Param]parameterPlace
}

type parameterPlace struct {
	function *ir.Function
	index    int
}

func (a *Analysis) spreadFates() {
	a.fates = map[ir.Value]fates{}
	s := &spreader{Analysis: a, places: map[*ir.Param]parameterPlace{}}
	for _, f := range a.functions {
		for index, param := range f.Params() {
			s.places[param] = parameterPlace{f, index}
		}
		for in := range f.Instructions() {
			for index := range in.Operands() {
				s.learnFrom(ir.Use{User: in, Index: index})
			}
		}
	}
	for i := 0; i < len(s.grown); i++ {
		s.spreadFrom(s.grown[i])
	}
}

func (s *spreader) spreadFrom(value ir.Value) {
	param, isParam := value.(*ir.Param)
	if !isParam {
		for _, source := range s.sourcesOf(value) {
			s.add(source, s.fates[value])
		}
		return
	}
	place := s.places[param]
	for call := range callsOf(place.function) {
		if place.index < len(call.Args()) {
			s.learnFrom(ir.Use{User: call, Index: firstArgumentOperand + place.index})
		}
	}
}

func (s *spreader) learnFrom(use ir.Use) {
	operand := use.User.Operands()[use.Index]
	if isConstant(operand) || !isPointer(operand) {
		return
	}
	found, passesOn := s.consequencesOf(use)
	s.add(operand, found)
	if passesOn {
		s.add(operand, s.fates[use.User])
	}
}

func (s *spreader) add(value ir.Value, more fates) {
	if isConstant(value) || more == (fates{}) {
		return
	}
	known := s.fates[value]
	before := known
	for f := range known {
		if known[f] == nil {
			known[f] = more[f]
		}
	}
	if known != before {
		s.fates[value] = known
		s.grown = append(s.grown, value)
	}
}

func isConstant(value ir.Value) bool {
	_, ok := value.(ir.Constant)
	return ok
}
