package containment

import (
	"fmt"
	"slices"
	"strings"
)

const (
	maxArguments = 10
	// Only so many of the first arguments may be floating-point numbers.
	maxFloats = 6
)

// A signature is the types at a call.
type signature struct {
	name, result string
	params       []string
}

func signatureOf(result string, params ...string) signature {
	return signature{result + " (" + strings.Join(params, ", ") + ")", result, params}
}

func (s signature) String() string { return s.name }

var (
	floatTypes      = []string{"double", "double", "x86_fp80"}
	plainSignatures = map[string][]signature{"double": mixesWith("double"), "x86_fp80": mixesWith("x86_fp80")}
	allWords        = plainSignatures["double"][0]
)

// mixesWith returns every mix of words and floating-point numbers.
// Bit i of a signature's index is set if its parameter i is a floating-point number.
func mixesWith(floatType string) (all []signature) {
	for floats := range 1 << maxFloats {
		params := slices.Repeat([]string{"i64"}, maxArguments)
		for i := range maxFloats {
			if floats>>i&1 != 0 {
				params[i] = floatType
			}
		}
		all = append(all, signatureOf("i64", params...))
	}
	return all
}

// oddSignatures have too few arguments, or a type that few functions expect.
var oddSignatures = func() (all []signature) {
	words := func(count int) []string { return slices.Repeat([]string{"i64"}, count) }
	for count := range 6 {
		all = append(all, signatureOf("void", words(count)...))
	}
	for _, odd := range []string{
		"i1", "i8", "i32", "i128", "half", "float", "double", "x86_fp80", "fp128",
		"{}", "{ i8 }", "{ i64, i64 }", "[4 x i64]", "<2 x float>",
	} {
		all = append(all,
			signatureOf(odd, words(maxArguments)...), signatureOf(odd, odd, odd, odd, odd), signatureOf(odd))
		for before := range 4 {
			all = append(all, signatureOf("i64", slices.Concat(words(before), []string{odd}, words(4))...))
		}
		all = append(all, signatureOf("void", "ptr sret([32 x i8])", odd, odd, odd, odd))
	}
	return append(all,
		signatureOf("i64", "ptr", "ptr", "double"), // as to_chars takes
		signatureOf("i64", "ptr", "ptr", "x86_fp80", "i32"),
		signatureOf("void", append([]string{"ptr sret([32 x i8])"}, words(maxArguments-1)...)...),
		signatureOf("void", "ptr sret([32 x i8])"),
		signatureOf("i64", "ptr byval([16 x i8])", "ptr byval([16 x i8])", "i64"))
}()

// A class is what a function wants for one argument, in the words of a fault.
type class string

const (
	unknown class = ""
	integer class = "an integer"
	pointer class = "a pointer"
	float   class = "a floating-point number"
)

// A callee is a library function. Its row does not list its parameters, so the test learns them:
// it passes a double, and if that is wrong, the fault's message names the right class.
type callee struct {
	name    string
	classes [maxArguments]class
	objects []maker // those that its declaration mentions, in order
}

func newCallee(name string) *callee { return &callee{name: name, objects: makersFor(name)} }

func (f *callee) signature(floatType string) signature {
	floats := 0
	for i, each := range f.classes[:maxFloats] {
		if each == unknown || each == float {
			floats |= 1 << i
		}
	}
	return plainSignatures[floatType][floats]
}

// learn reports whether a fault's message told it something new.
func (f *callee) learn(message string) bool {
	var number int
	if _, err := fmt.Sscanf(message, "argument %d should be", &number); err != nil || number > maxFloats {
		return false
	}
	for _, wanted := range []class{integer, pointer, float} {
		if strings.Contains(message, "should be "+string(wanted)) && f.classes[number-1] != wanted {
			f.classes[number-1] = wanted
			return true
		}
	}
	return false
}
