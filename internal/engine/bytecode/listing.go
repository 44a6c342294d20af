package bytecode

import (
	"fmt"
	"strings"

	"github.com/irrun/irrun/ir"
)

// Listing returns the function as text, each run of instructions beside the IR that it came from.
// Callee names the function of a Call or CallLibrary.
func (f *Function) Listing(callee func(*Instr) string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %d registers\n", ir.Describe(f.IR), f.Window)
	var previous *ir.Instruction
	summaries := map[*ir.Instruction]string{} // a phi comes up once for each of its edges
	for i := range f.Code {
		line := fmt.Sprintf("%5d  %-16s%s", i, f.Code[i].Op, strings.Join(f.operandsOf(i, callee), ", "))
		if source := f.Sources[i].Instruction; source != nil && source != previous {
			if summaries[source] == "" {
				summaries[source] = summarize(source)
				if f.Sources[i].Caller != nil {
					summaries[source] = ir.Describe(source.Block().Function()) + ": " + summaries[source]
				}
			}
			line, previous = fmt.Sprintf("%-66s ; %s", line, summaries[source]), source
		}
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return text.String()
}

// summarize returns the start of an instruction's first line, without its metadata.
func summarize(source *ir.Instruction) string {
	const maxLength = 200
	line, _, _ := strings.Cut(strings.TrimSpace(withoutRecords(source.String())), "\n")
	if line, _, _ = strings.Cut(line, ", !"); len(line) > maxLength {
		return line[:maxLength] + "…"
	}
	return line
}

func withoutRecords(text string) string {
	for strings.HasPrefix(strings.TrimSpace(text), "#dbg_") {
		_, text, _ = strings.Cut(text, "\n")
	}
	return text
}

func (f *Function) operandsOf(index int, callee func(*Instr) string) []string {
	in := &f.Code[index]
	var parts []string
	for i, reg := range [...]Reg{in.A, in.B, in.C, in.D, in.E} {
		if ops[in.Op].roles[i] != Unused {
			parts = append(parts, fmt.Sprintf("r%d", reg))
		}
	}
	if in.Op == Call || in.Op == CallLibrary {
		return append(parts, callee(in))
	}
	for _, field := range ops[in.Op].immediates {
		value := map[rune]uint64{'N': uint64(in.N), 'K': uint64(in.K), 'D': uint64(in.D), 'X': in.X, 'Y': in.Y}[field]
		if value != 0 || in.Op != Return {
			parts = append(parts, fmt.Sprintf("%c=%s", field, immediate(value)))
		}
	}
	if in.Op.Jumps() {
		parts = append(parts, fmt.Sprintf("-> %d", in.Target(index)))
	}
	if handler, ok := f.Handlers[index]; ok {
		parts = append(parts, fmt.Sprintf("unwind -> %d", handler))
	}
	return parts
}

func immediate(value uint64) string {
	if signed := int64(value); -100000 < signed && signed < 100000 {
		return fmt.Sprint(signed)
	}
	return fmt.Sprintf("%#x", value)
}
