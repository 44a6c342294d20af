package compile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/ir"
)

// idleInstructions do nothing that a program can see, since threads run one at a time.
var idleInstructions = []string{"nop", "pause", "yield", "rep; nop", "mfence", "lfence", "sfence", "isb", "dmb ish"}

// assembly runs inline assembly that has no effect. Programs use it to hide a value from
// the optimiser, so an output takes the value of the input tied to it. Other outputs are zero.
func (c *codegen) assembly(in *ir.Instruction, asm *ir.InlineAsm) reg {
	for line := range strings.Lines(asm.Template) {
		if !isIdle(strings.TrimSpace(line)) {
			link.Refuse("irrun cannot run inline assembly: %q", asm.Template)
		}
	}
	c.defineOutputsInMemory(in, asm.Constraints)
	tied := tiedInputs(asm.Constraints, in.Args())
	switch t := in.Type(); t.Kind() {
	case ir.VoidKind:
		return bytecode.Zero
	case ir.StructKind:
		outputs := make([]reg, t.Len())
		for i := range outputs {
			outputs[i] = c.assemblyOutput(t.Member(uint64(i)), tied[i])
		}
		return c.structOf(in, outputs...)
	default:
		return c.assemblyOutput(t, tied[0])
	}
}

// defineOutputsInMemory makes the numbers that the assembly claims to write count as written.
func (c *codegen) defineOutputsInMemory(in *ir.Instruction, constraints string) {
	next := 0 // such outputs are the first arguments
	for constraint := range strings.SplitSeq(constraints, ",") {
		if !strings.HasPrefix(constraint, "=") || !strings.Contains(constraint, "*") || next == len(in.Args()) {
			continue
		}
		output := in.Args()[next]
		element, _ := in.Attributes().Param(next).Find("elementtype")
		if t := element.Type; t != nil && isNumberOrPointer(t) && output.Type().Kind() == ir.PointerKind {
			c.store(c.value(output), c.freeze(c.load(c.value(output), t), t), t)
		}
		next++
	}
}

// isIdle reports whether a line of assembly is blank, a comment or an instruction without effect.
func isIdle(line string) bool {
	isLineComment := strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//")
	isBlockComment := strings.HasPrefix(line, "/*") && strings.HasSuffix(line, "*/")
	return line == "" || isLineComment || isBlockComment || slices.Contains(idleInstructions, line)
}

// assemblyOutput returns the value of an output, given the input that is tied to it, or nil.
func (c *codegen) assemblyOutput(t *ir.Type, input ir.Value) reg {
	switch {
	case input != nil && input.Type() == t:
		return c.value(input)
	case input != nil && isIntOrPointer(input.Type()) && isIntOrPointer(t):
		return c.resize(c.value(input), c.Bits(input.Type()), c.Bits(t))
	}
	return c.zero(t)
}

func isIntOrPointer(t *ir.Type) bool { return t.Kind() == ir.IntKind || t.Kind() == ir.PointerKind }

// tiedInputs returns the argument that shares a register with each of the call's results. An input's constraint
// ties it by giving the position of the output's: in "=r,=r,1", the only argument is tied to the second result.
func tiedInputs(constraints string, args []ir.Value) map[int]ir.Value {
	tied := map[int]ir.Value{}
	resultAt := map[int]int{} // from the position of a constraint to the index of its result
	for position, constraint := range strings.Split(constraints, ",") {
		isResult := strings.HasPrefix(constraint, "=") && !strings.Contains(constraint, "*") // "=*m" takes a pointer
		isClobberOrLabel := strings.HasPrefix(constraint, "~") || strings.HasPrefix(constraint, "!")
		if isResult {
			resultAt[position] = len(resultAt)
		}
		if isResult || isClobberOrLabel || len(args) == 0 {
			continue
		}
		firstAlternative, _, _ := strings.Cut(constraint, "|")
		if output, err := strconv.Atoi(firstAlternative); err == nil {
			if result, ok := resultAt[output]; ok {
				tied[result] = args[0]
			}
		}
		args = args[1:]
	}
	return tied
}
