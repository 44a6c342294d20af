package lesson

import (
	"context"
	"strings"
	"unicode/utf8"

	"github.com/irrun/irrun/internal/report"
	"github.com/irrun/irrun/internal/teach/trace"
)

// Tell runs the lesson and returns its scenes for a terminal. Each is to be read before the next is shown.
func (l *Lesson) Tell(ctx context.Context, colour bool) ([]string, error) {
	scenes, err := l.stage(ctx)
	texts := make([]string, len(scenes))
	for i, each := range scenes {
		var text strings.Builder
		each.print(&report.Printer{Out: &text, Colour: colour}, l.source)
		texts[i] = text.String()
	}
	return texts, err
}

func (s scene) print(p *report.Printer, source file) {
	const frame = len("== ") + len(" ")
	rest := max(0, pageWidth-frame-utf8.RuneCountInString(s.title))
	p.Say("══ %s %s\n", s.title, strings.Repeat("═", rest))
	switch lines := source.lines(); {
	case s.cue == "":
		p.Say("%s\n\nThis is %s:\n", s.prose, source.name)
		p.Listing(lines, 1, len(lines), 0)
	case s.cue == "end":
		p.Say("%s\n\n%s", describeEnd(s.moment.End), s.prose)
	case s.line > 0:
		p.Listing(lines, s.line, s.line, s.line)
		p.Say("\n%s\n\n%s", strings.Join(s.moment.draw(), "\n"), s.prose)
	default:
		p.Say("%s", s.prose)
	}
}

func describeEnd(end trace.End) string {
	if end.Report == "" {
		return end.Message + " irrun has nothing to report."
	}
	return "irrun reports:\n\n" + strings.TrimRight(end.Report, "\n")
}
