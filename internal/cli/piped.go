package cli

import (
	"bufio"
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"regexp"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/irrun/irrun/internal/report"
	"github.com/irrun/irrun/internal/support/files"
	"github.com/irrun/irrun/internal/toolchain"
	"github.com/irrun/irrun/ir"
)

// runWithoutFiles runs a module that is piped in. A terminal or a script goes to the REPL.
func (inv *invocation) runWithoutFiles() int {
	hasFlags := inv.flags.NFlag() > 0
	if report.IsTerminal(inv.In) {
		if hasFlags {
			return inv.fail(errNoInput)
		}
		return inv.repl(nil)
	}
	var seen bytes.Buffer
	isScript := readsAsScript(io.TeeReader(io.LimitReader(inv.In, toolchain.MaxModuleBytes+1), &seen))
	isEmpty := seen.Len() == 0
	inv.In = io.MultiReader(&seen, inv.In)
	switch {
	case isEmpty && hasFlags:
		return inv.fail(errNoInput)
	case !isEmpty && !isScript:
		return inv.run([]string{"-"})
	}
	if err := inv.refuseFlagsForScript(); err != nil {
		return inv.fail(err)
	}
	return inv.repl(nil)
}

func (inv *invocation) refuseFlagsForScript() (err error) {
	if inv.sandbox { // or a submission could pass itself off as a script, and :load or :save what it liked
		return errors.New(`standard input is a script for the REPL, ` +
			`which --sandbox runs only as "irrun repl --sandbox"`)
	}
	repl, _ := findCommand("repl")
	known := new(settings).flagsOf(repl)
	inv.flags.Visit(func(f *flag.Flag) {
		if known.Lookup(f.Name) == nil {
			err = fmt.Errorf("standard input is a script for the REPL, which has no flag --%s", f.Name)
		}
	})
	return err
}

var scriptPatterns = sync.OnceValue(func() (p struct{ firstWord, constantExpression *regexp.Regexp }) {
	p.firstWord = regexp.MustCompile(`^(?:%\S*\s*=\s*)?(?:(?:tail|musttail|notail)\s+)?(\w+)(?:\s|$)`)
	p.constantExpression = regexp.MustCompile(`^\w+(\s+(inbounds|nusw|nuw|nsw|exact))*\s*\(`)
	return p
})

// readsAsScript reports whether the input has a line that only the REPL takes: a command, or an instruction outside any
// function. It reads no further than that line, since whoever writes a script may wait for its answer.
func readsAsScript(input io.Reader) bool {
	lines := bufio.NewScanner(transform.NewReader(input, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, toolchain.MaxModuleBytes)
	depth := 0
	for isFirst := true; lines.Scan(); isFirst = false {
		if isFirst && files.IsBitcode(lines.Bytes()) {
			return false
		}
		line := strings.TrimSpace(lines.Text())
		if strings.HasPrefix(line, ":") {
			return true
		}
		line = withoutStringsAndComment(line)
		if depth <= 0 && isInstruction(line) {
			return true
		}
		depth += strings.Count(line, "{") - strings.Count(line, "}")
	}
	return false
}

func withoutStringsAndComment(line string) string {
	var code strings.Builder
	isQuoted := false
	for part := range strings.SplitSeq(line, `"`) {
		if !isQuoted {
			before, _, hasComment := strings.Cut(part, ";")
			code.WriteString(before)
			if hasComment {
				break
			}
		}
		isQuoted = !isQuoted
	}
	return code.String()
}

// isInstruction leaves out terminators, which the REPL does not take either.
func isInstruction(line string) bool {
	if line == "" || strings.ContainsRune("!@$", rune(line[0])) { // most lines, and quicker told than by a pattern
		return false
	}
	found := scriptPatterns().firstWord.FindStringSubmatch(line)
	if found == nil || scriptPatterns().constantExpression.MatchString(line) { // which may continue a global's line
		return false
	}
	for op := ir.Add; op <= ir.VAArg; op++ {
		if op.String() == found[1] {
			return true
		}
	}
	return false
}
