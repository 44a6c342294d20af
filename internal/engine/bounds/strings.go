package bounds

import (
	"fmt"
	"strings"

	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
)

// A stringFunction says what a library function does with its arguments. They are numbered from 1, and 0 is none.
type stringFunction struct {
	isWide bool
	writes int // it leaves a string there
	fills  int // it writes as many characters there as its third argument says
	reads  int // it reads a string there to its end
	prints int // the format of printf
	scans  int // the format of scanf
	// Unless the call has succeeded, the strings may not have been touched.
	succeeds Success
}

// A Success says how the result of a call shows that it has used a string.
type Success uint8

// The kinds of success.
const (
	Always    Success = iota
	IfNotNull         // the result is a pointer
	IfAtLeast         // the result is an int, which is at least [StringUse.Least]
	IfHasRoom         // likewise, and the second argument is not 0
)

// stringFunctions leaves out those that may stop before the end of a string, such as strcmp and strchr.
var stringFunctions = map[string]stringFunction{
	"strlen":  {reads: 1},
	"strdup":  {reads: 1},
	"strrchr": {reads: 1},
	"puts":    {reads: 1, succeeds: IfAtLeast},
	"fputs":   {reads: 1, succeeds: IfAtLeast},
	"strcpy":  {writes: 1, reads: 2},
	"stpcpy":  {writes: 1, reads: 2},
	"strcat":  {writes: 1, reads: 2},
	"strncat": {writes: 1},
	"strncpy": {fills: 1},
	"stpncpy": {fills: 1},
	"gets":    {writes: 1, succeeds: IfNotNull},
	"fgets":   {writes: 1, succeeds: IfNotNull},

	"printf":    {prints: 1, succeeds: IfAtLeast},
	"fprintf":   {prints: 2, succeeds: IfAtLeast},
	"sprintf":   {writes: 1, prints: 2, succeeds: IfAtLeast},
	"snprintf":  {writes: 1, prints: 3, succeeds: IfHasRoom},
	"vsprintf":  {writes: 1, succeeds: IfAtLeast},
	"vsnprintf": {writes: 1, succeeds: IfHasRoom},
	"scanf":     {scans: 1, succeeds: IfAtLeast},
	"fscanf":    {scans: 2, succeeds: IfAtLeast},
	"sscanf":    {scans: 2, succeeds: IfAtLeast},

	"wcslen":    {isWide: true, reads: 1},
	"wcsdup":    {isWide: true, reads: 1},
	"fputws":    {isWide: true, reads: 1, succeeds: IfAtLeast},
	"wcscpy":    {isWide: true, writes: 1, reads: 2},
	"wcpcpy":    {isWide: true, writes: 1, reads: 2},
	"wcscat":    {isWide: true, writes: 1, reads: 2},
	"wcsncat":   {isWide: true, writes: 1},
	"wcsncpy":   {isWide: true, fills: 1},
	"wcpncpy":   {isWide: true, fills: 1},
	"fgetws":    {isWide: true, writes: 1, succeeds: IfNotNull},
	"wprintf":   {isWide: true, prints: 1, succeeds: IfAtLeast},
	"fwprintf":  {isWide: true, prints: 2, succeeds: IfAtLeast},
	"swprintf":  {isWide: true, writes: 1, prints: 3, succeeds: IfHasRoom},
	"vswprintf": {isWide: true, writes: 1, succeeds: IfHasRoom},
	"wscanf":    {isWide: true, scans: 1, succeeds: IfAtLeast},
	"fwscanf":   {isWide: true, scans: 2, succeeds: IfAtLeast},
	"swscanf":   {isWide: true, scans: 2, succeeds: IfAtLeast},
}

// findStringFunction also knows the names that glibc's headers put in the place of the standard ones.
func findStringFunction(symbol string) (name string, function stringFunction, found bool) {
	name = strings.TrimPrefix(strings.TrimPrefix(symbol, "__isoc99_"), "__isoc23_")
	plain, isFortified := strings.CutSuffix(name, "_chk")
	if isFortified {
		name = strings.TrimPrefix(plain, "__")
	}
	function, found = stringFunctions[name]
	if isFortified && function.prints != 0 {
		function.prints++ // a level comes before the format
		if function.writes != 0 {
			function.prints++ // and so does the size of the object
		}
	}
	return name, function, found
}

// A StringUse is an argument that points into an array, which the library is not told the length of.
type StringUse struct {
	Array
	Pointer ir.Value
	Offset  ir.Value // from the start of the array, in characters
	// Count is the number of characters that the call writes. If it is nil, the call leaves or finds a string.
	Count    ir.Value
	IsWide   bool
	IsRead   bool
	Succeeds Success
	Least    int
	// Rows are the subscripts on the way to the array.
	Rows []Subscript

	callee string
}

