package report

import (
	"fmt"
	"strings"

	"golang.org/x/text/width"

	"github.com/irrun/irrun/internal/support/spell"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

const (
	// A longer line is cut down to the part around its mark.
	maxQuotedBytes = 160
	gutter         = 6
)

// quoteIR shows a line of a module, and marks a column.
func (p *Printer) quoteIR(pos ir.Pos, s style) {
	if text, ok := lineAt(pos); ok {
		p.quote(text, int(pos.Line), int(pos.Column), s)
	}
}

// lineAt does not split the module, which may be very large.
func lineAt(pos ir.Pos) (text string, exists bool) {
	if pos.Source == nil {
		return "", false
	}
	number := int32(0)
	for text := range strings.Lines(pos.Source.Text) {
		number++
		if number == pos.Line {
			return text, true
		}
	}
	return "", false
}

// quoteFrame shows a frame's source line, or its IR if the source is not to be had.
func (p *Printer) quoteFrame(frame vm.Frame, s style) {
	isIR := frame.IR.Source != nil && frame.File == frame.IR.Source.Name
	if !isIR {
		if p.quoteSource(frame, s) {
			return
		}
		p.line(p.paint(dim, fmt.Sprintf("%*s in the IR, at %v:", gutter, "", frame.IR)))
	}
	p.quoteIR(frame.IR, s)
}

func (p *Printer) quoteSource(frame vm.Frame, s style) (isFound bool) {
	source := p.sourceOf(frame)
	if frame.Line < 1 || frame.Line > len(source.lines) {
		return false
	}
	p.quote(source.lines[frame.Line-1], frame.Line, frame.Column, s)
	if source.hasChangedSince(frame) {
		p.line(p.paint(dim, fmt.Sprintf("%*s but %s has changed since it was compiled", gutter, "", frame.File)))
	}
	return true
}

func (p *Printer) quote(text string, line, column int, s style) {
	text = strings.TrimRight(text, " \t\r\n")
	mark := min(max(column-1, 0), len(text))
	before, after := text[:mark], text[mark:]
	if len(before) > maxQuotedBytes {
		before = "..." + strings.ToValidUTF8(before[len(before)-maxQuotedBytes/2:], "")
	}
	if len(after) > maxQuotedBytes {
		after = strings.ToValidUTF8(after[:maxQuotedBytes/2], "") + "..."
	}
	before, after = strings.ReplaceAll(before, "\t", "    "), strings.ReplaceAll(after, "\t", "    ")
	p.line(p.paint(blue, fmt.Sprintf("%*d | ", gutter-1, line)), p.paint(regular, before+after))
	if column > 0 {
		underline := "^" + strings.Repeat("~", max(wordLength(after)-1, 0))
		indent := strings.Repeat(" ", cells(spell.OneLine(before)))
		p.line(p.paint(blue, fmt.Sprintf("%*s| ", gutter, "")), indent, p.paint(s, underline))
	}
}

func wordLength(text string) int {
	return len(text) - len(strings.TrimLeft(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_%@"))
}

// cells returns how wide a terminal draws the text.
func cells(text string) (n int) {
	for _, r := range text {
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			n++
		}
		n++
	}
	return n
}
