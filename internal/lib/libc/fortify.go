package libc

import "github.com/irrun/irrun/internal/engine/guest"

// Under _FORTIFY_SOURCE a call also passes the room that the compiler sees at the destination.
// The plain function runs first, since its faults say more. What is left to catch here is an
// overrun from one member of a struct into the next.

func requireRoom(p *guest.Process, needed, room uint64) {
	if needed > room {
		chkFail(p)
	}
}

func chkFail(p *guest.Process) {
	AbortWith(p, "*** buffer overflow detected ***: terminated\n", "a fortified function overflowed its buffer")
}

func stackChkFail(p *guest.Process) {
	AbortWith(p, "*** stack smashing detected ***: terminated\n", "a function's stack guard was overwritten")
}

// fortifyCounted wraps a function that may write as many characters as its third argument says.
func fortifyCounted[A guest.Param, R guest.Result](
	name string, f func(*guest.Process, guest.Pointer, A, uint64) R,
) guest.Function {
	return guest.Func4(name, func(p *guest.Process, to guest.Pointer, from A, count, room uint64) R {
		result := f(p, to, from, count)
		requireRoom(p, count, room)
		return result
	})
}

// A stringCopy is strcpy or a function of its type.
type stringCopy func(p *guest.Process, to, from guest.Pointer) guest.Pointer

// fortifyTerminated wraps a function that leaves a string at its destination.
func (t charType) fortifyTerminated(name string, f stringCopy) guest.Function {
	return guest.Func3(name, func(p *guest.Process, to, from guest.Pointer, room uint64) guest.Pointer {
		result := f(p, to, from)
		requireRoom(p, t.strlen(p, to)+1, room)
		return result
	})
}

func (t charType) strncatChk(p *guest.Process, to, from guest.Pointer, limit, room uint64) guest.Pointer {
	t.strncat(p, to, from, limit)
	requireRoom(p, t.strlen(p, to)+1, room)
	return to
}

func memccpyChk(p *guest.Process, to, from guest.Pointer, last int32, limit, room uint64) guest.Pointer {
	result := memccpy(p, to, from, last, limit)
	requireRoom(p, limit, room)
	return result
}

func bzeroChk(p *guest.Process, to guest.Pointer, size, room uint64) {
	bzero(p, to, size)
	requireRoom(p, size, room)
}

func fortifyH() guest.Library {
	return guest.Library{
		Header: "string.h",
		Functions: []guest.Function{
			fortifyCounted("__memcpy_chk", narrow.memcpy),
			fortifyCounted("__mempcpy_chk", narrow.mempcpy),
			fortifyCounted("__memmove_chk", narrow.memmove),
			fortifyCounted("__memset_chk", narrow.memset).Also("__memset_explicit_chk"),
			fortifyCounted("__strncpy_chk", narrow.strncpy),
			fortifyCounted("__stpncpy_chk", narrow.stpncpy),
			fortifyCounted("__strlcpy_chk", narrow.strlcpy),
			fortifyCounted("__strlcat_chk", narrow.strlcat),
			narrow.fortifyTerminated("__strcpy_chk", narrow.strcpy),
			narrow.fortifyTerminated("__stpcpy_chk", narrow.stpcpy),
			narrow.fortifyTerminated("__strcat_chk", narrow.strcat),
			guest.Func4("__strncat_chk", narrow.strncatChk),
			guest.Func5("__memccpy_chk", memccpyChk),
			guest.Proc3("__explicit_bzero_chk", bzeroChk),

			fortifyCounted("__wmemcpy_chk", wide.memcpy),
			fortifyCounted("__wmempcpy_chk", wide.mempcpy),
			fortifyCounted("__wmemmove_chk", wide.memmove),
			fortifyCounted("__wmemset_chk", wide.memset),
			fortifyCounted("__wcsncpy_chk", wide.strncpy),
			fortifyCounted("__wcpncpy_chk", wide.stpncpy),
			fortifyCounted("__mbstowcs_chk", mbstowcs),
			fortifyCounted("__wcstombs_chk", wcstombs),
			wide.fortifyTerminated("__wcscpy_chk", wide.strcpy),
			wide.fortifyTerminated("__wcpcpy_chk", wide.stpcpy),
			wide.fortifyTerminated("__wcscat_chk", wide.strcat),
			guest.Func4("__wcsncat_chk", wide.strncatChk),

			guest.Proc0("__chk_fail", chkFail),
			guest.Proc0("__stack_chk_fail", stackChkFail).Also("__stack_chk_fail_local"),
		},
		Variables: []*guest.Variable{{Name: "__stack_chk_guard", Size: guest.PointerSize}},
	}
}
