package ir

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/irrun/irrun/internal/support/irlex"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// noteFloat checks the spelling of a floating-point constant. Before LLVM 23 a decimal one was
// read as a double, which then had to fit its type exactly.
func (p *parser) noteFloat(pos Pos, text string, value ConstFloat) {
	if p.strict == nil {
		return
	}
	digits, isHex := strings.CutPrefix(text, "0x")
	switch {
	case strings.HasPrefix(text, "f0x"), strings.Contains(text, "inf"), strings.Contains(text, "nan"),
		strings.ContainsAny(text, "pP"):
		p.noteIntroduced(nextRelease, pos, "the number "+shorten(text))
	case isHex && floatTypeByLetter[digits[0]] != nil:
	case !isHex && !strings.Contains(text, "."):
		p.reject(pos, mistake("the floating-point number %v needs a decimal point", shorten(text)))
	default:
		p.rejectBetween(firstRelease, currentRelease, pos, checkFitsExactly(text, value))
	}
}

func checkFitsExactly(text string, value ConstFloat) *Error {
	t := value.typ
	double, _ := parseFloat(text, Double)
	if t == Double {
		return nil
	}
	widened := softfloat.Float{Format: floatFormat(t), Low: value.low}.Convert(softfloat.Double)
	const payloadBits = 1<<51 - 1
	isNaN := math.IsNaN(math.Float64frombits(double.low))
	isSameNaN := isNaN && widened.Low&payloadBits == double.low&payloadBits
	if t.Bits() < 64 && (widened.Low == double.low || isSameNaN) {
		return nil
	}
	if t.Bits() > 64 {
		return mistake("a constant of type %v must be written in hexadecimal; write %v", t, value)
	}
	return mistake("%v is not exactly a %v, and LLVM does not round it; write %v", shorten(text), t, value)
}

func (p *parser) noteExpression(pos Pos, head *compositeHead) {
	if p.strict == nil {
		return
	}
	if last := lastReleaseOfExpression(head.op); last != 0 {
		p.noteRetired(last, pos, head.op.String()+" as a constant expression")
	}
	mayHaveFlags := head.op == GetElementPtr || head.op.IsBinary() && head.flags&(fastMath|Disjoint) == 0
	if head.flags != 0 && !mayHaveFlags {
		p.reject(pos, mistake("%v takes no flags as a constant expression", head.op))
	}
	if head.inRange != "" {
		if bounds, ok := integerList(head.inRange); !ok || len(bounds) != 2 || bounds[0] >= bounds[1] {
			p.reject(pos, mistake("inrange needs a start and a greater end, as in inrange(-16, 8)"))
		}
	}
}

// noteFlag checks the flag at the current token against the earlier ones.
func (p *parser) noteFlag(op Opcode, flag, earlier Flags) {
	switch {
	case p.strict == nil || earlier == 0:
	case flag&earlier&^fastMath != 0 && op != GetElementPtr:
		p.reject(p.pos(), mistake("%v is written twice", p.Token.Text))
	case flag == weakExchange || flag == inAlloca:
		p.reject(p.pos(), mistake("%v must come first after %v", p.Token.Text, op))
	}
}

func checkSignedPointer(operands []Constant) *Error {
	isNotPointer := func(operand Constant) bool { return operand.Type().kind != PointerKind }
	hasKey := isIntConstant(operands[1], I32)
	hasWrongDiscriminator := len(operands) > 2 && !isIntConstant(operands[2], I64)
	hasWrongAddress := len(operands) > 3 && slices.ContainsFunc(operands[3:], isNotPointer)
	if !hasKey || hasWrongDiscriminator || hasWrongAddress {
		return mistake("ptrauth takes a pointer and an i32 key, and then perhaps an i64 and a pointer")
	}
	return nil
}

// integerList reads numbers with commas between them.
func integerList(text string) ([]int64, bool) {
	var numbers []int64
	for field := range strings.SplitSeq(text, ",") {
		number, err := strconv.ParseInt(strings.TrimSpace(field), 10, 64)
		if err != nil {
			return nil, false
		}
		numbers = append(numbers, number)
	}
	return numbers, true
}

// noteEllipsis checks that a call ends in "..." exactly if it passes on its caller's variadic arguments.
func (p *parser) noteEllipsis(call *Instruction, written bool) {
	if p.strict == nil {
		return
	}
	forwards := call.Has(MustTail) && p.body.function.valueType.variadic
	switch {
	case written && !forwards:
		p.reject(call.pos, mistake("only a musttail call in a variadic function may end in '...'"))
	case forwards && !written:
		e := mistake("a musttail call in a variadic function must end its arguments with '...'")
		p.rejectSince(3.6, call.pos, e)
	}
}

// noteClauseType checks a landingpad's clause, which has been read.
func (p *parser) noteClauseType(word *irlex.Token, clause Constant) {
	switch isArray := clause.Type().kind == ArrayKind; {
	case word.Text == "catch" && isArray:
		p.reject(p.posOf(word), mistake("catch needs a pointer, but has %v; an array is for a filter", clause.Type()))
	case word.Text == "filter" && !isArray:
		p.reject(p.posOf(word), mistake("filter needs an array of pointers, but has %v", clause.Type()))
	}
}

// noteTrailingClause checks the order of what ends a memory instruction, before an align or addrspace is read.
func (p *parser) noteTrailingClause(in *Instruction) {
	switch {
	case p.strict == nil:
	case in.location != nil || len(p.attachments) > 0:
		p.reject(p.pos(), mistake("%v must come before the metadata", p.Token.Text))
	case in.op == Alloca && in.typ != Ptr:
		p.reject(p.pos(), mistake("addrspace must come last in an alloca"))
	case in.op == Alloca && in.align != 0 && p.Token.Text != "addrspace":
		p.reject(p.pos(), mistake("an alloca has its count, align and addrspace once each, in that order"))
	}
}

// recordArguments says what each kind of debug record takes: a value, or a node.
var recordArguments = map[string][]string{
	"declare":       {"value", "DILocalVariable", "DIExpression", "DILocation"},
	"declare_value": {"value", "DILocalVariable", "DIExpression", "DILocation"},
	"value":         {"value", "DILocalVariable", "DIExpression", "DILocation"},
	"assign":        {"value", "DILocalVariable", "DIExpression", "DIAssignID", "value", "DIExpression", "DILocation"},
	"label":         {"DILabel", "DILocation"},
}

// noteRecord checks the form of a debug record that is written as one.
func (p *parser) noteRecord(pos Pos, kind string, args []Metadata) {
	if p.strict == nil {
		return
	}
	p.noteIntroduced(19, pos, "a debug record")
	wanted, known := recordArguments[kind]
	if !known {
		p.reject(pos, needOneOf("a debug record", "#dbg_"+kind,
			"#dbg_declare", "#dbg_value", "#dbg_assign", "#dbg_label"))
		return
	}
	fits := func(arg Metadata, want string) bool {
		_, isNode := arg.(*Node)
		return isNode || want == "value" && arg != nil
	}
	if !slices.EqualFunc(args, wanted, fits) {
		p.reject(pos, mistake("#dbg_%v takes (%v)", kind, strings.Join(wanted, ", ")))
	}
	if p.at(irlex.Label) || p.at('}') {
		p.reject(pos, mistake("a debug record must be followed by an instruction"))
	}
}
