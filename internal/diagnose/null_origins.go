package diagnose

import (
	"iter"
	"slices"

	"github.com/irrun/irrun/internal/engine/machine"
	"github.com/irrun/irrun/ir"
)

// A null pointer carries no tag, so where it came from is worked out from the IR. The search goes backwards from the
// use: through locals, up the calls in progress, and down into the functions whose results it meets.

// A nullOrigin is a place from which a null pointer may have come.
type nullOrigin struct {
	// at is a call of the library, a store of the constant null, or a load from argv.
	at *ir.Instruction
	// through has the calls that have returned the pointer since, innermost first.
	through []*ir.Instruction
}

type originSearch struct {
	describer *Describer
	callers   []*ir.Instruction // where the calls in progress stand, innermost first; nil within the library
	origins   []nullOrigin
	isPartial bool // the pointer may have come from somewhere else as well
	seen      map[visit]bool
	stores    map[storagePlace][]*ir.Instruction // of pointers, in the whole program; made when it is first needed
}

// A route is how the search has come to a function.
type route struct {
	frame   int // an index of callers, or noFrame
	through []*ir.Instruction
}

const noFrame = -1

type visit struct {
	value ir.Value
	frame int
	call  *ir.Instruction
}

const maxVisits, maxDescent = 1000, 8

// originsOf searches from a value of the innermost function of the program.
func (d *Describer) originsOf(pointer ir.Value) *originSearch {
	s := &originSearch{describer: d, callers: d.callers(), seen: map[visit]bool{}}
	s.follow(pointer, route{})
	return s
}

// callers starts at the program's innermost instruction. It stops at a function whose body has been deleted.
func (d *Describer) callers() []*ir.Instruction { return d.callersIn(d.machine.Stack()) }

func (d *Describer) callersIn(stack iter.Seq[machine.Site]) (callers []*ir.Instruction) {
	for site := range stack {
		place := d.machine.Describe(site)
		in := place.Instruction
		if place.Retired != nil || in != nil && !d.hasBody(place.Function) {
			break
		}
		if in != nil || callers != nil {
			callers = append(callers, in)
		}
		if len(callers) == innermostCalls {
			break
		}
	}
	return callers
}

// hasBody reports whether the IR of a function is there, and is what the machine runs.
func (d *Describer) hasBody(function *ir.Function) bool {
	return function != nil && !function.IsDeclaration() && !d.program.HasLostBody(function)
}

func (s *originSearch) follow(value ir.Value, r route) {
	key := visit{value: value, frame: r.frame}
	if len(r.through) > 0 {
		key.call = r.through[0]
	}
	if s.seen[key] {
		return
	}
	if len(s.seen) == maxVisits {
		s.isPartial = true
		return
	}
	s.seen[key] = true
	switch value := value.(type) {
	case *ir.Instruction:
		s.followInstruction(value, r)
	case *ir.Param:
		s.followParam(value, r)
	case ir.Global: // which is not null
	default:
		s.isPartial = true
	}
}

func (s *originSearch) followInstruction(in *ir.Instruction, r route) {
	switch in.Op() {
	case ir.Alloca: // which is not null
	case ir.GetElementPtr, ir.BitCast:
		s.follow(in.Operand(0), r)
	case ir.Select:
		s.follow(in.Operand(1), r)
		s.follow(in.Operand(2), r)
	case ir.Phi:
		for entry := range slices.Chunk(in.Operands(), 2) {
			s.follow(entry[0], r)
		}
	case ir.Load:
		s.followLoad(in, r)
	case ir.Call, ir.Invoke:
		s.followCall(in, r)
	default:
		s.isPartial = true
	}
}

func (s *originSearch) followParam(param *ir.Param, r route) {
	var call *ir.Instruction
	switch {
	case len(r.through) > 0:
		call, r.through = r.through[0], r.through[1:]
	case r.frame != noFrame && r.frame+1 < len(s.callers):
		r.frame++
		call = s.callers[r.frame]
	}
	index := -1
	if callee := calleeOf(call); callee != nil {
		index = slices.Index(callee.Params(), param)
	}
	if index < 0 || index >= len(call.Args()) {
		s.isPartial = true
		return
	}
	s.follow(call.Args()[index], r)
}

func (s *originSearch) followCall(call *ir.Instruction, r route) {
	callee := calleeOf(call)
	switch {
	case callee == nil, len(r.through) == maxDescent:
		s.isPartial = true
	case callee.IsDeclaration():
		s.origins = append(s.origins, nullOrigin{at: call, through: r.through})
	default:
		r.through = slices.Concat([]*ir.Instruction{call}, r.through)
		for _, block := range callee.Blocks() {
			if last := block.Terminator(); last.Op() == ir.Ret && len(last.Operands()) == 1 {
				s.follow(last.Operand(0), r)
			}
		}
	}
}

func (s *originSearch) followLoad(load *ir.Instruction, r route) {
	address := load.Operand(0)
	switch {
	case isPrivateLocal(address):
		stores, mayBeUnwritten := storesReaching(load)
		s.isPartial = s.isPartial || mayBeUnwritten
		for _, store := range stores {
			s.followStore(store, r)
		}
	case isArgv(baseOf(address)):
		s.origins = append(s.origins, nullOrigin{at: load})
	default: // any store to such a place may have been the last, and so may a write that does not look like one
		s.isPartial = true
		for _, store := range s.storesTo(storagePlaceOf(address)) {
			s.followStore(store, route{frame: noFrame})
		}
	}
}

