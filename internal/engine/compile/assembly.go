package compile

import (
	"regexp"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/ir"
)

// irrun has no assembler. It puts a template into a normal form, and looks that up among a few idioms
// (assembly_idioms.go), each of which is translated as a whole.

func (c *codegen) assembly(in *ir.Instruction, asm *ir.InlineAsm) reg {
	statements := statementsOf(asm.Template)
	operands := c.operandsOf(in, asm)
	if slices.ContainsFunc(statements, fenceStatement.MatchString) {
		c.fenceWith("seq_cst")
	}
	text := strings.Join(slices.DeleteFunc(statements, isIdle), "; ")
	for _, each := range idioms() {
		if match := each.pattern.FindStringSubmatch(text); match != nil {
			each.translate(operands, match)
			return operands.results()
		}
	}
	refuseAssembly(asm)
	return 0
}

func refuseAssembly(asm *ir.InlineAsm) {
	link.Refuse("irrun cannot run inline assembly: %q", asm.Template)
}

var (
	comment = regexp.MustCompile(`(?s)/\*.*?\*/|(?m)(//|^\s*#|\s#\s).*?$`)
	// A template may give the AT&T syntax and then Intel's, as in $(movl$|mov$).
	bothSyntaxes    = regexp.MustCompile(`(?s)\$\((.*?)(\$\|.*?)?\$\)`)
	modifiedOperand = regexp.MustCompile(`\$\{(\d+)(:\w*)?\}`)
	prefixAlone     = regexp.MustCompile(`\b(lock|rep)[;\s]+`)
	sigils          = strings.NewReplacer("%", "", "$$", "", "#", "", ",", " ")

	fenceStatement = regexp.MustCompile(
		`^(mfence|d[ms]b \w+|fence.*|lock (add|or)[lq]? 0 (-?\d+)?\([er]sp\))$`)
	// With one thread running at a time, these do nothing that a program can see.
	idleStatement = regexp.MustCompile(`^(nop|pause|rep nop|yield|isb( sy)?|[ls]fence|f?wait|fn?clex|fn?init|emms)$`)
)

// statementsOf leaves out comments, commas, the marks of registers and numbers, and the modifiers of operands.
// So "xchgq %rbx, ${1:q}" becomes "xchgq rbx $1".
func statementsOf(template string) (statements []string) {
	text := comment.ReplaceAllString(strings.ToLower(template), "")
	text = sigils.Replace(modifiedOperand.ReplaceAllString(bothSyntaxes.ReplaceAllString(text, "$1"), "$$$1"))
	text = prefixAlone.ReplaceAllString(text, "$1 ")
	for statement := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ';' || r == '\n' }) {
		statements = append(statements, strings.Join(strings.Fields(statement), " "))
	}
	return statements
}

func isIdle(statement string) bool {
	return statement == "" || idleStatement.MatchString(statement) || fenceStatement.MatchString(statement)
}
