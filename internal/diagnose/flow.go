package diagnose

import (
	"slices"

	"github.com/irrun/irrun/ir"
)

// The machine records the way of undefined bits through memory, but not through registers, and it keeps in registers
// whatever locals it can. So this file searches the IR backwards for the rest of the way. It goes through every local
// whose touches are all known, even if that was in memory, and so finds the same however the code was compiled.

// A callChain is the calls that have led to a function. Nil means that they are not known.
type callChain struct {
	call  *ir.Instruction
	outer *callChain
}

type flowKind uint8

const (
	flowValue    flowKind = iota // the result of an instruction
	flowWrite                    // a store, a copy or a fill
	flowArgument                 // of a call
	flowReturn
	flowSource // what the search is for, or anything that it cannot see through
)

// A flowNode is a point that the bits may have passed.
type flowNode struct {
	kind     flowKind
	in       *ir.Instruction
	calls    *callChain
	argument int
	bytes    span // of a write, or of an argument that is passed as a copy of memory
}

type span struct{ start, end int64 }

func (s span) shifted(by int64) span { return span{s.start + by, s.end + by} }

// A flowGoal says where the bits have come into registers.
type flowGoal struct {
	local     ir.Value          // that they were never written in
	constant  bool              // they are undef
	reads     []*ir.Instruction // that have taken them from memory
	isInCalls bool              // they are the result that a function lacks
}

type flowSearch struct {
	describer *Describer
	goal      flowGoal
	chains    map[callChain]*callChain
	touches   map[ir.Value]touches
}

func (d *Describer) newFlowSearch() *flowSearch {
	return &flowSearch{describer: d, chains: map[callChain]*callChain{}, touches: map[ir.Value]touches{}}
}

var sourceOnly = []flowNode{{kind: flowSource}}

// enter returns the chain inside a call. Equal chains are the same pointer.
func (s *flowSearch) enter(outer *callChain, call *ir.Instruction) *callChain {
	key := callChain{call, outer}
	if s.chains[key] == nil {
		s.chains[key] = &key
	}
	return s.chains[key]
}

// chainOf takes calls innermost first. It stops at a call from the library.
func (s *flowSearch) chainOf(calls []*ir.Instruction) (chain *callChain) {
	if end := slices.Index(calls, nil); end >= 0 {
		calls = calls[:end]
	}
	for _, call := range slices.Backward(calls) {
		chain = s.enter(chain, call)
	}
	return chain
}

// sourcesOf returns the nodes from which the bits may have come straight to another.
func (s *flowSearch) sourcesOf(node flowNode) []flowNode {
	in := node.in
	switch {
	case node.kind == flowSource:
		return nil
	case node.kind == flowValue:
		return s.sourcesOfResult(in, node.calls)
	case node.kind == flowArgument && isByValue(in, node.argument):
		return s.sourcesInMemory(nil, in.Args()[node.argument], node.calls, node.bytes)
	case node.kind == flowArgument:
		return s.nodesFor(node.calls, in.Args()[node.argument])
	case isCopy(in):
		return s.sourcesInMemory(in, in.Args()[1], node.calls, node.bytes)
	case isFill(in):
		return s.nodesFor(node.calls, in.Args()[1])
	}
	return s.nodesFor(node.calls, in.Operand(0))
}

func (s *flowSearch) nodesFor(calls *callChain, values ...ir.Value) (nodes []flowNode) {
	for _, value := range values {
		switch value := value.(type) {
		case *ir.Instruction:
			nodes = append(nodes, flowNode{kind: flowValue, in: value, calls: calls})
		case *ir.Param:
			nodes = append(nodes, argumentFor(value, calls, span{}))
		case ir.Undefined:
			if s.goal.constant {
				nodes = append(nodes, sourceOnly...)
			}
		}
	}
	return nodes
}

func argumentFor(param *ir.Param, calls *callChain, bytes span) flowNode {
	if calls == nil || calls.call == nil || !calls.call.IsCall() { // a typed line runs above a frame that is in no call
		return flowNode{kind: flowSource}
	}
	function := calleeOf(calls.call)
	if function == nil && len(param.Uses()) > 0 { // the call is indirect
		function = param.Uses()[0].User.(*ir.Instruction).Block().Function()
	}
	if function == nil {
		return flowNode{kind: flowSource}
	}
	index := slices.Index(function.Params(), param)
	if index < 0 || index >= len(calls.call.Args()) {
		return flowNode{kind: flowSource}
	}
	return flowNode{kind: flowArgument, in: calls.call, calls: calls.outer, argument: index, bytes: bytes}
}

func (s *flowSearch) sourcesOfResult(in *ir.Instruction, calls *callChain) []flowNode {
	switch {
	case in.Op() == ir.Alloca, in.Op() == ir.Freeze:
		return nil
	case in.Op() == ir.Load:
		size := int64(s.describer.program.Layout.StoreSize(in.Type()))
		return s.sourcesInMemory(in, in.Operand(0), calls, span{0, size})
	case in.Op() == ir.VAArg:
		return sourceOnly
	case !in.IsCall():
		return s.nodesFor(calls, in.Operands()...)
	case hasAnyPrefix(calledName(in), "llvm."):
		return s.nodesFor(calls, in.Args()...)
	}
	return s.sourcesInCallee(in, calls)
}

