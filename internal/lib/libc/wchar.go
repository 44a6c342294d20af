package libc

import (
	"cmp"

	"github.com/irrun/irrun/internal/engine/guest"
)

// compareWide gives only the sign, as glibc's functions do.
func compareWide(p *guest.Process, left, right guest.Pointer, limit uint64, stopAtNUL bool) int32 {
	a, b := wide.open(p, left), wide.open(p, right)
	for i := range limit {
		if x, y := a.Char(i), b.Char(i); x != y || x == 0 && stopAtNUL {
			return int32(cmp.Compare(int32(x), int32(y)))
		}
	}
	return 0
}

func wcscmp(p *guest.Process, left, right guest.Pointer) int32 {
	return wcsncmp(p, left, right, noLimit)
}

func wcsncmp(p *guest.Process, left, right guest.Pointer, limit uint64) int32 {
	return compareWide(p, left, right, limit, true)
}

func wmemcmp(p *guest.Process, left, right guest.Pointer, count uint64) int32 {
	p.CheckReadable(left, wide.bytes(p, count))
	p.CheckReadable(right, wide.bytes(p, count))
	return compareWide(p, left, right, count, false)
}

func wmemchr(p *guest.Process, s guest.Pointer, c uint32, limit uint64) guest.Pointer {
	text := wide.open(p, s)
	for i := range limit {
		if text.Char(i) == c {
			return text.Pointer(i)
		}
	}
	return guest.Null
}

func wcschrnul(p *guest.Process, s guest.Pointer, c uint32) guest.Pointer {
	text, i := wide.open(p, s), uint64(0)
	for text.Char(i) != c && text.Char(i) != 0 {
		i++
	}
	return text.Pointer(i)
}

func wcschr(p *guest.Process, s guest.Pointer, c uint32) guest.Pointer {
	return wmemchr(p, wcschrnul(p, s, c), c, 1)
}

func wcsrchr(p *guest.Process, s guest.Pointer, c uint32) (last guest.Pointer) {
	text := wide.open(p, s)
	for i := range wide.strlen(p, s) + 1 {
		if text.Char(i) == c {
			last = text.Pointer(i)
		}
	}
	return last
}

func wcsstr(p *guest.Process, s, needle guest.Pointer) guest.Pointer {
	return wide.searchFolded(p, s, needle, sameChar)
}

// wcstok, unlike strtok_r, forgets a string that it has used up.
func wcstok(p *guest.Process, s, delimiters, saved guest.Pointer) guest.Pointer {
	if s.IsNull() && p.LoadPointer(saved).IsNull() {
		return guest.Null
	}
	token := wide.strtokR(p, s, delimiters, saved)
	if token.IsNull() {
		p.StorePointer(saved, guest.Null)
	}
	return token
}

func wcharH() guest.Library {
	return guest.Library{Header: "wchar.h", Functions: []guest.Function{
		guest.Func1("wcslen", wide.strlen),
		guest.Func2("wcsnlen", wide.strnlen),
		guest.Func2("wcscpy", wide.strcpy),
		guest.Func2("wcpcpy", wide.stpcpy),
		guest.Func3("wcsncpy", wide.strncpy),
		guest.Func3("wcpncpy", wide.stpncpy),
		guest.Func2("wcscat", wide.strcat),
		guest.Func3("wcsncat", wide.strncat),
		guest.Func3("wcslcpy", wide.strlcpy),
		guest.Func3("wcslcat", wide.strlcat),
		guest.Func3("wcsxfrm", wide.strxfrm),
		guest.Func1("wcsdup", wide.strdup),
		guest.Func3("wmemcpy", wide.memcpy),
		guest.Func3("wmempcpy", wide.mempcpy),
		guest.Func3("wmemmove", wide.memmove),
		guest.Func3("wmemset", wide.memset),
		guest.Func3("wmemcmp", wmemcmp),
		guest.Func2("wcscmp", wcscmp),
		collating("wcscoll", wcscmp),
		guest.Func3("wcsncmp", wcsncmp),
		guest.Func2("wcscasecmp", wide.strcasecmp),
		guest.Func3("wcsncasecmp", wide.strncasecmp),
		guest.Func3("wmemchr", wmemchr),
		guest.Func2("wcschr", wcschr),
		guest.Func2("wcschrnul", wcschrnul),
		guest.Func2("wcsrchr", wcsrchr),
		guest.Func2("wcsstr", wcsstr).Also("wcswcs"),
		guest.Func2("wcsspn", wide.strspn),
		guest.Func2("wcscspn", wide.strcspn),
		guest.Func2("wcspbrk", wide.strpbrk),
		guest.Func3("wcstok", wcstok),
	}}
}
