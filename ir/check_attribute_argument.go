package ir

import (
	"math"
	"math/big"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// The functions here check the text in an attribute's parentheses.

func anyArgument(string) *Error { return nil }

func commaSeparated(text string) []string {
	parts := strings.Split(text, ",")
	for i, part := range parts {
		parts[i] = strings.TrimSpace(part)
	}
	return parts
}

func isPowerOfTwo(n uint64) bool { return bits.OnesCount64(n) == 1 }

// unsignedList reads unsigned 32-bit numbers with commas between them: at least one, and no more than most.
func unsignedList(text string, most int) ([]int64, bool) {
	numbers, ok := integerList(text)
	return numbers, ok && len(numbers) <= most && slices.Min(numbers) >= 0 && slices.Max(numbers) <= math.MaxUint32
}

func checkByteCount(text string) *Error {
	if count, err := strconv.ParseUint(strings.TrimSpace(text), 10, 64); err != nil || count == 0 {
		return mistake("it needs a number of bytes above 0")
	}
	return nil
}

func checkStackAlignment(text string) *Error {
	if numbers, ok := unsignedList(text, 1); !ok || !isPowerOfTwo(uint64(numbers[0])) {
		return mistake("the alignment must be a power of two")
	}
	return nil
}

func checkUnwindTable(text string) *Error {
	return needOneOf("a kind of unwind table", strings.TrimSpace(text), "sync", "async")
}

func checkAllocationSize(text string) *Error {
	indices, ok := unsignedList(text, 2)
	switch {
	case !ok:
		return mistake("it needs the indices of one or two parameters")
	case len(indices) == 2 && indices[0] == indices[1]:
		return mistake("its two indices must differ")
	}
	return nil
}

func checkAllocationKind(text string) *Error {
	list, err := strconv.Unquote(strings.TrimSpace(text))
	if err != nil {
		return mistake(`it needs a list in quotes, such as "alloc,zeroed"`)
	}
	has := map[string]bool{}
	for kind := range strings.SplitSeq(list, ",") {
		e := needOneOf("a kind of allocator", kind, "alloc", "realloc", "free", "uninitialized", "zeroed", "aligned")
		if e != nil {
			return e
		}
		has[kind] = true
	}
	isOneJob := has["alloc"] != has["realloc"] && !has["free"] || has["free"] && !has["alloc"] && !has["realloc"]
	switch {
	case !isOneJob:
		return mistake("it needs exactly one of alloc, realloc and free")
	case has["free"] && len(has) > 1:
		return mistake("free cannot be uninitialized, zeroed or aligned")
	case has["zeroed"] && has["uninitialized"]:
		return mistake("memory cannot be both zeroed and uninitialized")
	}
	return nil
}

func checkScaleRange(text string) *Error {
	bounds, ok := unsignedList(text, 2)
	switch {
	case !ok || !isPowerOfTwo(uint64(bounds[0])):
		return mistake("its minimum must be a power of two")
	case len(bounds) == 2 && bounds[1] != 0 && (bounds[1] < bounds[0] || !isPowerOfTwo(uint64(bounds[1]))):
		return mistake("its maximum must be 0, or a power of two that is not below the minimum")
	}
	return nil
}

func checkMemoryEffects(text string) *Error {
	seenLocation := false
	for _, effect := range commaSeparated(text) {
		location, access, hasLocation := strings.Cut(effect, ":")
		if hasLocation {
			seenLocation = true
			e := needOneOf("a kind of memory", strings.TrimSpace(location),
				"argmem", "inaccessiblemem", "errnomem", "target_mem0", "target_mem1")
			if e != nil {
				return e
			}
		} else {
			access = effect
		}
		e := needOneOf("a kind of access", strings.TrimSpace(access), "none", "read", "write", "readwrite")
		if e != nil {
			return e
		}
		if seenLocation && !hasLocation {
			return mistake("the default access must come first")
		}
	}
	return nil
}

// mayWriteArguments reports whether a function's attributes let it write through its pointer arguments.
func mayWriteArguments(list Attributes) bool {
	memory, stated := list.Find("memory")
	if !stated {
		return !list.Has("readnone") && !list.Has("readonly") && !list.Has("inaccessiblememonly")
	}
	writes := false
	for _, effect := range commaSeparated(memory.Value) {
		if !strings.Contains(effect, ":") || strings.HasPrefix(effect, "argmem") {
			writes = strings.HasSuffix(effect, "write")
		}
	}
	return writes
}

func checkCaptures(text string) *Error {
	ofOthers, ofResult, hasResult := strings.Cut(text, "ret:")
	lists := []string{text}
	if hasResult {
		lists = []string{ofResult}
		if strings.TrimSpace(ofOthers) != "" {
			lists = append(lists, strings.TrimSuffix(strings.TrimSpace(ofOthers), ","))
		}
	}
	for _, list := range lists {
		components := commaSeparated(list)
		for _, component := range components {
			e := needOneOf("a part of a pointer", component,
				"none", "address", "address_is_null", "provenance", "read_provenance")
			if e != nil {
				return e
			}
		}
		if len(components) > 1 && slices.Contains(components, "none") {
			return mistake("none must stand alone")
		}
	}
	return nil
}

// allFloatClasses is the mask of nofpclass and llvm.is.fpclass.
const allFloatClasses = 1<<10 - 1

func checkFloatClasses(text string) *Error {
	if mask, ok := unsignedList(text, 1); ok && 0 < mask[0] && mask[0] <= allFloatClasses {
		return nil
	}
	classes := strings.Fields(text)
	if len(classes) == 0 {
		return mistake("it needs a class, such as nan")
	}
	for _, class := range classes {
		e := needOneOf("a class of floating-point numbers", class, "all", "nan", "snan", "qnan", "inf", "ninf", "pinf",
			"norm", "nnorm", "pnorm", "sub", "nsub", "psub", "zero", "nzero", "pzero")
		if e != nil {
			return e
		}
	}
	return nil
}

// leadingTypeBits returns the width of the integer type that a text begins with, as 32 for "i32 0, 10", or else 0.
func leadingTypeBits(text string) int {
	words := strings.Fields(text)
	if len(words) == 0 || !isIntegerType(words[0]) {
		return 0
	}
	width, err := strconv.Atoi(words[0][1:])
	if err != nil || width > maxIntBits {
		return 0
	}
	return width
}

func checkRangeArgument(text string) *Error {
	malformed := mistake("it needs an integer type and two bounds, as in range(i32 0, 10)")
	width := leadingTypeBits(text)
	words := strings.Fields(strings.Replace(text, ",", " , ", 1))
	if width == 0 || len(words) != 4 || words[2] != "," || len(text) > maxLiteralLength {
		return malformed
	}
	var bounds []ConstInt
	for _, word := range []string{words[1], words[3]} {
		bound, ok := new(big.Int).SetString(word, 10)
		if !ok {
			return malformed
		}
		needed := bound.BitLen()
		if bound.Sign() < 0 {
			needed = new(big.Int).Not(bound).BitLen() + 1
		}
		if needed > width {
			return mistake("%v does not fit i%v", shorten(word), width)
		}
		bounds = append(bounds, NewBigInt(IntType(width), bound))
	}
	if bounds[0] == bounds[1] && bounds[0].Big().Sign() != 0 {
		return mistake("its bounds must differ, except in the empty range 0, 0")
	}
	return nil
}

var rangeList = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\(-?\d+,-?\d+\),)+$`) })

func checkInitializedRanges(text string) *Error {
	bounds, ok := integerList(strings.NewReplacer("(", "", ")", "").Replace(text))
	if !ok || !rangeList().MatchString(strings.Join(strings.Fields(text), "")+",") {
		return mistake("it needs ranges of bytes, as in initializes((0, 4), (8, 12))")
	}
	for i := 1; i < len(bounds); i++ {
		if bounds[i] <= bounds[i-1] {
			return mistake("its ranges must be in order, apart, and not empty")
		}
	}
	return nil
}
