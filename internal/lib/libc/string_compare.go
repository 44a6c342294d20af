package libc

import (
	"cmp"
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/charset"
)

func memcmp(p *guest.Process, left, right guest.Pointer, size uint64) int32 {
	return p.CompareBytes(left, right, size)
}

func strcmp(p *guest.Process, left, right guest.Pointer) int32 {
	return strncmp(p, left, right, noLimit)
}

func strncmp(p *guest.Process, left, right guest.Pointer, limit uint64) int32 {
	return p.CompareStrings(left, right, limit)
}

func (t charType) strcasecmp(p *guest.Process, left, right guest.Pointer) int32 {
	return t.strncasecmp(p, left, right, noLimit)
}

func (t charType) strncasecmp(p *guest.Process, left, right guest.Pointer, limit uint64) int32 {
	a, b := t.open(p, left), t.open(p, right)
	for i := range limit {
		if x, y := t.toLower(p, a.Char(i)), t.toLower(p, b.Char(i)); x != y || x == 0 {
			return int32(x - y)
		}
	}
	return 0
}

func strverscmp(p *guest.Process, left, right guest.Pointer) int32 {
	return compareVersions(p.CString(left), p.CString(right))
}

// compareVersions orders runs of digits as numbers, and as fractions if they begin with a zero.
func compareVersions(a, b []byte) int32 {
	differ := 0
	for differ < min(len(a), len(b)) && a[differ] == b[differ] {
		differ++
	}
	start := differ // of the run of digits that the difference is in
	for start > 0 && isDigit(a[start-1]) {
		start--
	}
	x, y := byteAt(a, differ), byteAt(b, differ)
	firstX, firstY := byteAt(a, start), byteAt(b, start)
	areIntegers := firstX > '0' && isDigit(firstX) && firstY > '0' && isDigit(firstY)
	followsOnlyZeros := start < differ && allZeros(a[start:differ])
	switch {
	case areIntegers: // the one with more digits is the greater
		if longer := cmp.Compare(countDigits(a[differ:]), countDigits(b[differ:])); longer != 0 {
			return int32(longer)
		}
	case followsOnlyZeros && isDigit(x) != isDigit(y): // "00" and "01" both come before "0"
		if isDigit(x) {
			return -1
		}
		return 1
	}
	return int32(x) - int32(y)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// byteAt indexes a string's view as C would: the NUL is there too.
func byteAt(text []byte, index int) byte {
	if index < len(text) {
		return text[index]
	}
	return 0
}

func countDigits(text []byte) (count int) {
	for isDigit(byteAt(text, count)) {
		count++
	}
	return count
}

func allZeros(digits []byte) bool {
	return !slices.ContainsFunc(digits, func(digit byte) bool { return digit != '0' })
}

// collating makes strcoll or wcscoll of the comparison by code, which is the C locale's order.
func collating(name string, compare func(p *guest.Process, a, b guest.Pointer) int32) guest.Function {
	return guest.Func2(name, func(p *guest.Process, a, b guest.Pointer) int32 {
		charset.Collation.Require(p)
		return compare(p, a, b)
	})
}

func stringCompareH() guest.Library {
	return guest.Library{Header: "string.h", Functions: []guest.Function{
		guest.Func3("memcmp", memcmp).Also("bcmp", "__memcmpeq"),
		guest.Func2("strcmp", strcmp).Also("strcoll_l"),
		collating("strcoll", strcmp),
		guest.Func3("strncmp", strncmp),
		guest.Func2("strcasecmp", narrow.strcasecmp).Also("strcasecmp_l", "_stricmp"),
		guest.Func3("strncasecmp", narrow.strncasecmp).Also("strncasecmp_l", "_strnicmp"),
		guest.Func2("strverscmp", strverscmp),
	}}
}
