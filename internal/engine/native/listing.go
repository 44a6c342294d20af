package native

import (
	"fmt"

	"github.com/irrun/irrun/internal/engine/native/translate"
)

// A Listing is a function's machine code as text.
type Listing struct {
	// ByInstruction has the lines that stand for each instruction of bytecode. Each line begins with its offset.
	ByInstruction map[int]string
	Rest          string // what seldom runs
}

// List translates a function for the host, and spells the result.
func List(f *translate.Function) (Listing, error) {
	const usualTagsDistance = 1 << 26
	if Host == nil {
		return Listing{}, ErrUnavailable
	}
	_, encoded, err := assemble(f, Host, usualTagsDistance)
	lines, index := map[int][]byte{}, 0
	for offset := 0; offset < encoded.DataStart; {
		for ; len(encoded.Notes) > 0 && int(encoded.Notes[0].Offset) <= offset; encoded.Notes = encoded.Notes[1:] {
			index = int(encoded.Notes[0].Index)
		}
		text, length := Host.Decode(encoded.Bytes[offset:encoded.DataStart], offset)
		lines[index] = fmt.Appendf(lines[index], "%#15x  %s\n", offset, text)
		offset += length
	}
	listing := Listing{ByInstruction: map[int]string{}, Rest: string(lines[translate.ColdIndex])}
	for index, text := range lines {
		listing.ByInstruction[index] = string(text)
	}
	return listing, err
}
