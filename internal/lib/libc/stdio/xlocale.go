package stdio

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/charset"
)

// Darwin has forms of printf and scanf that take a locale_t before the format, and libc++'s headers call them.
// No locale_t has regional conventions.

func afterLocale[A variadic](
	plain func(*guest.Process, guest.Pointer, A) int32,
) func(*guest.Process, guest.Pointer, guest.Pointer, A) int32 {
	return func(p *guest.Process, _, format guest.Pointer, arguments A) int32 {
		defer charset.SuspendRegion(p)()
		return plain(p, format, arguments)
	}
}

func aroundLocale[T guest.Param, A variadic](
	plain func(*guest.Process, T, guest.Pointer, A) int32,
) func(*guest.Process, T, guest.Pointer, guest.Pointer, A) int32 {
	return func(p *guest.Process, to T, _, format guest.Pointer, arguments A) int32 {
		defer charset.SuspendRegion(p)()
		return plain(p, to, format, arguments)
	}
}

func snprintfInLocale[A variadic](
	p *guest.Process, to guest.Pointer, size uint64, _, format guest.Pointer, arguments A,
) int32 {
	defer charset.SuspendRegion(p)()
	return snprintf(p, to, size, format, arguments)
}

func localeFamily[A variadic](prefix string) []guest.Function {
	scanf := func(p *guest.Process, format guest.Pointer, arguments A) int32 {
		return dialect{}.scanf(p, format, argumentsOf(arguments))
	}
	fscanf := func(p *guest.Process, file, format guest.Pointer, arguments A) int32 {
		return dialect{}.fscanf(p, file, format, argumentsOf(arguments))
	}
	sscanf := func(p *guest.Process, text, format guest.Pointer, arguments A) int32 {
		return dialect{}.sscanf(p, text, format, argumentsOf(arguments))
	}
	return []guest.Function{
		guest.Func3(prefix+"printf_l", afterLocale(printf[A])),
		guest.Func4(prefix+"fprintf_l", aroundLocale(fprintf[A])),
		guest.Func4(prefix+"dprintf_l", aroundLocale(dprintf[A])),
		guest.Func4(prefix+"sprintf_l", aroundLocale(sprintf[A])),
		guest.Func5(prefix+"snprintf_l", snprintfInLocale[A]),
		guest.Func4(prefix+"asprintf_l", aroundLocale(asprintf[A])),
		guest.Func3(prefix+"scanf_l", afterLocale(scanf)),
		guest.Func4(prefix+"fscanf_l", aroundLocale(fscanf)),
		guest.Func4(prefix+"sscanf_l", aroundLocale(sscanf)),
	}
}

func xlocaleH() guest.Library {
	return header("stdio.h", localeFamily[guest.Rest](""), localeFamily[guest.VaList]("v"))
}
