package diagnose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/failures"
	"github.com/irrun/irrun/internal/source/symbol"
	"github.com/irrun/irrun/internal/support/spell"
	"github.com/irrun/irrun/ir"
)

// recordedFunctions leave a record in package failures whenever they return null.
var recordedFunctions = []string{
	"malloc", "calloc", "realloc", "fopen", "fopen64", "opendir", "getenv",
}

// whenNull says when other functions return null. Searches fail too often for each failure to be recorded.
var whenNull = map[string]string{
	"strchr":     "the string does not have the character",
	"strrchr":    "the string does not have the character",
	"memchr":     "the memory does not have the byte",
	"strpbrk":    "the string has none of the characters",
	"strstr":     "the string does not have the text",
	"strcasestr": "the string does not have the text",
	"strtok":     "no token is left",
	"strtok_r":   "no token is left",
	"strsep":     "no token is left",
	"bsearch":    "no element matches",
	"fgets":      "the input has ended, or cannot be read",
	"readdir":    "no entry is left",
	"strdup":     "the heap has no room for the copy",
	"strndup":    "the heap has no room for the copy",
	"freopen":    "the file cannot be opened",
	"fdopen":     "the descriptor cannot be opened in that mode",
	"tmpfile":    "no file can be made",
	"realpath":   "the path leads to no file",

	"__dynamic_cast": "the object is not of that class",
}

// explainNull adds where a null pointer has come from, if that is beyond doubt.
func (d *Describer) explainNull(v *memory.Violation, f *Fault) {
	pointer := d.nullOperand(v)
	if pointer == nil {
		return
	}
	search := d.originsOf(pointer)
	log := failures.Of(d.machine.Process)
	var possible []nullOrigin
	var failed []failures.Failure
	for _, origin := range search.origins {
		failure, hasFailed := d.failureAt(origin, log)
		if hasFailed && (!search.isPartial || !isTested(origin.at)) {
			failed = append(failed, failure)
		}
		if hasFailed || !slices.Contains(recordedFunctions, calledName(origin.at)) {
			possible = append(possible, origin)
		}
	}
	isOnlyOrigin := len(possible) == 1 && !search.isPartial
	isUntested := func(origin nullOrigin) bool { return !origin.at.IsCall() || !isTested(origin.at) }
	switch {
	case len(failed) == 1 && (isOnlyOrigin || allOf(possible, isUntested)):
		d.blameFailure(failed[0], f)
	case isOnlyOrigin:
		d.blameOrigin(possible[0].at, f)
	case len(possible) > 0 && !search.isPartial:
		name := calledName(possible[0].at)
		if whenNull[name] != "" && allOf(possible, func(o nullOrigin) bool { return calledName(o.at) == name }) {
			f.Hint = fmt.Sprintf("the pointer comes from %s, which returns null when %s", name, whenNull[name])
		}
	}
}

