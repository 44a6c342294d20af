package ir

import (
	"strconv"
	"strings"

	"github.com/irrun/irrun/internal/support/irlex"
	"github.com/irrun/irrun/internal/support/spell"
)

// A constraintKind is the job of one constraint of inline assembly. They are listed in this order.
type constraintKind uint8

const (
	outputConstraint constraintKind = iota
	inputConstraint
	labelConstraint
	clobberConstraint
)

type constraint struct {
	kind     constraintKind
	indirect bool  // it is passed as a pointer
	ties     []int // the outputs that it must share a register or memory with
}

func (c constraint) isArgument() bool {
	return c.kind == inputConstraint || c.kind == outputConstraint && c.indirect
}

// parseConstraint reads a prefix, modifiers, and at least one code.
func parseConstraint(text string) (constraint, bool) {
	c := constraint{kind: inputConstraint}
	switch {
	case strings.HasPrefix(text, "~{"):
		c.kind, text = clobberConstraint, text[1:]
	case strings.HasPrefix(text, "~"):
		return c, false
	case strings.HasPrefix(text, "="):
		c.kind, text = outputConstraint, text[1:]
	case strings.HasPrefix(text, "!"):
		c.kind, text = labelConstraint, text[1:]
	}
	text, c.indirect = strings.CutPrefix(text, "*")
	codes := strings.TrimLeft(text, "&%")
	isEarlyClobber := strings.Contains(text[:len(text)-len(codes)], "&")
	if codes == "" || codes[0] == '#' || codes[0] == '*' || isEarlyClobber && c.kind != outputConstraint {
		return c, false
	}
	for codes != "" {
		digits := len(codes) - len(strings.TrimLeft(codes, "0123456789"))
		length := max(digits, 1)
		switch first := codes[0]; {
		case first == '{':
			length = strings.IndexByte(codes, '}') + 1
		case first == '^':
			length = len("^ab")
		case first == '@' && len(codes) > 1 && irlex.IsDigit(codes[1]):
			length = len("@3") + int(codes[1]-'0')
		case irlex.IsDigit(first):
			output, _ := strconv.Atoi(codes[:length])
			c.ties = append(c.ties, output)
		}
		if length == 0 || length > len(codes) {
			return c, false
		}
		codes = codes[length:]
	}
	return c, true
}

func parseConstraints(list string) ([]constraint, *Error) {
	if list == "" {
		return nil, nil
	}
	var all []constraint
	tied := map[int]bool{}
	latest := outputConstraint
	for text := range strings.SplitSeq(list, ",") {
		c, ok := parseConstraint(text)
		if !ok {
			return nil, mistake("'%v' is not a constraint of inline asm", shorten(text))
		}
		for _, output := range c.ties {
			isOutput := output < len(all) && all[output].kind == outputConstraint
			if c.kind != inputConstraint || !isOutput || tied[output] && !strings.Contains(text, "|") {
				return nil, mistake("the asm constraint '%v' must be an input that names an output of its own",
					shorten(text))
			}
			tied[output] = true
		}
		isInputAfterLabel := c.kind == inputConstraint && latest == labelConstraint
		if c.kind < latest && !isInputAfterLabel {
			return nil, mistake("the asm constraint '%v' is out of order: outputs come first, and clobbers last",
				shorten(text))
		}
		all = append(all, c)
		latest = c.kind
	}
	return all, nil
}

// fitsAsmOutputs reports whether a call's result type suits so many direct outputs. Several come as a struct.
func fitsAsmOutputs(result *Type, outputs uint64) bool {
	switch outputs {
	case 0:
		return result == Void
	case 1:
		return result.kind != StructKind
	}
	return result.kind == StructKind && result.Len() == outputs
}

func (c *checker) checkAssembly(call *Instruction, asm *InlineAsm) *Error {
	constraints, e := parseConstraints(asm.Constraints)
	if e != nil {
		return e
	}
	var arguments []constraint
	var results uint64
	labels := 0
	for _, each := range constraints {
		switch {
		case each.isArgument():
			arguments = append(arguments, each)
		case each.kind == outputConstraint:
			results++
		case each.kind == labelConstraint:
			labels++
		}
	}
	targets := 0
	if call.op == CallBr {
		targets = len(call.block.Successors()) - 1
	}
	switch t := call.typ; {
	case call.elemType.variadic:
		return mistake("inline asm cannot be variadic")
	case !fitsAsmOutputs(t, results):
		return mistake("the constraints of this asm have %v, which does not fit the result %v",
			spell.Count(results, "output"), t)
	case len(arguments) != len(call.Args()):
		return mistake("the constraints of this asm take %v, but the %v passes %v",
			spell.Count(len(arguments), "argument"), call.op, len(call.Args()))
	case labels != targets && c.release >= opaquePointers:
		return mistake("this asm has %v, but its %v has %v",
			spell.Count(labels, "label constraint"), call.op, spell.Count(targets, "indirect target"))
	}
	for i, argument := range arguments {
		switch hasType := call.Attributes().Param(i).Has("elementtype"); {
		case argument.indirect && !hasType:
			return c.since(14, mistake("argument %v has an indirect asm constraint, so it needs elementtype", i+1))
		case hasType && !argument.indirect:
			return mistake("argument %v has elementtype, which is only for an indirect asm constraint, such as *m", i+1)
		}
	}
	return nil
}
