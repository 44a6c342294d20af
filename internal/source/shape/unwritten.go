package shape

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/memory"
)

// Unknown is printed for a value that was never written, or whose bytes are missing.
const Unknown = "?"

// valueBits counts the bits of a scalar that are not padding, such as the 80 of a long double in its 16 bytes.
func (s *Shape) valueBits() uint64 {
	switch {
	case s.Kind == Float:
		return uint64(s.format.Bits())
	case s.bits != 0:
		return s.bits
	}
	return 8 * s.Size
}

// IsWrittenIn reports whether some bytes have all the bits that make up the value of a scalar.
func (s *Shape) IsWrittenIn(data memory.Contents) bool { return areBitsWritten(data, 0, s.valueBits()) }

func areBitsWritten(data memory.Contents, from, count uint64) bool {
	for done := uint64(0); done < count; {
		bit := from + done
		part := min(count-done, 8-bit%8)
		if data.UnwrittenAt(bit/8)>>(bit%8)&(1<<part-1) != 0 {
			return false
		}
		done += part
	}
	return true
}

// bitField widens some bits to a number of a size, all of which is unwritten if any of them is.
func bitField(data memory.Contents, from, count, size uint64, isSigned bool) memory.Contents {
	number := memory.Contents{Bytes: encode(readBits(data.Bytes, from, count, isSigned), size)}
	if !areBitsWritten(data, from, count) {
		number.Written = memory.WrittenExcept(slices.Repeat([]uint64{^uint64(0)}, int(size+7)/8)...)
	}
	return number
}

// partlyWritten prints the digits that are known of an integer, as in 0x??????41. Any other scalar is just unknown.
func (s *Shape) partlyWritten(data memory.Contents) string {
	const widest = 16
	if s.Kind != Integer || s.valueBits()%8 != 0 || s.Size > widest {
		return Unknown
	}
	digits := ""
	for offset := range s.valueBits() / 8 {
		digits = SpellByte(data, offset) + digits
	}
	if strings.Trim(digits, Unknown) == "" {
		return Unknown
	}
	return "0x" + digits
}

// SpellByte prints a byte in hexadecimal, with ? for a digit that has an unwritten bit.
func SpellByte(data memory.Contents, offset uint64) string {
	digit := func(shift int) string {
		if data.UnwrittenAt(offset)>>shift&0xf != 0 {
			return Unknown
		}
		return fmt.Sprintf("%x", data.Bytes[offset]>>shift&0xf)
	}
	return digit(4) + digit(0)
}

// SpellBytes prints bytes likewise, with spaces between them.
func SpellBytes(data memory.Contents) string {
	texts := make([]string, data.Size())
	for offset := range data.Size() {
		texts[offset] = SpellByte(data, offset)
	}
	return strings.Join(texts, " ")
}

// text quotes characters. If some are unwritten it lists the runs, as in ["hi\0", ? <13 times>].
func (f *Formatter) text(data memory.Contents) string {
	if data.IsWritten() {
		return f.quote(data.Bytes)
	}
	const fewestRuns = 2 // however long a text is, its unwritten tail is worth showing
	var runs []string
	for data.Size() > 0 && (f.Parts > 0 || len(runs) < fewestRuns) {
		run, length := f.firstRun(data)
		runs = append(runs, run)
		data = data.From(length)
	}
	if data.Size() > 0 {
		runs = append(runs, more)
	}
	return "[" + strings.Join(runs, ", ") + "]"
}

// firstRun prints the first characters that are all written, or all unwritten, and counts them.
func (f *Formatter) firstRun(data memory.Contents) (text string, length uint64) {
	f.Parts--
	if written := data.WrittenPrefix(); written.Size() > 0 {
		return f.quote(written.Bytes), written.Size()
	}
	if count := data.UnwrittenRun(); count > 1 {
		return repeated(Unknown, count), count
	}
	return Unknown, 1
}

// untilNUL returns the characters before a NUL, or else up to and including the first that is unwritten.
func untilNUL(data memory.Contents) memory.Contents {
	written := data.WrittenPrefix()
	if length := bytes.IndexByte(written.Bytes, 0); length >= 0 {
		return data.First(uint64(length))
	}
	return data.First(min(written.Size()+1, data.Size()))
}
