// Package report writes what irrun has to say: errors, faults, leaks and
// statistics for people, and the JSON report for scripts.
package report

import (
	"io"
	"strings"

	"github.com/irrun/irrun/internal/support/spell"
)

// A Printer writes reports for people.
type Printer struct {
	Out    io.Writer
	Colour bool
	// MayRead says whether a file that debug info names may be quoted. Nil allows all.
	// A source that the program is known to have been compiled from may be quoted in any case.
	MayRead func(path string) bool

	sources map[string]*sourceFile
	ration  ration
}

// PlainTo returns a printer with no colour that quotes the same sources.
func (p *Printer) PlainTo(out io.Writer) *Printer {
	return &Printer{Out: out, MayRead: p.MayRead, sources: p.sources}
}

// A style is an SGR code.
type style string

const (
	bold    style = "1"
	dim     style = "2"
	red     style = "1;31"
	green   style = "1;32"
	yellow  style = "1;33"
	blue    style = "1;34"
	cyan    style = "1;36"
	regular style = ""
)

// paint is the one way that text reaches a report, so all of it goes through [spell.OneLine].
func (p *Printer) paint(s style, text string) string {
	text = spell.OneLine(text)
	if !p.Colour || s == regular || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// line writes painted parts. There is nowhere to report a failure to write a report.
func (p *Printer) line(parts ...string) {
	if text := p.rationed(strings.Join(parts, "") + "\n"); text != "" {
		_, _ = io.WriteString(p.Out, text)
	}
}

// heading writes "PLACE: LABEL: MESSAGE".
func (p *Printer) heading(place string, s style, label, message string) {
	if place == "" {
		place = "irrun"
	}
	emphasis := bold
	if s == cyan {
		emphasis = regular
	}
	p.line(p.paint(bold, place+": "), p.paint(s, label+": "), p.paint(emphasis, message))
}
