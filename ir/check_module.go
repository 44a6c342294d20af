package ir

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

func (c *checker) checkNamedMetadata() {
	for _, name := range []string{"llvm.ident", "llvm.commandline"} {
		for _, node := range c.module.nodesNamed(name) {
			if node.length() != 1 || !isString(node.member(0)) {
				c.refuse(node.pos(), mistake("each entry of !%v must hold just one string", name))
			}
		}
	}
	c.checkModuleFlags()
}

func (c *checker) checkModuleFlags() {
	flags := c.module.nodesNamed("llvm.module.flags")
	byName := map[Metadata]*Node{}
	var requirements []*Node
	for _, flag := range flags {
		e := checkModuleFlag(flag)
		behavior, _ := asInteger(flag.member(0))
		switch first := byName[flag.member(1)]; {
		case e != nil:
			c.refuse(flag.pos(), e)
		case behavior.low == requireFlag:
			requirements = append(requirements, asNode(flag.member(2)))
		case first != nil:
			c.refuse(flag.pos(), mistake("the module flag %q is set twice", flag.member(1)).
				withNote(first.pos(), "it is first set here"))
		default:
			byName[flag.member(1)] = flag
		}
	}
	for _, required := range requirements {
		flag := byName[required.member(0)]
		isNodeValued := asNode(required.member(1)) != nil // equal nodes need not be the same one
		if flag == nil || flag.member(2) != required.member(1) && !isNodeValued {
			c.refuse(required.pos(), mistake("the module flag %q is required, but is missing or has another value",
				required.member(0)))
		}
	}
}

// The behaviors of module flags that limit their values.
const (
	requireFlag      = 3
	appendFlag       = 5
	appendUniqueFlag = 6
	maxFlag          = 7
	minFlag          = 8
)

var integerFlags = []MetadataString{"wchar_size", "SemanticInterposition", "PIC Level", "PIE Level"}

func checkModuleFlag(flag *Node) *Error {
	behavior, _ := asInteger(flag.member(0))
	name, isNamed := flag.member(1).(MetadataString)
	value := flag.member(2)
	number, _ := asInteger(value)
	switch {
	case flag.length() != 3 || behavior.typ == nil || !isNamed:
		return mistake(`a module flag needs a behavior, a name and a value, as in !{i32 1, !"wchar_size", i32 4}`)
	case behavior.low < 1 || behavior.low > minFlag:
		return mistake("the behavior of the module flag %q must be from 1 to %v, but is %v", name, minFlag, behavior)
	case behavior.low == requireFlag && (asNode(value).length() != 2 || !isString(asNode(value).member(0))):
		return mistake("the module flag %q is a requirement, so its value must be a pair of a name and a value", name)
	case (behavior.low == appendFlag || behavior.low == appendUniqueFlag) && asNode(value) == nil:
		return mistake("the module flag %q is appended to, so its value must be a node", name)
	case (behavior.low >= maxFlag || slices.Contains(integerFlags, name)) && !isInteger(value):
		return mistake("the value of the module flag %q must be an integer", name)
	case behavior.low == minFlag && number.Int64() < 0:
		return mistake("the module flag %q is a minimum, so its value cannot be negative", name)
	}
	return nil
}

// moduleFlag returns the value of a flag, or nil.
func (m *Module) moduleFlag(name MetadataString) Metadata {
	for _, flag := range m.nodesNamed("llvm.module.flags") {
		if flag.member(1) == name {
			return flag.member(2)
		}
	}
	return nil
}

// layoutPart matches the forms that the parts of a data layout have.
const layoutPart = `^([eE]|ve|m:[elomxwa]|[SAGP]\d+|F[in]\d+|ni(:[1-9]\d*)+|n[1-9]\d*(:[1-9]\d*)*|s.*|` +
	`[ifv]\d+(:\d+){1,2}|a0?(:\d+){1,2}|p[euzo]*\d*(\(\w+\))?(:\d+){2,4})$`

// checkLayout checks the parts of a data layout that [ParseLayout] skips because they affect no type's size.
func checkLayout(spec string) *Error {
	if spec == "" {
		return nil
	}
	form := regexp.MustCompile(layoutPart)
	for part := range strings.SplitSeq(spec, "-") {
		if !form.MatchString(part) {
			return mistake("bad data layout: %q is not a specification", part)
		}
		if needs := checkLayoutNumbers(part); needs != "" {
			return mistake("bad data layout: %q needs %v", part, needs)
		}
	}
	return nil
}

func checkLayoutNumbers(part string) (needs string) {
	var numbers []uint64
	for field := range strings.SplitSeq(part, ":") {
		number, _ := strconv.ParseUint(strings.TrimLeft(field, "SFinfv"), 10, 64)
		numbers = append(numbers, number)
	}
	var alignments []uint64 // the least, and then the preferred
	switch {
	case part[0] == 'S' && numbers[0] != 0, part[0] == 'F':
		alignments = numbers
	case part[0] == 'p' && len(numbers) == 5 && numbers[4] > numbers[1]:
		return "an index that is no wider than the pointer"
	case part[0] == 'p':
		alignments = numbers[2:min(4, len(numbers))]
	case strings.HasPrefix(part, "i8:") && numbers[1] != 8:
		return "an alignment of 8 bits"
	case strings.ContainsAny(part[:1], "ifv"):
		alignments = numbers[1:]
	}
	for _, align := range alignments {
		if align < 8 || !isPowerOfTwo(align) {
			return "alignments that are powers of two, of at least 8 bits"
		}
	}
	return unless(slices.IsSorted(alignments), "a preferred alignment that is not below the least")
}
