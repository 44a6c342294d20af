package compile

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/ir"
)

// asmOperands are those of one call of inline assembly. An idiom names one by its register, or as "$2".
type asmOperands struct {
	*codegen
	call *ir.Instruction
	asm  *ir.InlineAsm
	all  []*asmOperand // in the order of their constraints
}

type asmOperand struct {
	register string   // if the constraint names one
	input    ir.Value // the argument; for a result, the one that shares its register, if any
	result   *ir.Type // nil unless it is part of the call's result
	output   *reg     // what the idiom has given that
	pointee  *ir.Type // if it lies in memory, and its type is known

	isInMemory, isOutput bool
}

func (c *codegen) operandsOf(call *ir.Instruction, asm *ir.InlineAsm) *asmOperands {
	operands := &asmOperands{codegen: c, call: call, asm: asm}
	results, arguments := resultTypes(call.Type()), 0
	for constraint := range strings.SplitSeq(asm.Constraints, ",") {
		if constraint == "" || constraint[0] == '~' || constraint[0] == '!' { // a clobber or a label
			continue
		}
		code, _, _ := strings.Cut(strings.TrimLeft(constraint, "=*&%"), "|")
		operand := &asmOperand{
			register: registerOf(code), isOutput: constraint[0] == '=', isInMemory: strings.Contains(constraint, "*"),
		}
		switch isResult := operand.isOutput && !operand.isInMemory; {
		case isResult && len(results) > 0:
			operand.result, results = results[0], results[1:]
		case !isResult && arguments < len(call.Args()):
			element, _ := call.Attributes().Param(arguments).Find("elementtype")
			operand.input, operand.pointee = call.Args()[arguments], element.Type
			operands.tie(operand, code)
			arguments++
		default:
			refuseAssembly(asm)
		}
		operands.all = append(operands.all, operand)
	}
	if len(results) > 0 {
		refuseAssembly(asm)
	}
	return operands
}

func resultTypes(t *ir.Type) (types []*ir.Type) {
	switch t.Kind() {
	case ir.VoidKind:
		return nil
	case ir.StructKind:
		for i := range t.Len() {
			types = append(types, t.Member(i))
		}
		return types
	}
	return []*ir.Type{t}
}

// tie gives an input to the result that shares its register: by name, or by position, as in "=r,=r,1".
func (o *asmOperands) tie(input *asmOperand, code string) {
	for position, earlier := range o.all {
		isSameRegister := input.register != "" && input.register == earlier.register
		if earlier.result != nil && (isSameRegister || code == strconv.Itoa(position)) {
			earlier.input = input.input
		}
	}
}

var (
	x86Register      = regexp.MustCompile(`^[er]?([abcd])[xl]$|^[er]?([sd]i|bp)$|^(r\d+)[dwb]?$`)
	registerByLetter = map[string]string{"a": "a", "b": "b", "c": "c", "d": "d", "S": "si", "D": "di", "A": "d:a"}
)

// registerOf gives one name to all the widths of a register: "a" for rax and al, and "x0" for w0.
func registerOf(code string) string {
	name, isNamed := strings.CutPrefix(strings.TrimSuffix(code, "}"), "{")
	switch {
	case !isNamed:
		return registerByLetter[code]
	case strings.HasPrefix(name, "w"):
		return "x" + name[1:]
	}
	return x86Register.ReplaceAllString(strings.ToLower(name), "$1$2$3")
}

// named returns the operands that go by a name. There may be an input and an output, or none.
func (o *asmOperands) named(name string) (found []*asmOperand) {
	for position, operand := range o.all {
		if operand.register == name || name == "$"+strconv.Itoa(position) {
			found = append(found, operand)
		}
	}
	return found
}

// argument returns what the call passes under a name, or nil.
func (o *asmOperands) argument(name string) ir.Value {
	for _, operand := range o.named(name) {
		if operand.input != nil {
			if t := operand.input.Type(); !isIntOrPointer(t) || o.Bits(t) > 64 {
				refuseAssembly(o.asm)
			}
			return operand.input
		}
	}
	return nil
}

// required is argument for one that the idiom cannot do without.
func (o *asmOperands) required(name string) ir.Value {
	found := o.argument(name)
	if found == nil {
		refuseAssembly(o.asm)
	}
	return found
}

// word returns an input as one word, which is zero if the call passes none.
func (o *asmOperands) word(name string) reg {
	if found := o.argument(name); found != nil {
		return o.lowWord(found)
	}
	return o.constant(0)
}

// give sets an output from one word, if the call has it.
func (o *asmOperands) give(name string, word reg) {
	for _, operand := range o.named(name) {
		t := operand.result
		if operand.isInMemory {
			t = operand.pointee
		}
		switch {
		case !operand.isOutput:
		case t == nil || !isIntOrPointer(t) || operand.isInMemory && operand.input.Type().Kind() != ir.PointerKind:
			refuseAssembly(o.asm)
		case operand.isInMemory:
			o.store(o.value(operand.input), o.resize(word, 64, o.Bits(t)), t)
		default:
			operand.output = new(o.resize(word, 64, o.Bits(t)))
		}
	}
}

// defineOutputsInMemory makes the numbers that the assembly claims to write count as written.
func (o *asmOperands) defineOutputsInMemory() {
	for _, operand := range o.all {
		t := operand.pointee
		if operand.isOutput && t != nil && isNumberOrPointer(t) && operand.input.Type().Kind() == ir.PointerKind {
			address := o.value(operand.input)
			o.store(address, o.freeze(o.load(address, t), t), t)
		}
	}
}

func (o *asmOperands) results() reg {
	var results []reg
	for _, operand := range o.all {
		if operand.result != nil {
			results = append(results, o.resultOf(operand))
		}
	}
	switch o.call.Type().Kind() {
	case ir.VoidKind:
		return bytecode.Zero
	case ir.StructKind:
		return o.structOf(o.call, results...)
	}
	return results[0]
}

// resultOf leaves a register as it was if the idiom has not set it. Programs hide values from the optimiser that way.
func (o *asmOperands) resultOf(operand *asmOperand) reg {
	switch input, t := operand.input, operand.result; {
	case operand.output != nil:
		return *operand.output
	case input != nil && input.Type() == t:
		return o.value(input)
	case input != nil && isIntOrPointer(input.Type()) && isIntOrPointer(t):
		return o.resize(o.value(input), o.Bits(input.Type()), o.Bits(t))
	default:
		return o.zero(t)
	}
}

func isIntOrPointer(t *ir.Type) bool { return t.Kind() == ir.IntKind || t.Kind() == ir.PointerKind }