func (s *originSearch) followStore(store *ir.Instruction, r route) {
	if _, isNull := store.Operand(0).(ir.Zero); isNull {
		s.origins = append(s.origins, nullOrigin{at: store, through: r.through})
	} else {
		s.follow(store.Operand(0), r)
	}
}

// calleeOf returns the function that an instruction calls by name, or nil.
func calleeOf(in *ir.Instruction) *ir.Function {
	if in == nil || !in.IsCall() {
		return nil
	}
	callee := in.Callee()
	if alias, isAlias := callee.(*ir.Alias); isAlias && !alias.IsIFunc() {
		callee = alias.Target()
	}
	function, _ := callee.(*ir.Function)
	return function
}

// instructionOf returns a value as an instruction, or nil unless it has one of some opcodes.
func instructionOf(value ir.Value, ops ...ir.Opcode) *ir.Instruction {
	if in, ok := value.(*ir.Instruction); ok && slices.Contains(ops, in.Op()) {
		return in
	}
	return nil
}

// baseOf returns the pointer from which an address is computed.
func baseOf(address ir.Value) ir.Value {
	for range maxVisits { // unreachable code may have a cycle
		step := instructionOf(address, ir.GetElementPtr, ir.BitCast)
		if step == nil {
			break
		}
		address = step.Operand(0)
	}
	return address
}

// isPrivateLocal holds for an alloca that only its own loads and stores can touch.
func isPrivateLocal(address ir.Value) bool {
	alloca := instructionOf(address, ir.Alloca)
	return alloca != nil && !slices.ContainsFunc(alloca.Uses(), func(use ir.Use) bool {
		user := use.User.(*ir.Instruction)
		isAccess := user.Op() == ir.Load || user.Op() == ir.Store && use.Index == 1
		return !isAccess && !isLifetimeMarker(user)
	})
}

// isLifetimeMarker also holds for the cast that a marker needs where pointers have types.
func isLifetimeMarker(in *ir.Instruction) bool {
	isMarker := func(in *ir.Instruction) bool {
		return calleeOf(in) != nil && hasAnyPrefix(calleeOf(in).Name(), "llvm.lifetime.")
	}
	isOtherUse := func(use ir.Use) bool { return !isMarker(use.User.(*ir.Instruction)) }
	return isMarker(in) || in.Op() == ir.BitCast && !slices.ContainsFunc(in.Uses(), isOtherUse)
}

// storesReaching returns the stores that can be the last before a load from a private local.
func storesReaching(load *ir.Instruction) (stores []*ir.Instruction, mayBeUnwritten bool) {
	type stretch struct {
		block *ir.Block
		end   int
	}
	pending := []stretch{{load.Block(), slices.Index(load.Block().Instructions(), load)}}
	seen := map[*ir.Block]bool{}
	for len(pending) > 0 {
		next := pending[0]
		pending = pending[1:]
		if store := lastStoreTo(load.Operand(0), next.block.Instructions()[:next.end]); store != nil {
			if !slices.Contains(stores, store) {
				stores = append(stores, store)
			}
			continue
		}
		mayBeUnwritten = mayBeUnwritten || next.block == next.block.Function().Blocks()[0]
		for _, before := range next.block.Predecessors() {
			if !seen[before] {
				seen[before] = true
				pending = append(pending, stretch{before, len(before.Instructions())})
			}
		}
	}
	return stores, mayBeUnwritten
}

func lastStoreTo(address ir.Value, code []*ir.Instruction) *ir.Instruction {
	for _, in := range slices.Backward(code) {
		if in.Op() == ir.Store && in.Operand(1) == address {
			return in
		}
	}
	return nil
}

// paramIn returns the parameter that a value is, or that it is loaded from an unchanged copy of, or nil.
func paramIn(value ir.Value) *ir.Param {
	if load := instructionOf(value, ir.Load); load != nil && isPrivateLocal(load.Operand(0)) {
		if stores, _ := storesReaching(load); len(stores) == 1 {
			value = stores[0].Operand(0)
		}
	}
	param, _ := value.(*ir.Param)
	return param
}

func isArgv(value ir.Value) bool {
	param := paramIn(value)
	if param == nil || len(param.Uses()) == 0 {
		return false
	}
	function := param.Uses()[0].User.(*ir.Instruction).Block().Function()
	return function.Name() == "main" && slices.Index(function.Params(), param) == 1
}

// A storagePlace is what addresses have in common that may be the same: a variable, or a field of a type of struct.
type storagePlace struct {
	variable ir.Value
	holder   *ir.Type
	field    ir.Value
}

func storagePlaceOf(address ir.Value) storagePlace {
	if gep := instructionOf(address, ir.GetElementPtr); gep != nil {
		if gep.ElemType().Kind() == ir.StructKind && len(gep.Operands()) == 3 {
			return storagePlace{holder: gep.ElemType(), field: gep.Operand(2)}
		}
	}
	base := baseOf(address)
	if load := instructionOf(base, ir.Load); load != nil { // an element of the array that a variable points at
		return storagePlace{variable: load.Operand(0), holder: ir.Ptr}
	}
	return storagePlace{variable: base}
}

func (s *originSearch) storesTo(wanted storagePlace) []*ir.Instruction {
	if s.stores == nil {
		s.stores = map[storagePlace][]*ir.Instruction{}
		for _, function := range definedFunctions(s.describer.program.Image) {
			for in := range function.Instructions() {
				if in.Op() == ir.Store && in.Operand(0).Type().Kind() == ir.PointerKind {
					written := storagePlaceOf(in.Operand(1))
					s.stores[written] = append(s.stores[written], in)
				}
			}
		}
	}
	return s.stores[wanted]
}
