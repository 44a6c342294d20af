package compile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/ir"
)

// A call marked tail promises that its callee leaves the caller's allocas alone. One that passes the address of an
// alloca makes a loan, which is a mistake only if the callee goes on to access it.
//
// So the compiler finds the parameters that may receive a loan, at once or by way of other direct calls. It marks each
// access through one, and there the machine looks at the calls in progress. An optimiser makes no such loans,
// so most programs have no marks.

// findBorrowed returns the parameters of a function that may receive a loan.
func findBorrowed(function *ir.Function) (borrowed []*ir.Param) {
	for _, param := range function.Params() {
		if param.Type().Kind() != ir.PointerKind {
			continue
		}
		if search := (loanSearch{seen: map[*ir.Param]bool{}}); search.mayReceiveLoan(function, param) {
			borrowed = append(borrowed, param)
		}
	}
	return borrowed
}

// A loanSearch follows a parameter back through the direct calls of its function.
type loanSearch struct {
	seen  map[*ir.Param]bool
	calls int
}

// maxCallsSearched keeps each search short.
const maxCallsSearched = 256

func (s *loanSearch) mayReceiveLoan(function *ir.Function, param *ir.Param) bool {
	index := slices.Index(function.Params(), param)
	if index < 0 || s.seen[param] {
		return false
	}
	s.seen[param] = true
	for _, use := range function.Uses() {
		s.calls++
		if s.calls > maxCallsSearched {
			return false
		}
		call, ok := use.User.(*ir.Instruction)
		if !ok || !call.IsCall() || call.Callee() != function || call.Block() == nil {
			continue
		}
		caller := call.Block().Function()
		if !mayLend(caller) {
			continue
		}
		if alloca, passedOn := Lent(call, index); alloca != nil || s.mayReceiveLoan(caller, passedOn) {
			return true
		}
	}
	return false
}

// mayLend keeps the search away from optimised code, where nearly every call is marked tail, and rightly.
func mayLend(function *ir.Function) bool { return !isFromProductionCompiler(function) }

// Lent says what an argument points into: an alloca, if the call is marked tail, or else what a parameter of the
// caller's does. Both are nil for anything else, and for a byval argument, of which the callee gets a copy.
func Lent(call *ir.Instruction, index int) (alloca *ir.Instruction, passedOn *ir.Param) {
	if index >= len(call.Args()) || call.Args()[index].Type().Kind() != ir.PointerKind {
		return nil, nil
	}
	if call.Attributes().Param(index).Has("byval") {
		return nil, nil
	}
	switch root := rootOf(call.Args()[index]).(type) {
	case *ir.Param:
		return nil, root
	case *ir.Instruction:
		if root.Op() == ir.Alloca && call.Has(ir.Tail) {
			return root, nil
		}
	}
	return nil, nil
}

// BrokenLoan describes a tail call whose callee has accessed an alloca of the caller's.
func BrokenLoan(call, alloca *ir.Instruction) ending.Fault {
	return ending.Fault{
		Message: fmt.Sprintf("this call is marked tail, but %s accesses %s, an alloca of its caller",
			NameOf(call.Callee()), ir.Describe(alloca)),
		Hint: "tail promises that the callee leaves the caller's allocas alone, so an optimiser drops the stores " +
			"before the call and ignores those within it; remove tail",
	}
}

// checkLentAccess marks an access through a pointer that may be on loan. The mark is a Require that always fails.
// It has nothing to explain, and its range holds only the position of the parameter, counting from 1.
func (c *codegen) checkLentAccess(pointer ir.Value) {
	if len(c.borrowed) == 0 {
		return
	}
	if param, ok := rootOf(pointer).(*ir.Param); ok && slices.Contains(c.borrowed, param) {
		position := uint64(slices.Index(c.function.Params(), param) + 1)
		c.require(bytecode.Zero, position, position, bytecode.Zero, bytecode.Requirement{Check: fault.ForBrokenPromise})
	}
}

// BorrowedAt returns the index of the parameter whose access a Require marks, or false if it is no such mark.
func BorrowedAt(function *bytecode.Function, require *bytecode.Instr) (index int, isMark bool) {
	return int(require.X) - 1, function.Requirements[require.D].Explain == nil
}

// checkLentArguments takes the library to access what it is given.
func (c *codegen) checkLentArguments(call *ir.Instruction) {
	mayHaveLoan := call.Has(ir.Tail) && mayLend(c.function) || len(c.borrowed) > 0
	if !mayHaveLoan || !c.callsLibrary(call) || !accessesArguments(call) {
		return
	}
	for i, arg := range call.Args() {
		if alloca, passedOn := Lent(call, i); alloca != nil {
			c.breakPromise(BrokenLoan(call, alloca))
		} else if passedOn != nil {
			c.checkLentAccess(arg)
		}
	}
}

// accessesArguments is false for a library function or an intrinsic that may want only the address.
func accessesArguments(call *ir.Instruction) bool {
	name := withoutCasts(call.Callee()).(*ir.Function).Name()
	switch {
	case strings.HasPrefix(name, "llvm."):
		return strings.HasPrefix(name, "llvm.mem")
	case strings.HasSuffix(name, "printf"):
		return !slices.ContainsFunc(call.Args(), printsAddress)
	}
	return true
}

// printsAddress reports whether a value is a constant format with %p in it.
func printsAddress(value ir.Value) bool {
	variable, ok := rootOf(value).(*ir.Variable)
	if !ok {
		return false
	}
	format, ok := variable.Initializer().(ir.ConstString)
	return ok && strings.Contains(format.Text(), "%p")
}
