package escape

import (
	"slices"
	"strings"

	"github.com/irrun/irrun/ir"
)

// What a function of the library does with an argument. A pointer that is given as
// anything else, such as a number or one argument too many, counts as captured.
const (
	borrowed     = 'b' // read or written, and then forgotten
	inResult     = 'r' // the result may point into it
	printfFormat = 'f' // borrowed; the format says what becomes of the arguments that follow
	allBorrowed  = '*' // borrowed, as are all that follow
)

// A libraryFunction is one that is known by its name. It frees nothing, and it
// calls the program only if the program has set a hook: see [Program.HasLibraryHooks].
type libraryFunction struct {
	arguments string // a letter for each, with '-' for one that is a number or is kept
	allocates bool
}

var library = tabulate(map[libraryFunction]string{
	{}: `putchar getchar abs labs llabs rand srand clock toupper tolower isalpha isdigit isalnum isspace isupper islower
		__ctype_b_loc __ctype_toupper_loc __ctype_tolower_loc __errno_location
		sqrt sqrtf cbrt pow powf exp expf log logf log2 log10 sin sinf cos cosf tan atan atan2 hypot
		fabs floor ceil round fmod`,
	{arguments: "b"}: `strlen strnlen bzero atoi atol atoll atof puts getc fgetc fflush perror time
		llvm.memset llvm.prefetch llvm.objectsize`,
	{arguments: "bb"}: `strcmp strncmp strcasecmp strncasecmp strcoll strspn strcspn memcmp bcmp fputs
		llvm.memcpy llvm.memmove llvm.lifetime`,
	{arguments: "b--b"}: `fread fwrite`,
	{arguments: "-b"}: `putc fputc read write frexp modf ldexp strtok strtol strtoul strtoll strtoull strtod strtof
		__isoc23_strtol __isoc23_strtoul __isoc23_strtoll __isoc23_strtoull`,

	{arguments: "r"}:   `memset memchr strchr strrchr __memset_chk`,
	{arguments: "r-b"}: `fgets`,
	{arguments: "rb"}: `memcpy memmove mempcpy strcpy strncpy stpcpy strcat strncat strstr strpbrk
		__memcpy_chk __memmove_chk __strcpy_chk __strncpy_chk __strcat_chk`,

	{arguments: "f"}:     `printf`,
	{arguments: "-f"}:    `__printf_chk`,
	{arguments: "bf"}:    `fprintf sprintf`,
	{arguments: "b-f"}:   `snprintf __fprintf_chk`,
	{arguments: "b--f"}:  `__sprintf_chk`,
	{arguments: "b---f"}: `__snprintf_chk`,

	// These behave differently for a heap block and a local, so they count as capturing despite their attributes.
	{arguments: "-"}: `malloc_usable_size malloc_size GC_size GC_base GC_is_heap_ptr`,

	{arguments: "*", allocates: true}: `strdup strndup fopen scanf fscanf sscanf
		__isoc99_scanf __isoc99_fscanf __isoc99_sscanf __isoc23_scanf __isoc23_fscanf __isoc23_sscanf`,
})

// tabulate turns lists of names, each under its row, into a map from name to row.
func tabulate[T comparable](lists map[T]string) map[string]T {
	table := map[string]T{}
	for row, names := range lists {
		for name := range strings.FieldsSeq(names) {
			table[name] = row
		}
	}
	return table
}

// declaredName returns the name of the callee if the module only declares it, and otherwise "".
func declaredName(call *ir.Instruction) string {
	if f, ok := call.Callee().(*ir.Function); ok && f.IsDeclaration() {
		return f.Name()
	}
	return ""
}

// IntrinsicFamily returns the word after "llvm." in the name of the intrinsic that an instruction calls, or "".
func IntrinsicFamily(in *ir.Instruction) string {
	if !in.IsCall() {
		return ""
	}
	rest, isIntrinsic := strings.CutPrefix(declaredName(in), "llvm.")
	if !isIntrinsic {
		return ""
	}
	family, _, _ := strings.Cut(rest, ".")
	return family
}