func allOf[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

// nullOperand returns the operand of the current instruction that is null, or nil if it may be any of several.
func (d *Describer) nullOperand(v *memory.Violation) ir.Value {
	callers := d.callers()
	if callers == nil {
		return nil
	}
	switch in := callers[0]; {
	case in.Op() == ir.Load, in.Op() == ir.Store:
		return in.Operand(len(in.Operands()) - 1)
	case !in.IsCall():
		return nil
	case v.Action == memory.Calling && calleeOf(in) == nil:
		return in.Callee()
	case hasAnyPrefix(calledName(in), "llvm.memcpy.", "llvm.memmove.", "llvm.memset."):
		if v.Action == memory.Reading {
			return in.Args()[1]
		}
		return in.Args()[0]
	}
	var nulls []ir.Value
	for i, arg := range callers[0].Args() {
		_, isConstant := arg.(ir.Constant) // as for strtol's end, where null is welcome
		bits, isKnown := d.machine.LibraryArgument(i)
		if isKnown && bits == 0 && !isConstant && arg.Type().Kind() == ir.PointerKind {
			nulls = append(nulls, arg)
		}
	}
	if len(nulls) != 1 {
		return nil
	}
	return nulls[0]
}

// calledName returns the name of the declared function that an instruction calls, or "".
func calledName(in *ir.Instruction) string {
	if callee := calleeOf(in); callee != nil && callee.IsDeclaration() {
		return callee.Name()
	}
	return ""
}

// failureAt returns the latest failure whose stack begins with an origin's calls.
func (d *Describer) failureAt(origin nullOrigin, log []failures.Failure) (failures.Failure, bool) {
	wanted := slices.Concat([]*ir.Instruction{origin.at}, origin.through)
	for _, failure := range log {
		var calls []*ir.Instruction
		for site := range d.machine.Recorded(failure.Stack) {
			if in := d.machine.Describe(site).Instruction; in != nil {
				calls = append(calls, in)
			}
		}
		if slices.Equal(calls[:min(len(calls), len(wanted))], wanted) {
			return failure, true
		}
	}
	return failures.Failure{}, false
}

// isTested reports whether a function compares a call's result, itself or in the place where it stores that.
func isTested(call *ir.Instruction) bool {
	holders := map[storagePlace]bool{}
	for in := range call.Block().Function().Instructions() {
		if in.Op() == ir.Store && baseOf(in.Operand(0)) == ir.Value(call) {
			holders[storagePlaceOf(in.Operand(1))] = true
		}
	}
	isResult := func(value ir.Value) bool {
		load := instructionOf(value, ir.Load)
		return baseOf(value) == ir.Value(call) || load != nil && holders[storagePlaceOf(load.Operand(0))]
	}
	for in := range call.Block().Function().Instructions() {
		if in.Op() == ir.ICmp && slices.ContainsFunc(in.Operands(), isResult) {
			return true
		}
	}
	return false
}

func (d *Describer) blameFailure(failure failures.Failure, f *Fault) {
	stack := d.recordedStack(failure.Stack)
	function := stack.innermost().Function
	var reason string
	f.Hint = adviseTest(function)
	switch {
	case failure.Sizes != nil:
		var hint string
		reason, hint = explainRefusal(failure.Sizes)
		f.Hint = cmp.Or(hint, f.Hint+"; if the size is right, raise --max-heap")
	case failure.Code == 0:
		reason = fmt.Sprintf("the environment has no variable %q", failure.Name)
	default:
		reason = fmt.Sprintf("it could not open %q (%s)", failure.Name, failure.Code.Message())
		if failure.Code == errno.ENOENT && strings.HasSuffix(failure.Name, "\n") {
			f.Hint = "the name ends in a newline, which fgets keeps; take that off, and " + f.Hint
		}
	}
	f.Notes = append(f.Notes, Note{Message: function + " returned null here, since " + reason, Stack: stack})
}

func adviseTest(function string) string {
	return fmt.Sprintf("test the result of %s, and do not go on to use it if it is null", function)
}

// explainRefusal says why an allocation has failed. There is a hint if the size itself looks wrong.
func explainRefusal(sizes []uint64) (reason, hint string) {
	var factors []string
	for _, size := range sizes {
		if hint := hintForNegative(size); hint != "" {
			return "it was given a negative size", hint
		}
		if size == 0 {
			return "it was given the size 0, and so freed the block", "to keep the block, give a size above 0"
		}
		factors = append(factors, fmt.Sprint(size))
	}
	if len(sizes) == 1 {
		return "the heap has no room for " + spell.Count(sizes[0], "byte"), ""
	}
	return "the heap has no room for " + strings.Join(factors, " times ") + " bytes", ""
}

func (d *Describer) blameOrigin(at *ir.Instruction, f *Fault) {
	switch name := calledName(at); {
	case at.Op() == ir.Load:
		f.Hint = "argv has a null pointer after the last argument; test argc first, " +
			"and give the program its arguments after the files, as in irrun prog.c 10"
	case at.Op() == ir.Store && d.sourceNameOf(at.Operand(1)) != "":
		message := fmt.Sprintf("`%s` was set to null here", d.sourceNameOf(at.Operand(1)))
		f.Notes = append(f.Notes, Note{Message: message, Stack: d.FramesOf(at)})
		f.Hint = cmp.Or(d.hintForLostAssignment(at.Operand(1)), hintForNullBuffer(f))
	case whenNull[name] != "":
		function := strings.TrimPrefix(name, "__")
		message := fmt.Sprintf("%s returned null here, as it does when %s", function, whenNull[name])
		f.Notes = append(f.Notes, Note{Message: message, Stack: d.FramesOf(at)})
		f.Hint = adviseTest(function)
	}
}

func hintForNullBuffer(f *Fault) string {
	function := f.Stack.innermost().Function
	if !slices.Contains(stringWriters, function) || !strings.HasPrefix(f.Message, "write") {
		return ""
	}
	return function + " does not allocate; give it an array, or a block from malloc, to write into"
}

// hintForLostAssignment looks for a call that was meant to set a local pointer, and has set only its own copy.
func (d *Describer) hintForLostAssignment(address ir.Value) string {
	local := instructionOf(address, ir.Alloca)
	if local == nil {
		return ""
	}
	for call := range local.Block().Function().Instructions() {
		callee := calleeOf(call)
		if callee == nil {
			continue
		}
		for i, arg := range call.Args()[:min(len(call.Args()), len(callee.Params()))] {
			load := instructionOf(arg, ir.Load)
			if load != nil && load.Operand(0) == ir.Value(local) && allocatesInto(callee.Params()[i]) {
				return fmt.Sprintf("`%s` gets a copy of `%s`, so what it assigns to that is lost; "+
					"have it return the new pointer, or pass the pointer's address",
					symbol.Readable(callee.Name(), false), d.sourceNameOf(local))
			}
		}
	}
	return ""
}

// allocatesInto reports whether a function assigns a new block to a parameter.
func allocatesInto(param *ir.Param) bool {
	if len(param.Uses()) != 1 {
		return false
	}
	spill := instructionOf(param.Uses()[0].User, ir.Store)
	if spill == nil || !isPrivateLocal(spill.Operand(1)) {
		return false
	}
	return slices.ContainsFunc(spill.Operand(1).(*ir.Instruction).Uses(), func(use ir.Use) bool {
		store := instructionOf(use.User, ir.Store)
		if store == nil {
			return false
		}
		stored := baseOf(store.Operand(0))
		if load := instructionOf(stored, ir.Load); load != nil && isPrivateLocal(load.Operand(0)) {
			if stores, _ := storesReaching(load); len(stores) == 1 {
				stored = baseOf(stores[0].Operand(0))
			}
		}
		name := calledName(instructionOf(stored, ir.Call, ir.Invoke))
		return hasAnyPrefix(name, "malloc", "calloc", "realloc", "strdup", "_Znw", "_Zna")
	})
}

// hintForRefusal serves a null pointer of unknown origin in a run where an allocation has failed.
func (d *Describer) hintForRefusal() string {
	const failed = "an allocation has failed and returned null; "
	for _, failure := range failures.Of(d.machine.Process) {
		if index := slices.IndexFunc(failure.Sizes, isNegative); index >= 0 {
			return failed + hintForNegative(failure.Sizes[index])
		}
	}
	return failed + "check its result, or raise --max-heap"
}
