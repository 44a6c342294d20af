package diagnose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/ir"
)

// The number of arguments that each function has up to its format, and including that.
var (
	scanners = map[string]int{"scanf": 1, "fscanf": 2, "sscanf": 2, "wscanf": 1, "fwscanf": 2, "swscanf": 2}
	printers = map[string]int{"printf": 1, "fprintf": 2, "sprintf": 2, "dprintf": 2, "snprintf": 3}
)

// formattedCall returns the program's innermost instruction if that calls one of some functions, or else nil.
// The arguments from the index first on are those that the format describes.
func (d *Describer) formattedCall(functions map[string]int) (call *ir.Instruction, name string, first int) {
	callers := d.callers()
	if callers == nil {
		return nil, "", 0
	}
	name = withoutEdition(calledName(callers[0]))
	if first = functions[name]; first == 0 || first > len(callers[0].Args()) {
		return nil, "", 0
	}
	return callers[0], name, first
}

// withoutEdition undoes the renaming by which glibc's headers choose a version of scanf or strtol.
func withoutEdition(name string) string {
	return strings.TrimPrefix(strings.TrimPrefix(name, "__isoc99_"), "__isoc23_")
}

// hintForScanf returns a hint if the program stands at a call of scanf or its like that is given a number where it
// needs an address, or else "". It goes by the IR alone, so the number may be anything, or unwritten.
func (d *Describer) hintForScanf() string {
	call, name, first := d.formattedCall(scanners)
	if call == nil {
		return ""
	}
	index := slices.IndexFunc(call.Args()[first:], isNumber)
	if index < 0 {
		return ""
	}
	if variable := d.variableIn(call.Args()[first+index]); variable != "" {
		return fmt.Sprintf("%s needs the address of `%s`, and is given its value; write &%[2]s", name, variable)
	}
	return fmt.Sprintf("%s needs an address to store at, and argument %d is a value; is an & missing before it?",
		name, first+index+1)
}

func isNumber(value ir.Value) bool {
	return value.Type().Kind() != ir.PointerKind && instructionOf(value, ir.PtrToInt) == nil
}

// variableIn returns the name of the variable that an argument is the value of, or "".
func (d *Describer) variableIn(arg ir.Value) string {
	if widened := instructionOf(arg, ir.SExt, ir.ZExt, ir.FPExt); widened != nil {
		arg = widened.Operand(0)
	}
	if load := instructionOf(arg, ir.Load); load != nil {
		return d.sourceNameOf(load.Operand(0))
	}
	return ""
}

// sourceNameOf returns what the source calls the variable at an address, or "".
func (d *Describer) sourceNameOf(address ir.Value) string {
	if alloca := instructionOf(address, ir.Alloca); alloca != nil {
		return d.localsOf(alloca.Block().Function())[alloca].Name
	}
	if global, ok := address.(*ir.Variable); ok {
		if source, isKnown := debuginfo.Global(global); isKnown && source.Type.Underlying().Kind() == debuginfo.Base {
			return source.Name
		}
	}
	return ""
}

// hintForFormat explains a pointer that leads to no object, if it is a number that a format has taken for one.
func (d *Describer) hintForFormat(v *memory.Violation) string {
	if v.Action == memory.Writing {
		return d.hintForScanf()
	}
	call, _, first := d.formattedCall(printers)
	if call == nil || v.Action != memory.Reading {
		return ""
	}
	for i := first; i < len(call.Args()); i++ {
		bits, isKnown := d.machine.LibraryArgument(i)
		if isKnown && isNumber(call.Args()[i]) && uint32(bits) == uint32(v.Pointer.Address) {
			return fmt.Sprintf("%%s takes a string, and argument %d is a number; "+
				"print an int with %%d, and a single char with %%c", i+1)
		}
	}
	return ""
}

// conversions has the conversion with which scanf reads each type.
var conversions = map[string]string{
	"char": "%c", "short": "%hd", "int": "%d", "long": "%ld", "long long": "%lld", "float": "%f", "double": "%lf",
	"unsigned char": "%hhu", "unsigned short": "%hu", "unsigned int": "%u", "unsigned long": "%lu",
}

// hintForScanOverrun explains a conversion that stores more than its variable holds.
func (d *Describer) hintForScanOverrun(v *memory.Violation) string {
	call, _, _ := d.formattedCall(scanners)
	if call == nil || v.Action != memory.Writing || offsetIn(v) != 0 {
		return ""
	}
	variable := d.VariableOf(*v.Object)
	t := variable.SourceType.Underlying()
	switch {
	case t.Kind() == debuginfo.Base && conversions[t.Name()] != "":
		return fmt.Sprintf("the format does not suit `%s`, whose type is %s; that is read with %s",
			variable.Name, t.Name(), conversions[t.Name()])
	case t.Kind() == debuginfo.Array && len(t.Dimensions()) == 1 && t.Elem().Size() == 1 && v.Object.Size > 1:
		return fmt.Sprintf("the input is too long for `%s`; "+
			"a width, as in %%%ds, limits it and leaves room for the NUL", variable.Name, v.Object.Size-1)
	}
	return ""
}
