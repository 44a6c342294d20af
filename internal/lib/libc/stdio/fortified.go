package stdio

import "github.com/irrun/irrun/internal/engine/guest"

// _FORTIFY_SOURCE calls functions that also take a level and the size of the
// buffer. These drop both, since every access is checked as it is.

func fortifiedFamily[A variadic](prefix string) []guest.Function {
	name := func(plain string) string { return "__" + prefix + plain + "_chk" }
	return []guest.Function{
		guest.Func3(name("printf"), afterLevel(printf[A])),
		guest.Func3(name("wprintf"), afterLevel(wprintf[A])),
		guest.Func4(name("fprintf"), aroundLevel(fprintf[A])),
		guest.Func4(name("fwprintf"), aroundLevel(fwprintf[A])),
		guest.Func4(name("dprintf"), aroundLevel(dprintf[A])),
		guest.Func4(name("asprintf"), aroundLevel(asprintf[A])),
		guest.Func5(name("sprintf"), sprintfChecked[A]),
		guest.Func6(name("snprintf"), aroundLevelAndSize(snprintf[A])),
		guest.Func6(name("swprintf"), aroundLevelAndSize(swprintf[A])),
	}
}

// afterLevel adapts a function to a call that passes the level first.
func afterLevel[A variadic](
	plain func(*guest.Process, guest.Pointer, A) int32,
) func(*guest.Process, int32, guest.Pointer, A) int32 {
	return func(p *guest.Process, _ int32, format guest.Pointer, arguments A) int32 {
		return plain(p, format, arguments)
	}
}

// aroundLevel adapts a function to a call that passes the level between the destination and the format.
func aroundLevel[T guest.Param, A variadic](
	plain func(*guest.Process, T, guest.Pointer, A) int32,
) func(*guest.Process, T, int32, guest.Pointer, A) int32 {
	return func(p *guest.Process, to T, _ int32, format guest.Pointer, arguments A) int32 {
		return plain(p, to, format, arguments)
	}
}

// aroundLevelAndSize is aroundLevel for a call that passes the buffer's size after the level.
func aroundLevelAndSize[A variadic](
	plain func(*guest.Process, guest.Pointer, uint64, guest.Pointer, A) int32,
) func(*guest.Process, guest.Pointer, uint64, int32, uint64, guest.Pointer, A) int32 {
	return func(
		p *guest.Process, to guest.Pointer, limit uint64, _ int32, _ uint64, format guest.Pointer, arguments A,
	) int32 {
		return plain(p, to, limit, format, arguments)
	}
}

func sprintfChecked[A variadic](
	p *guest.Process, to guest.Pointer, _ int32, _ uint64, format guest.Pointer, arguments A,
) int32 {
	return sprintf(p, to, format, arguments)
}

func fgetsChecked(p *guest.Process, to guest.Pointer, _ uint64, size int32, file guest.Pointer) guest.Pointer {
	return fgets(p, to, size, file)
}

func fgetwsChecked(p *guest.Process, to guest.Pointer, _ uint64, size int32, file guest.Pointer) guest.Pointer {
	return fgetws(p, to, size, file)
}

func freadChecked(p *guest.Process, to guest.Pointer, _, size, count uint64, file guest.Pointer) uint64 {
	return fread(p, to, size, count, file)
}

func fortifiedH() guest.Library {
	return header("stdio.h", fortifiedFamily[guest.Rest](""), fortifiedFamily[guest.VaList]("v"), []guest.Function{
		guest.Func1("__gets_chk", gets),
		guest.Func4("__fgets_chk", fgetsChecked).Also("__fgets_unlocked_chk"),
		guest.Func4("__fgetws_chk", fgetwsChecked).Also("__fgetws_unlocked_chk"),
		guest.Func5("__fread_chk", freadChecked).Also("__fread_unlocked_chk"),
	})
}
