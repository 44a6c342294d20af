package bytecode

import (
	"fmt"
	"strings"

	"github.com/irrun/irrun/ir"
)

// Listing returns the function as text, each run of instructions beside the IR that it came from.
// Callee names the function of a Call or CallLibrary. Below each instruction come its lines of machine code, if any.
func (f *Function) Listing(callee func(*Instr) string, native map[int]string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %d registers\n", ir.Describe(f.IR), f.Window)
	var previous *ir.Instruction
	summaries := map[*ir.Instruction]string{} // kept, since a phi comes up once for each of its edges
	for i := range f.Code {
		line := fmt.Sprintf("%5d  %-16s%s", i, f.Code[i].Op, strings.Join(f.spellFields(i, callee), ", "))
		if source := f.Sources[i].Instruction; source != nil && source != previous {
			if summaries[source] == "" {
				summaries[source] = summarize(f.Sources[i])
			}
			line = fmt.Sprintf("%-66s ; %s", line, summaries[source])
			previous = source
		}
		text.WriteString(strings.TrimRight(line, " ") + "\n" + native[i])
	}
	return text.String()
}

// summarize returns the start of an IR instruction's first line, without its metadata.
// One that was inlined is prefixed with the name of its function.
func summarize(source Source) string {
	const maxLength = 200
	line, _, _ := strings.Cut(strings.TrimSpace(withoutDebugRecords(source.Instruction.String())), "\n")
	line, _, _ = strings.Cut(line, ", !")
	if len(line) > maxLength {
		line = line[:maxLength] + "…"
	}
	if source.Caller != nil {
		return ir.Describe(source.Instruction.Block().Function()) + ": " + line
	}
	return line
}

func withoutDebugRecords(text string) string {
	for strings.HasPrefix(strings.TrimSpace(text), "#dbg_") {
		_, text, _ = strings.Cut(text, "\n")
	}
	return text
}

func (f *Function) spellFields(index int, callee func(*Instr) string) []string {
	in := &f.Code[index]
	row := &ops[in.Op]
	var parts []string
	for i, reg := range [...]Reg{in.A, in.B, in.C, in.D, in.E} {
		if row.regs[i].role != Unused {
			parts = append(parts, fmt.Sprintf("r%d", reg))
		}
	}
	if in.Op.has(namesSymbol | namesLibraryFunction) {
		return append(parts, callee(in))
	}
	for _, field := range row.listed {
		if value := in.number(field); value != 0 || !row.hidesZeros {
			parts = append(parts, fmt.Sprintf("%c=%s", field, spellNumber(value)))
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

// number returns the field that a letter names.
func (in *Instr) number(field rune) uint64 {
	return map[rune]uint64{'N': uint64(in.N), 'K': uint64(in.K), 'D': uint64(in.D), 'X': in.X, 'Y': in.Y}[field]
}

// spellNumber uses hexadecimal for a large number, which is likely to be a mask or an address.
func spellNumber(value uint64) string {
	const large = 100_000
	if signed := int64(value); -large < signed && signed < large {
		return fmt.Sprint(signed)
	}
	return fmt.Sprintf("%#x", value)
}
