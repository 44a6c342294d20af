package ir

import (
	"math"
	"math/big"
	"slices"
	"strings"
)

// member returns one member of a tuple, or nil.
func (n *Node) member(index int) Metadata {
	if fields := n.Fields(); index < len(fields) {
		return fields[index].Value
	}
	return nil
}

func (n *Node) length() int { return len(n.Fields()) }

func asNode(metadata Metadata) *Node {
	node, _ := metadata.(*Node)
	return node
}

func asInteger(metadata Metadata) (ConstInt, bool) {
	wrapped, _ := metadata.(MetadataValue)
	integer, ok := wrapped.Value.(ConstInt)
	return integer, ok
}

func isInteger(metadata Metadata) bool {
	_, ok := asInteger(metadata)
	return ok
}

func isString(metadata Metadata) bool {
	_, ok := metadata.(MetadataString)
	return ok
}

// allFrom reports whether each member of a tuple, from an index on, passes a test.
func (n *Node) allFrom(start int, test func(Metadata) bool) bool {
	fields := n.Fields()
	return !slices.ContainsFunc(fields[min(start, len(fields)):], func(field Field) bool { return !test(field.Value) })
}

// An attachmentRule says which instructions may have a kind of metadata, and what it must hold.
type attachmentRule struct {
	on      []Opcode                                         // nil allows any
	gives   typeClass                                        // the zero value allows any result
	content func(in *Instruction, node *Node) (needs string) // what the node lacks, or ""
	first   release                                          // the first that has the rule
}

var attachmentRules = map[string]attachmentRule{
	"range": {on: []Opcode{Load, Call, Invoke}, content: func(in *Instruction, node *Node) string {
		return checkRanges(node, in.typ.Scalar(), false)
	}},
	"nonnull": {on: []Opcode{Load}, gives: onePointer, content: checkEmpty},
	"align":   {on: []Opcode{Load}, gives: onePointer, content: checkAlignmentNode},

	"dereferenceable":         {on: []Opcode{Load, IntToPtr}, gives: onePointer, content: checkByteCountNode},
	"dereferenceable_or_null": {on: []Opcode{Load, IntToPtr}, gives: onePointer, content: checkByteCountNode},
	"nofree":                  {on: []Opcode{IntToPtr}, gives: onePointer, content: checkEmpty},
	"invariant.group":         {on: []Opcode{Load, Store}, first: 14},
	"fpmath":                  {gives: floatLanes, content: checkAccuracy},
	"prof":                    {content: checkProfile, first: 10},
	"tbaa":                    {on: accessesMemory, content: checkAccessTag, first: 4},
	"alias.scope":             {content: checkScopes, first: 14},
	"noalias":                 {content: checkScopes, first: 14},
	"llvm.access.group":       {content: checkAccessGroups, first: 15},
	"annotation":              {content: checkAnnotations},
	"callsite":                {on: []Opcode{Call, Invoke, CallBr}},
	"memprof":                 {on: []Opcode{Call, Invoke, CallBr}},
	"noalias.addrspace": {
		on:      []Opcode{Load, Store, AtomicRMW, CmpXchg, Call},
		content: func(_ *Instruction, node *Node) string { return checkRanges(node, I32, false) },
	},
}

var accessesMemory = []Opcode{Load, Store, Call, VAArg, AtomicRMW, CmpXchg}

// An attachmentUse holds everything that a rule's verdict depends on. It is the key of a cache, since many
// instructions may share one long node.
type attachmentUse struct {
	Attachment
	op       Opcode
	typ      *Type
	operands int
}

func (c *checker) checkAttachments(in *Instruction) *Error {
	for _, attachment := range in.Attachments() {
		name, rule := attachment.Name, attachmentRules[attachment.Name]
		use := attachmentUse{Attachment: attachment, op: in.op, typ: in.typ, operands: len(in.operands)}
		switch {
		case c.release < rule.first || c.soundAttachments[use]:
		case rule.on != nil && !slices.Contains(rule.on, in.op):
			return mistake("!%v is for %v, not for %v", name, alternatives(rule.on), in.op)
		case rule.gives.contains != nil && !rule.gives.contains(in.typ):
			return mistake("!%v needs %v, but this %v gives %v", name, rule.gives.name, in.op, in.typ)
		case rule.content != nil:
			if needs := rule.content(in, attachment.Node); needs != "" {
				return attachment.lacks(needs)
			}
			c.soundAttachments[use] = true
		}
	}
	return nil
}

