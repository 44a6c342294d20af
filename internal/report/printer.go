// Package report writes what irrun has to say: errors, faults, leaks and
// statistics for people, and the JSON report for scripts.
package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Printer writes reports for people.
type Printer struct {
	Out    io.Writer
	Colour bool
	// MayRead says whether a file that debug info names may be quoted. Nil allows all.
	MayRead func(path string) bool

	sources map[string][]string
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

// paint is the one way that text reaches a report, so all of it goes through [OneLine].
func (p *Printer) paint(s style, text string) string {
	text = OneLine(text)
	if !p.Colour || s == regular || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// line writes painted parts. There is nowhere to report a failure to write a report.
func (p *Printer) line(parts ...string) { _, _ = fmt.Fprintln(p.Out, strings.Join(parts, "")) }

// OneLine spells out what a terminal would act on or hide, since names and source come from the program.
func OneLine(text string) string {
	var safe strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == utf8.RuneError && size == 1 {
			quoted := strconv.QuoteToASCII(text[:size])
			safe.WriteString(quoted[1 : len(quoted)-1])
		} else {
			safe.WriteRune(r)
		}
		text = text[size:]
	}
	return safe.String()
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
