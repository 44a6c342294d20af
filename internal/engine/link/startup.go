package link

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/ir"
)

// Constructors returns the functions that run before main, in order.
func (im *Image) Constructors() []guest.Pointer {
	early := im.hooks(hookSources{arrays: []string{".preinit_array"}})
	return append(early, im.hooks(hookSources{
		list:   "llvm.global_ctors",
		arrays: []string{".init_array", "__DATA,__mod_init_func", ".CRT$XCU"},
		legacy: ".ctors",
	})...)
}

// Destructors returns the functions that run at exit, the last to run first.
func (im *Image) Destructors() []guest.Pointer {
	return im.hooks(hookSources{
		list:   "llvm.global_dtors",
		arrays: []string{".fini_array", "__DATA,__mod_term_func"},
		legacy: ".dtors",
	})
}

// hookSources names what a code generator and a linker would gather into one array of functions.
type hookSources struct {
	list   string   // LLVM's variable of { priority, function } entries
	arrays []string // sections that hold pointers to functions
	legacy string   // a section that runs the other way round, and whose priorities count down
}

// A hook is a constructor or a destructor.
type hook struct {
	priority uint64
	function guest.Pointer
}

// defaultPriority is that of a hook that states none, and is also the highest number.
const defaultPriority = 65535

// hooks returns the functions from some sources, by rising priority number. Null entries are left out.
func (im *Image) hooks(from hookSources) []guest.Pointer {
	var found, legacy []hook
	for variable := range im.definedVariables {
		if from.list != "" && variable.Name() == from.list {
			found = append(found, im.listedHooks(variable.Initializer())...)
		}
		for _, section := range from.arrays {
			if priority, isIn := priorityIn(variable, section); isIn {
				found = append(found, im.sectionHooks(variable, cmp.Or(priority, defaultPriority))...)
			}
		}
		if priority, isIn := priorityIn(variable, from.legacy); isIn {
			legacy = append(legacy, im.sectionHooks(variable, defaultPriority-priority)...)
		}
	}
	slices.Reverse(legacy)
	found = append(found, legacy...)
	slices.SortStableFunc(found, func(a, b hook) int { return cmp.Compare(a.priority, b.priority) })

	var functions []guest.Pointer
	for _, each := range found {
		if !each.function.IsNull() {
			functions = append(functions, each.function)
		}
	}
	return functions
}

// priorityIn reports whether a variable lies in a section. The priority is the number that follows the
// section's name, such as 101 for ".init_array.00101", or else zero.
func priorityIn(variable *ir.Variable, section string) (priority uint64, isIn bool) {
	suffix, hasPrefix := strings.CutPrefix(variable.Section(), section)
	if section == "" || !hasPrefix {
		return 0, false
	}
	if suffix == "" || suffix[0] == ',' { // Darwin's attributes follow a comma
		return 0, true
	}
	digits, hasDot := strings.CutPrefix(suffix, ".")
	priority, _ = strconv.ParseUint(digits, 10, 16) // any other suffix sets no priority
	return priority, hasDot
}

func (im *Image) listedHooks(list ir.Constant) (found []hook) {
	for _, entry := range membersOf(list) {
		if fields := membersOf(entry); len(fields) >= 2 {
			priority, function := im.Evaluate(fields[0])[0], im.PointerOf(fields[1])
			found = append(found, hook{priority: priority, function: function})
		}
	}
	return found
}

func membersOf(constant ir.Constant) []ir.Constant {
	if composite, ok := constant.(*ir.Composite); ok && composite.Op() == ir.Aggregate {
		return composite.Operands()
	}
	return nil
}

func (im *Image) sectionHooks(pointers *ir.Variable, priority uint64) (found []hook) {
	for _, function := range im.PointersIn(pointers.Initializer()) {
		found = append(found, hook{priority: priority, function: function})
	}
	return found
}