// isSimpleIntrinsic reports whether a call is to an intrinsic that does not allocate, free, or run any of the program.
func isSimpleIntrinsic(call *ir.Instruction) bool {
	return !slices.Contains([]string{"", "coro", "experimental", "objc", "eh"}, IntrinsicFamily(call))
}

func libraryFunctionOf(call *ir.Instruction) (libraryFunction, bool) {
	name := declaredName(call)
	if family := IntrinsicFamily(call); family != "" {
		name = "llvm." + family
	}
	known, ok := library[name]
	return known, ok
}

func (f libraryFunction) fatesOf(call *ir.Instruction, argument int) (has fateSet) {
	last := len(f.arguments) - 1
	switch {
	case argument <= last:
		letter := f.arguments[argument]
		has[returned] = letter == inResult
		has[captured] = !slices.Contains([]byte{borrowed, inResult, printfFormat, allBorrowed}, letter)
	case last >= 0 && f.arguments[last] == printfFormat:
		has[captured] = mayPrintAddress(call.Args()[last], argument-last-1)
	default:
		has[captured] = last < 0 || f.arguments[last] != allBorrowed
	}
	return has
}

// declaredFates says what a callee whose body cannot be used does with an argument.
func declaredFates(call *ir.Instruction, argument int) (has fateSet) {
	if known, ok := libraryFunctionOf(call); ok {
		has = known.fatesOf(call, argument)
	} else {
		has = attributedFates(call, argument)
	}
	if has[returned] && call.Type().Kind() != ir.PointerKind {
		// It comes back in some other type, such as an integer, and cannot be followed there.
		has[returned] = false
		has[captured] = has[captured] || call.Type() != ir.Void
	}
	return has
}

// attributedFates assumes the worst that the attributes allow.
func attributedFates(call *ir.Instruction, argument int) (has fateSet) {
	attributes := argumentAttributes(call, argument)
	has[captured] = !attributes.Has("nocapture")
	has[returned] = attributes.Has("returned")
	if captures, ok := attributes.Find("captures"); ok {
		elsewhere, byResult, _ := strings.Cut(captures.Value, "ret:")
		has[captured] = has[captured] && strings.Contains(elsewhere, "provenance")
		has[returned] = has[returned] || strings.Contains(byResult, "provenance")
	}
	if isSimpleIntrinsic(call) {
		return has
	}
	// Freeing a block counts as writing to it, so readonly rules that out too.
	isNotFreed := attributes.Has("nofree") || attributes.Has("readonly") || attributes.Has("readnone")
	has[freed] = !isNotFreed && !functionAttributes(call).Has("nofree") && !onlyReads(call)
	has[compared] = true
	return has
}

func onlyReads(call *ir.Instruction) bool {
	attributes := functionAttributes(call)
	if memory, isLimited := attributes.Find("memory"); isLimited && !strings.Contains(memory.Value, "write") {
		return true
	}
	return attributes.Has("readonly") || attributes.Has("readnone")
}

// functionAttributes returns those of a call together with those of its callee.
func functionAttributes(call *ir.Instruction) ir.Attributes {
	return joined(call.Attributes().Function, calleeAttributes(call).Function)
}

func argumentAttributes(call *ir.Instruction, argument int) ir.Attributes {
	return joined(call.Attributes().Param(argument), calleeAttributes(call).Param(argument))
}

func joined(first, second ir.Attributes) ir.Attributes {
	if len(first) == 0 {
		return second
	}
	return append(slices.Clip(first), second...)
}

var noAttributes ir.CallAttributes

func calleeAttributes(call *ir.Instruction) *ir.CallAttributes {
	if f, ok := call.Callee().(*ir.Function); ok {
		return f.Attributes()
	}
	return &noAttributes
}

func returnsTwice(call *ir.Instruction) bool {
	name := declaredName(call)
	if strings.HasSuffix(name, "setjmp") || slices.Contains([]string{"getcontext", "swapcontext", "vfork"}, name) {
		return true
	}
	return functionAttributes(call).Has("returns_twice")
}
