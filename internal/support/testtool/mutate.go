package testtool

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// families are words of IR that can often stand in for each other.
var families = func() (all [][]string) {
	for _, words := range []string{
		"0 1 2 3 7 8 31 32 63 64 65 255 4096 65536 -1 -8 " +
			"2147483647 -2147483648 4294967295 4294967296 9223372036854775807 undef poison",
		"add sub mul udiv sdiv urem srem and or xor shl lshr ashr",
		"fadd fsub fmul fdiv frem",
		"zext sext trunc bitcast fptosi fptoui sitofp uitofp fpext fptrunc ptrtoint inttoptr addrspacecast",
		"eq ne ult sle sgt uge oeq uno true false",
		"null undef poison zeroinitializer",
		"private internal weak common appending extern_weak available_externally external linkonce_odr",
		"global constant alias ifunc",
		"define declare",
		"tail musttail notail",
		"noundef inreg signext returned swifterror byval(i8) byval({}) byval(i8388608) sret(i64) inalloca(i8)",
	} {
		all = append(all, strings.Fields(words))
	}
	return append(all, types)
}()

var types = []string{
	"i1", "i7", "i8", "i16", "i24", "i32", "i33", "i64", "i65", "i128", "i200", "i4097",
	"half", "bfloat", "float", "double", "x86_fp80", "fp128", "ppc_fp128", "ptr", "ptr addrspace(1)",
	"{}", "[0 x i8]", "{ i1, i65 }", "<{ i8, ptr }>", "[3 x i24]", "[3000000000 x i16]",
	"<1 x i1>", "<3 x i7>", "<2 x ptr>", "<4 x float>", "<2 x i128>", "<70 x i1>", "<vscale x 2 x i32>",
	"void", "token", "label", "metadata",
}

var word = regexp.MustCompile(`[-%@!#\w.]+`)

// Mutate makes up to a dozen random edits to IR, and keeps each that leaves it acceptable.
// A fuzzer's own edits, which are of bytes, seldom get past the verifier. The seed 0 makes none.
func Mutate(text string, seed uint64, isAcceptable func(string) bool) string {
	random := rand.New(rand.NewPCG(seed, 0))
	for range seed % 13 {
		if edited := edit(text, random); isAcceptable(edited) {
			text = edited
		}
	}
	return text
}

func edit(text string, random *rand.Rand) string {
	lines := strings.SplitAfter(text, "\n")
	at, other := random.IntN(len(lines)), random.IntN(len(lines))
	switch random.IntN(10) {
	case 0:
		lines[at] = ""
	case 1:
		lines[at] += lines[other]
	case 2:
		lines[at], lines[other] = lines[other], lines[at]
	case 3, 4, 5:
		return replaceWord(text, lines[at], text, random)
	default:
		lines[at] = replaceWord(lines[at], lines[at], text, random)
	}
	return strings.Join(lines, "")
}

// replaceWord replaces one of a line's words throughout a scope.
func replaceWord(scope, line, text string, random *rand.Rand) string {
	words := word.FindAllString(line, -1)
	if len(words) == 0 {
		return scope
	}
	old := words[random.IntN(len(words))]
	likes := likesOf(old, text)
	replacement := likes[random.IntN(len(likes))]
	return word.ReplaceAllStringFunc(scope, func(each string) string {
		if each == old {
			return replacement
		}
		return each
	})
}

// likesOf returns a word's family, or else the text's words that start alike, such as its other globals.
func likesOf(old, text string) []string {
	if strings.Trim(old, "-0123456789") == "" {
		return families[0]
	}
	for _, family := range families {
		if slices.Contains(family, old) {
			return family
		}
	}
	likes := slices.DeleteFunc(word.FindAllString(text, -1), func(each string) bool { return each[0] != old[0] })
	return append(likes, "poison", "zeroinitializer")
}