// alternatives spells a list as "a, b or c".
func alternatives(ops []Opcode) string {
	names := make([]string, len(ops))
	for i, op := range ops {
		names[i] = op.String()
	}
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

func (a Attachment) lacks(needs string) *Error {
	return mistake("!%v needs %v", a.Name, needs).withNote(a.Node.pos(), "the node is here")
}

// unless returns needs, or "" if the condition holds.
func unless(holds bool, needs string) string {
	if holds {
		return ""
	}
	return needs
}

func checkEmpty(_ *Instruction, node *Node) string {
	return unless(node.length() == 0, "an empty node, !{}")
}

func checkByteCountNode(_ *Instruction, node *Node) string {
	count, _ := asInteger(node.member(0))
	return unless(node.length() == 1 && count.typ == I64, "one i64")
}

func checkAlignmentNode(in *Instruction, node *Node) string {
	align, _ := asInteger(node.member(0))
	return unless(checkByteCountNode(in, node) == "" && isPowerOfTwo(align.low) && align.low <= maxAlignment,
		"one i64 that is a power of two, up to 2^32")
}

func checkAccuracy(_ *Instruction, node *Node) string {
	wrapped, _ := node.member(0).(MetadataValue)
	accuracy, _ := wrapped.Value.(ConstFloat)
	ulps := math.Float32frombits(uint32(accuracy.low))
	isPositive := 0 < ulps && ulps <= math.MaxFloat32
	return unless(node.length() == 1 && accuracy.typ == Float && isPositive, "one float above 0")
}

// checkRanges checks pairs of bounds, each of which may wrap around.
func checkRanges(node *Node, t *Type, allowsFullSet bool) string {
	if node.length() == 0 || node.length()%2 != 0 {
		return "pairs of bounds, at least one"
	}
	var bounds []*big.Int
	for _, field := range node.Fields() {
		bound, ok := asInteger(field.Value)
		if !ok || bound.typ != t {
			return phrase("integer bounds of the value's type, %v", t)
		}
		bounds = append(bounds, bound.signed())
	}
	for i := 0; i < len(bounds); i += 2 {
		isFullSet := allowsFullSet && bounds[i].IsInt64() && bounds[i].Int64() == -1
		if bounds[i].Cmp(bounds[i+1]) == 0 && !isFullSet {
			return "ranges that are not empty: the bounds of each must differ"
		}
	}
	if len(bounds) == 2 {
		return ""
	}
	// Only the last range can wrap around, and then it must end before the first begins.
	if last := len(bounds) - 1; bounds[last].Cmp(bounds[last-1]) < 0 {
		bounds = append(bounds[last:], bounds[:last]...)
	}
	for i := 1; i < len(bounds); i++ {
		if bounds[i].Cmp(bounds[i-1]) <= 0 {
			return "ranges in rising order that neither overlap nor touch"
		}
	}
	return ""
}

func checkProfile(in *Instruction, node *Node) string {
	switch node.member(0) {
	case MetadataString("VP"), MetadataString("unknown"):
		return unless(node.length() > 1, "more than a name")
	case MetadataString("branch_weights"):
	default:
		return `a name, !"branch_weights" or !"VP", and then numbers`
	}
	first := 1
	if node.member(1) == MetadataString("expected") {
		first++
	}
	weights, wanted := node.length()-first, 0
	switch in.op {
	case Br, Switch, IndirectBr, CallBr:
		wanted = len(in.block.Successors())
	case Select:
		wanted = 2
	case Call:
		wanted = 1
	case Invoke:
		wanted = min(max(weights, 1), 2)
	default:
		return "a branch, a switch, a select or a call for its branch_weights"
	}
	if weights != wanted {
		return phrase("%v branch_weights on this %v, but has %v", wanted, in.op, weights)
	}
	return unless(node.allFrom(first, isInteger), "integers as its branch_weights")
}

func checkScopes(_ *Instruction, list *Node) string { return checkScopeList(list) }

func checkScopeList(list *Node) string {
	// A scope or a domain begins with its identity, and may end with a description.
	isNamed := func(node *Node, length int) bool {
		hasIdentity := isString(node.member(0)) || node != nil && asNode(node.member(0)) == node
		return hasIdentity && (node.length() == length || node.length() == length+1 && isString(node.member(length)))
	}
	isScope := func(metadata Metadata) bool {
		scope := asNode(metadata)
		return isNamed(scope, 2) && isNamed(asNode(scope.member(1)), 1)
	}
	return unless(list.allFrom(0, isScope), "a list of scopes, each with a name or itself first, and then its domain")
}

func checkAccessGroups(_ *Instruction, node *Node) string {
	isGroup := func(metadata Metadata) bool {
		group := asNode(metadata)
		return group != nil && group.isDistinct() && group.length() == 0
	}
	return unless(node.allFrom(0, isGroup), "'distinct !{}', or a list of such nodes")
}

func checkAnnotations(_ *Instruction, node *Node) string {
	isAnnotation := func(metadata Metadata) bool {
		return isString(metadata) || asNode(metadata) != nil && asNode(metadata).allFrom(0, isString)
	}
	return unless(node.length() > 0 && node.allFrom(0, isAnnotation), "strings or tuples of them, at least one")
}

func (c *checker) checkGlobalAttachments(global Global) *Error {
	f, isFunction := global.(*Function)
	seen := map[string]bool{}
	for _, attachment := range global.common().attachments {
		var needs string
		switch name, node := attachment.Name, attachment.Node; {
		case isFunction && seen[name] && (name == "prof" || name == "kcfi_type"):
			return mistake("%v may have only one !%v", global, name)
		case name == "associated":
			needs = unless(pointsElsewhere(node, global) || c.release < 16, "one pointer to another global")
		case name == "absolute_symbol":
			needs = checkRanges(node, IntType(int(c.module.layout.BitsOf(global.Type()))), true)
		case name == "prof" && isFunction:
			needs = checkEntryCount(f, node)
		case name == "kcfi_type" && isFunction:
			id, _ := asInteger(node.member(0))
			needs = unless(node.length() == 1 && id.typ == I32, "one i32")
		}
		if needs != "" {
			return attachment.lacks(needs)
		}
		seen[attachment.Name] = true
	}
	return nil
}

// pointsElsewhere reports whether a node holds just one pointer, which is not the global itself.
func pointsElsewhere(node *Node, global Global) bool {
	target, _ := node.member(0).(MetadataValue)
	isPointer := target.Value != nil && target.Value.Type().kind == PointerKind
	return node.length() == 1 && isPointer && target.Value != Value(global)
}

func checkEntryCount(f *Function, node *Node) string {
	switch node.member(0) {
	case MetadataString("function_entry_count"), MetadataString("synthetic_function_entry_count"):
		return unless(isInteger(node.member(1)) && !f.IsDeclaration(), "a count, and a function with a body")
	case MetadataString("unknown"):
		return ""
	}
	return `!"function_entry_count" and a count, on a function`
}
