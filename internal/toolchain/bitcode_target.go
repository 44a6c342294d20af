package toolchain

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"regexp"
)

// When clang turns bitcode into text, it puts its own triple and layout in place of the module's, and no flag stops
// that. So this file reads just enough of LLVM's bitstream format to find the two and put them back.

const (
	wrapperMagic = "\xde\xc0\x17\x0b" // Apple's tools put a header before the bitstream

	enterSubblock       = 1
	unabbreviatedRecord = 3

	moduleBlock  = 8
	tripleRecord = 2
	layoutRecord = 3
)

// withTargetOfBitcode returns IR text with the triple and the layout that its bitcode states.
func withTargetOfBitcode(text, bitcode []byte) []byte {
	records := leadingRecords(bitcode)
	for setting, code := range map[string]uint64{"triple": tripleRecord, "datalayout": layoutRecord} {
		line := fmt.Appendf(nil, `target %s = "`, setting)
		for _, char := range records[code] {
			line = fmt.Appendf(line, `\%02X`, char)
		}
		text = regexp.MustCompile(`(?m)^target `+setting+` = "[^"]*`).ReplaceAllLiteral(text, line)
	}
	return text
}

// leadingRecords returns the module's records by their codes, as strings. It stops at the first abbreviation,
// since LLVM writes the triple and the layout before that.
func leadingRecords(bitcode []byte) map[uint64][]byte {
	stream := bitstream{data: bitcode}
	if bytes.HasPrefix(bitcode, []byte(wrapperMagic)) && len(bitcode) >= 12 {
		stream.position = 8 * uint64(binary.LittleEndian.Uint32(bitcode[8:]))
	}
	stream.fixed(32) // the magic number
	records := map[uint64][]byte{}
	idWidth := uint64(2)
	for !stream.isAtEnd() {
		switch stream.fixed(idWidth) {
		case enterSubblock:
			block, innerWidth := stream.variable(8), stream.variable(4)
			stream.position = (stream.position + 31) &^ 31
			words := stream.fixed(32)
			if block == moduleBlock {
				idWidth = min(innerWidth, 32)
			} else {
				stream.position += 32 * words
			}
		case unabbreviatedRecord:
			code, length := stream.variable(6), stream.variable(6)
			for ; length > 0 && !stream.isAtEnd(); length-- {
				records[code] = append(records[code], byte(stream.variable(6)))
			}
		default:
			return records
		}
	}
	return records
}

// A bitstream reads numbers, lowest bit first. Past its end it reads zeros.
type bitstream struct {
	data     []byte
	position uint64 // in bits
}

func (s *bitstream) isAtEnd() bool { return s.position/8 >= uint64(len(s.data)) }

func (s *bitstream) fixed(width uint64) (value uint64) {
	for bit := uint64(0); bit < width && !s.isAtEnd(); bit++ {
		value |= uint64(s.data[s.position/8]>>(s.position%8)&1) << bit
		s.position++
	}
	return value
}

// variable reads a number in chunks, each of which ends with a bit that says whether another follows.
func (s *bitstream) variable(chunkWidth uint64) (value uint64) {
	for shift := uint64(0); ; shift += chunkWidth - 1 {
		value |= s.fixed(chunkWidth-1) << shift
		if s.fixed(1) == 0 {
			return value
		}
	}
}
