package report

import (
	"regexp"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/support/spell"
)

// A source can make its compiler say any amount, and the run's own report must not be lost in that.
const (
	maxCompilerWarnings = 10
	maxWarningLines     = 12
	maxWarningLineBytes = 300
)

var (
	compilerHeading = regexp.MustCompile(`^(\S.*?: )??(warning|note|help)(\[\w+\])?: (.*)`)
	compilerMarks   = regexp.MustCompile(`^[ |]*[~^][ ~^]*$`)
)

// CompilerWarnings shows the first few of what clang and rustc have said, each of which may have several lines.
func (p *Printer) CompilerWarnings(warnings []string) {
	isSeen := map[string]bool{}
	warnings = slices.DeleteFunc(slices.Clone(warnings), func(warning string) bool {
		isRepeat := isSeen[warning] // as a header's is, for each source that includes it
		isSeen[warning] = true
		return isRepeat
	})
	if len(warnings) == 0 {
		return
	}
	shown := warnings[:min(len(warnings), maxCompilerWarnings)]
	for _, warning := range shown {
		lines := strings.SplitN(warning, "\n", maxWarningLines+1)
		if len(lines) > maxWarningLines {
			lines[maxWarningLines] = "..."
		}
		for _, text := range lines {
			p.compilerLine(strings.TrimRight(text, "\r"))
		}
	}
	if rest := len(warnings) - len(shown); rest > 0 {
		p.heading("", cyan, "note", "the compiler has "+spell.Count(rest, "more warning"))
	}
	p.line()
}

func (p *Printer) compilerLine(text string) {
	if len(text) > maxWarningLineBytes {
		text = strings.ToValidUTF8(text[:maxWarningLineBytes], "") + "..."
	}
	heading := compilerHeading.FindStringSubmatch(text)
	switch {
	case heading != nil:
		place, label, message := heading[1], heading[2]+heading[3]+": ", heading[4]
		s, emphasis := yellow, bold
		if heading[2] != "warning" {
			s, emphasis = cyan, regular
		}
		p.line(p.paint(bold, place), p.paint(s, label), p.paint(emphasis, message))
	case compilerMarks.MatchString(text):
		marks := strings.TrimLeft(text, " |")
		p.line(strings.TrimSuffix(text, marks), p.paint(yellow, marks))
	default:
		p.line(p.paint(regular, text))
	}
}