func (s *flowSearch) sourcesInCallee(call *ir.Instruction, calls *callChain) (nodes []flowNode) {
	callee := calleeOf(call)
	switch {
	case callee == nil, s.describer.program.HasLostBody(callee):
		return sourceOnly
	case s.goal.isInCalls && callee.ValueType().Result() == ir.Void:
		return sourceOnly
	}
	inside := s.enter(calls, call)
	for chain := calls; chain != nil; chain = chain.outer {
		if chain.call == call { // recursion would make chains without end
			inside = nil
		}
	}
	for _, ret := range returnsOf(callee) {
		nodes = append(nodes, flowNode{kind: flowReturn, in: ret, calls: inside})
	}
	return nodes
}

// sourcesInMemory serves a read of some bytes. The reader is nil if it is a call that copies an argument.
func (s *flowSearch) sourcesInMemory(
	reader *ir.Instruction, address ir.Value, calls *callChain, bytes span,
) []flowNode {
	local, isFollowed := s.localAt(address, calls)
	if !isFollowed {
		if reader == nil || slices.Contains(s.goal.reads, reader) {
			return sourceOnly
		}
		return nil
	}
	bytes = bytes.shifted(local.offset)
	var nodes []flowNode
	if param, isParam := local.storage.(*ir.Param); isParam {
		nodes = append(nodes, argumentFor(param, local.calls, bytes))
	} else if local.storage == s.goal.local {
		nodes = append(nodes, sourceOnly...)
	}
	if reader == nil || reader.Op() != ir.Load || !isPrivateLocal(address) {
		return append(nodes, s.writesTo(local, bytes)...)
	}
	stores, _ := storesReaching(reader)
	for _, store := range stores {
		nodes = append(nodes, flowNode{kind: flowWrite, in: store, calls: calls})
	}
	return nodes
}

// writesTo returns all that may write some bytes of a local, whenever that is.
func (s *flowSearch) writesTo(local localPlace, bytes span) (nodes []flowNode) {
	for _, t := range s.touches[local.storage].all {
		size, _ := s.describer.sizeWrittenBy(t.in)
		within := bytes.shifted(-t.offset)
		if !t.isWrite() || within.end <= 0 || within.start >= size {
			continue
		}
		node := flowNode{kind: flowWrite, in: t.in, calls: local.calls}
		node.bytes = span{max(within.start, 0), min(within.end, size)}
		for _, call := range t.calls {
			node.calls = s.enter(node.calls, call)
		}
		nodes = append(nodes, node)
	}
	return nodes
}

// A localPlace is an offset in an alloca, or in a parameter that is a copy of memory.
type localPlace struct {
	storage ir.Value
	calls   *callChain // of its function
	offset  int64
}

// localAt returns the place that an address leads to, if that is in a local whose touches are all known.
func (s *flowSearch) localAt(address ir.Value, calls *callChain) (place localPlace, isFollowed bool) {
	place = localPlace{storage: address, calls: calls}
	for range maxVisits {
		if isLocal := s.stepBack(&place); isLocal {
			if _, isKnown := s.touches[place.storage]; !isKnown {
				s.touches[place.storage] = s.describer.touchesOf(place.storage)
			}
			return place, s.touches[place.storage].isComplete
		}
		if place.storage == nil {
			break
		}
	}
	return place, false
}

// stepBack replaces a pointer with the one that it was made from, or with nil, unless it is a local's own.
func (s *flowSearch) stepBack(place *localPlace) (isLocal bool) {
	if param, isParam := place.storage.(*ir.Param); isParam {
		argument := argumentFor(param, place.calls, span{})
		if argument.kind == flowArgument && isByValue(argument.in, argument.argument) {
			return true
		}
		place.storage = nil
		if argument.kind == flowArgument {
			place.storage, place.calls = argument.in.Args()[argument.argument], argument.calls
		}
		return false
	}
	in, _ := place.storage.(*ir.Instruction)
	if in != nil && in.Op() == ir.Alloca {
		return true
	}
	place.storage = nil
	switch {
	case in == nil:
	case in.Op() == ir.BitCast:
		place.storage = in.Operand(0)
	case in.Op() == ir.GetElementPtr:
		if offset, isConstant := s.describer.constantOffsetOf(in); isConstant {
			place.storage, place.offset = in.Operand(0), place.offset+offset
		}
	case in.Op() == ir.Load && onlyStoreTo(in.Operand(0)) != nil:
		place.storage = onlyStoreTo(in.Operand(0)).Operand(0)
	case s.describer.hasBody(calleeOf(in)):
		if returns := returnsOf(calleeOf(in)); len(returns) == 1 {
			place.storage, place.calls = returns[0].Operand(0), s.enter(place.calls, in)
		}
	}
	return false
}
