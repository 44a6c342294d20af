package escape

import (
	"slices"
	"strings"

	"github.com/irrun/irrun/ir"
)

// What a function of the library does with the pointers that it is given. None of them frees one, or calls the program.
type behaviour uint8

const (
	keepsNothing behaviour = iota + 1
	returnsFirst           // its result points into its first argument
	keepsFirst             // it may store a pointer into its first argument
)

var leafFunctions = tabulate(map[behaviour]string{
	keepsNothing: `strlen strnlen strcmp strncmp strcasecmp strncasecmp strcoll strspn strcspn memcmp bcmp bzero
		atoi atol atoll atof puts fputs putchar putc fputc getchar getc fgetc fflush fread fwrite read write perror
		printf fprintf sprintf snprintf __printf_chk __fprintf_chk __sprintf_chk __snprintf_chk
		abs labs llabs rand srand time clock toupper tolower isalpha isdigit isalnum isspace isupper islower
		__ctype_b_loc __ctype_toupper_loc __ctype_tolower_loc __errno_location
		sqrt sqrtf cbrt pow powf exp expf log logf log2 log10 sin sinf cos cosf tan atan atan2 hypot
		fabs floor ceil round fmod frexp ldexp modf
		llvm.memcpy llvm.memmove llvm.memset llvm.lifetime llvm.prefetch llvm.objectsize`,
	returnsFirst: `memcpy memmove memset mempcpy memchr strcpy strncpy stpcpy strcat strncat strchr strrchr strstr strpbrk fgets
		__memcpy_chk __memmove_chk __memset_chk __strcpy_chk __strncpy_chk __strcat_chk`,
	keepsFirst: `strtol strtoul strtoll strtoull strtod strtof strtok __isoc23_strtol __isoc23_strtoul __isoc23_strtoll __isoc23_strtoull`,
})

// These keep no pointer either, but may allocate.
var allocatingReaders = strings.Fields(`strdup strndup fopen scanf fscanf sscanf
	__isoc99_scanf __isoc99_fscanf __isoc99_sscanf __isoc23_scanf __isoc23_fscanf __isoc23_sscanf`)

func tabulate(lists map[behaviour]string) map[string]behaviour {
	table := map[string]behaviour{}
	for kind, names := range lists {
		for name := range strings.FieldsSeq(names) {
			table[name] = kind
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

func behaviourOf(call *ir.Instruction) behaviour {
	name := declaredName(call)
	if rest, isIntrinsic := strings.CutPrefix(name, "llvm."); isIntrinsic {
		family, _, _ := strings.Cut(rest, ".")
		name = "llvm." + family
	}
	return leafFunctions[name]
}

// isLeaf reports whether a call is known not to allocate, free, or run any of the program.
func isLeaf(call *ir.Instruction) bool {
	rest, isIntrinsic := strings.CutPrefix(declaredName(call), "llvm.")
	family, _, _ := strings.Cut(rest, ".")
	return behaviourOf(call) != 0 || isIntrinsic && !slices.Contains([]string{"coro", "experimental", "objc", "eh"}, family)
}

// declaredOutline says what a callee whose body cannot be used does with an argument.
func declaredOutline(call *ir.Instruction, argument int) outline {
	if kind := behaviourOf(call); kind != 0 || slices.Contains(allocatingReaders, declaredName(call)) {
		return outline{returned: kind == returnsFirst && argument == 0, captured: kind == keepsFirst && argument == 0}
	}
	attributes := argumentAttributes(call, argument)
	done := outline{captured: !attributes.Has("nocapture"), returned: attributes.Has("returned")}
	if captures, ok := attributes.Find("captures"); ok {
		elsewhere, inResult, _ := strings.Cut(captures.Value, "ret:")
		done.captured = done.captured && strings.Contains(elsewhere, "provenance")
		done.returned = done.returned || strings.Contains(inResult, "provenance")
	}
	// To free a block is to write to it.
	isSpared := attributes.Has("nofree") || attributes.Has("readonly") || attributes.Has("readnone")
	done.freed = !isSpared && !functionAttributes(call).Has("nofree") && !onlyReads(call) && !isLeaf(call)
	if done.returned && call.Type().Kind() != ir.PointerKind {
		done.captured, done.returned = true, false
	}
	return done
}

func onlyReads(call *ir.Instruction) bool {
	attributes := functionAttributes(call)
	memory, isLimited := attributes.Find("memory")
	return attributes.Has("readonly") || attributes.Has("readnone") || isLimited && !strings.Contains(memory.Value, "write")
}

// functionAttributes returns those of a call together with those of its callee.
func functionAttributes(call *ir.Instruction) ir.Attributes {
	return slices.Concat(call.Attributes().Function, calleeAttributes(call).Function)
}

func argumentAttributes(call *ir.Instruction, argument int) ir.Attributes {
	return slices.Concat(call.Attributes().Param(argument), calleeAttributes(call).Param(argument))
}

func calleeAttributes(call *ir.Instruction) *ir.CallAttributes {
	if f, ok := call.Callee().(*ir.Function); ok {
		return f.Attributes()
	}
	return &ir.CallAttributes{}
}

func returnsTwice(call *ir.Instruction) bool {
	name := declaredName(call)
	return strings.HasSuffix(name, "setjmp") || name == "getcontext" || name == "vfork" || functionAttributes(call).Has("returns_twice")
}
