package format

import (
	"math"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/width"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
)

// formatString looks at the characters only if it must know their width.
func (f *formatter) formatString(start guest.Pointer, length uint64) {
	s := f.parseSpec(".", "s")
	text := chartype.InMemory(f.Process, start, guest.ArrayBytes(length, uint64(f.char)))
	switch {
	case s.precision.isGiven:
		all := text.Preview()
		size, columns := f.measure(all, f.valueOf(s.precision))
		f.pad(s, text.Head(uint64(size)).Read(f.Process), columns, '<')
	case s.width.isGiven:
		all := text.Read(f.Process)
		_, columns := f.measure(all, math.MaxUint64)
		f.pad(s, all, columns, '<')
	default:
		f.write(text)
	}
}

// measure returns the bytes and the columns of the longest run of grapheme clusters that fits a limit.
func (f *formatter) measure(text []byte, limit uint64) (size int, columns uint64) {
	const clustersPerPoll = 1024
	rest := f.asUTF8(text)
	state := -1 // how uniseg starts
	for count := 1; len(rest) > 0; count++ {
		var cluster []byte
		cluster, rest, _, state = uniseg.FirstGraphemeCluster(rest, state)
		first, _ := utf8.DecodeRune(cluster)
		if columns+columnsOf(first) > limit {
			break
		}
		columns += columnsOf(first)
		if f.char == chartype.Narrow {
			size += len(cluster)
		} else {
			size += utf8.RuneCount(cluster) * f.char.Size()
		}
		if count%clustersPerPoll == 0 {
			f.Poll()
		}
	}
	return size, columns
}

func (f *formatter) asUTF8(text []byte) (encoded []byte) {
	if f.char == chartype.Narrow {
		return text
	}
	for i := range len(text) / f.char.Size() {
		encoded = utf8.AppendRune(encoded, f.char.At(text, i))
	}
	return encoded
}

// columnsOf follows the C++ standard, which adds the hexagrams and two blocks of pictographs to the East Asian wide.
func columnsOf(c rune) uint64 {
	kind := width.LookupRune(c).Kind()
	isEastAsianWide := kind == width.EastAsianWide || kind == width.EastAsianFullwidth
	isHexagram := 0x4dc0 <= c && c <= 0x4dff
	isPictograph := 0x1f300 <= c && c <= 0x1f5ff || 0x1f900 <= c && c <= 0x1f9ff
	if isEastAsianWide || isHexagram || isPictograph {
		return 2
	}
	return 1
}

func (f *formatter) writeCharacter(s spec, c rune) {
	var columns uint64 = 1
	if f.char == chartype.Wide {
		columns = columnsOf(c)
	}
	f.pad(s, f.char.Encode(c), columns, '<')
}

// characterRange returns the least and the greatest value of the character type.
func (f *formatter) characterRange() (least, greatest int64) {
	isSigned := f.Target.Arch != abi.AArch64 && (f.Target.Arch != abi.RISCV64 || f.char == chartype.Wide)
	switch {
	case f.char == chartype.Narrow && isSigned:
		return math.MinInt8, math.MaxInt8
	case f.char == chartype.Narrow:
		return 0, math.MaxUint8
	case isSigned:
		return math.MinInt32, math.MaxInt32
	}
	return 0, math.MaxUint32
}