// StringUses lists those of a call of the library. The target's wchar_t has so many bytes.
func (f Function) StringUses(call *ir.Instruction, wideSize int) (uses []StringUse) {
	name, function, found := findStringFunction(calleeName(call))
	if !found || !function.fits(call) {
		return nil
	}
	args := call.Args()
	add := func(argument int, use StringUse) {
		char := ir.I8
		if use.IsWide {
			char = ir.IntType(8 * wideSize)
		}
		if argument > 0 && argument <= len(args) && f.locateString(&use, args[argument-1], char) {
			use.callee, use.Succeeds = name, function.succeeds
			uses = append(uses, use)
		}
	}
	add(function.reads, StringUse{IsWide: function.isWide, IsRead: true})
	if format := function.prints; format != 0 {
		for _, each := range printedStrings(constantText(args[format-1])) {
			add(format+each.argument, StringUse{IsWide: each.isWide, IsRead: true})
		}
	}
	if format := function.scans; format != 0 {
		for _, each := range scannedStrings(constantText(args[format-1])) {
			add(format+each.argument, StringUse{IsWide: each.isWide, Least: each.assignment})
		}
	}
	add(function.writes, StringUse{IsWide: function.isWide})
	if function.fills != 0 {
		add(function.fills, StringUse{IsWide: function.isWide, Count: args[2]})
	}
	return uses
}

// fits reports whether a call has the arguments and the result that the checks look at.
func (s stringFunction) fits(call *ir.Instruction) bool {
	args := call.Args()
	hasCountAt := func(index int) bool { return index < len(args) && args[index].Type().Kind() == ir.IntKind }
	switch {
	case len(args) < max(s.prints, s.scans):
		return false
	case s.fills != 0:
		return hasCountAt(2)
	case s.succeeds == IfNotNull:
		return isPointer(call)
	case s.succeeds == IfHasRoom && !hasCountAt(1):
		return false
	}
	return s.succeeds == Always || call.Type() == ir.I32
}

// locateString finds the array of characters that an argument points into, if that is bounded.
func (f Function) locateString(use *StringUse, pointer ir.Value, char *ir.Type) bool {
	p := pathTo(pointer)
	if len(p.steps) == 0 {
		return false
	}
	p = joinArithmetic(p)
	last := p.steps[len(p.steps)-1]
	if last.to().Kind() == ir.ArrayKind { // the array has not decayed, or clang has folded that away
		last = step{from: last.to(), index: zero, pointer: pointer, isVague: last.isVague}
		p.steps = append(p.steps, last)
	}
	position := len(p.steps) - 1
	if last.isField() || last.to() != char || !f.isBounded(p.steps[:position], last.from) {
		return false
	}
	if mayMeanWhole(p.steps) {
		return false
	}
	use.Array, use.Pointer, use.Offset = f.arrayAt(p, position), pointer, last.index
	use.Rows = f.subscriptsOf(path{p.root, p.steps[:position]}, "use")
	return true
}

// mayMeanWhole reports whether a pointer to a character may stand for more than the innermost array around it.
func mayMeanWhole(steps []step) bool {
	last, outer := steps[len(steps)-1], steps[len(steps)-2]
	if last.isVague {
		return isZero(outer.index) || !isZero(last.index) // it may be a cast, with or without arithmetic
	}
	if outer.isField() {
		return false
	}
	// Only its name tells the row m[0] from &m[0][0], which stands for all of m.
	decay, isInstruction := last.result.(*ir.Instruction)
	isRow := isInstruction && strings.HasPrefix(decay.Name(), "arraydecay")
	return !isRow && isZero(outer.index)
}

// Explain words a use that reaches so many characters from the start of the array, with any NUL.
func (u StringUse) Explain(reach uint64, root memory.Pointer) ending.Fault {
	length := u.Type.Len()
	mistake := ending.Fault{Subject: root}
	if u.IsRead {
		mistake.Message = fmt.Sprintf("%s reads past the end of %v, which has no NUL among its %d characters",
			u.callee, u.Array, length)
		mistake.Hint = "a string needs room for a NUL at its end, and strncpy adds none to text that fills the array"
		return mistake
	}
	mistake.Message = fmt.Sprintf("%s needs room for %d characters in %v, which has %d",
		u.callee, reach, u.Array, length)
	switch {
	case u.Count != nil:
		mistake.Hint = u.callee + " writes as many characters as it is told to, and pads a shorter string with NULs"
	case reach == length+1:
		mistake.Hint = "there is no room for the NUL that ends a string, which its length does not count"
	case u.Least > 0:
		mistake.Hint = fmt.Sprintf("give the conversion a width that leaves room for the NUL, as in %%%ds", length-1)
	default:
		mistake.Hint = "the rest overwrites what follows the array; make it longer, or limit the text to its size"
	}
	return mistake
}
