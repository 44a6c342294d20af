package compile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/ir"
)

// idleInstructions do nothing that one thread can see.
var idleInstructions = []string{"nop", "pause", "yield", "rep; nop", "mfence", "lfence", "sfence", "isb", "dmb ish"}

// assembly runs inline assembly that has no instructions. Programs use it to hide
// a value from the optimiser, so an output takes the value of the input tied to it.
func (c *compiler) assembly(in *ir.Instruction, asm *ir.InlineAsm) reg {
	for line := range strings.Lines(asm.Template) {
		line = strings.TrimSpace(line)
		isComment := strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//") || strings.HasPrefix(line, "/*") && strings.HasSuffix(line, "*/")
		if line != "" && !isComment && !slices.Contains(idleInstructions, line) {
			link.Refuse("irrun cannot run inline assembly: %q", asm.Template)
		}
	}
	t := in.Type()
	types := []*ir.Type{t}
	if t.Kind() == ir.StructKind {
		types = types[:0]
		for i := range t.Len() {
			types = append(types, t.Member(i))
		}
	}
	tied, outputs := tiedInputs(asm.Constraints, in.Args()), make([]reg, len(types))
	for i, output := range types {
		switch input := tied[i]; {
		case input != nil && input.Type() == output:
			outputs[i] = c.value(input)
		case input != nil && isWhole(input.Type()) && isWhole(output):
			outputs[i] = c.resize(c.value(input), c.Bits(input.Type()), c.Bits(output))
		default:
			outputs[i] = c.constant(make([]uint64, c.Words(output))...)
		}
	}
	switch t.Kind() {
	case ir.VoidKind:
		return bytecode.Zero
	case ir.StructKind:
		return c.structOf(in, outputs...)
	}
	return outputs[0]
}

func isWhole(t *ir.Type) bool { return t.Kind() == ir.IntKind || t.Kind() == ir.PointerKind }

// tiedInputs returns the argument that shares a place with each of the call's results.
func tiedInputs(constraints string, args []ir.Value) map[int]ir.Value {
	tied, results := map[int]ir.Value{}, map[int]int{}
	for position, constraint := range strings.Split(constraints, ",") {
		switch {
		case strings.HasPrefix(constraint, "=") && !strings.Contains(constraint, "*"):
			results[position] = len(results)
		case strings.HasPrefix(constraint, "~"), strings.HasPrefix(constraint, "!"), len(args) == 0:
		default:
			first, _, _ := strings.Cut(constraint, "|")
			if output, err := strconv.Atoi(first); err == nil {
				if result, ok := results[output]; ok {
					tied[result] = args[0]
				}
			}
			args = args[1:]
		}
	}
	return tied
}
