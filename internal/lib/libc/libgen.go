package libc

import (
	"bytes"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
)

// basename is GNU's where the target has that one, which never writes to the path.
func basename(p *guest.Process, path guest.Pointer) guest.Pointer {
	if p.Target.System != abi.Linux {
		return xpgBasename(p, path)
	}
	return path.Plus(bytes.LastIndexByte(p.CString(path), '/') + 1)
}

// xpgBasename is POSIX's basename.
func xpgBasename(p *guest.Process, path guest.Pointer) guest.Pointer {
	text := optionalString(p, path)
	switch trimmed := bytes.TrimRight(text, "/"); {
	case len(text) == 0:
		return sharedText(p, "the result of basename", ".")
	case len(trimmed) == 0:
		return path.Plus(len(text) - 1)
	default:
		shorten(p, path, len(trimmed))
		return path.Plus(bytes.LastIndexByte(trimmed, '/') + 1)
	}
}

func dirname(p *guest.Process, path guest.Pointer) guest.Pointer {
	text := optionalString(p, path)
	directory := text
	if trimmed := bytes.TrimRight(text, "/"); len(trimmed) > 0 {
		directory = text[:bytes.LastIndexByte(trimmed, '/')+1]
	}
	switch trimmed := bytes.TrimRight(directory, "/"); {
	case len(directory) == 0:
		return sharedText(p, "the result of dirname", ".")
	case string(directory) == "//": // which POSIX lets be another root
		shorten(p, path, 2)
	default:
		shorten(p, path, max(len(trimmed), 1))
	}
	return path
}

// shorten cuts a string to a length. It writes nothing if the string has that length, so a constant may be given.
func shorten(p *guest.Process, s guest.Pointer, length int) {
	if p.LoadUint(s.Plus(length), 1) != 0 {
		p.StoreUint(s.Plus(length), 1, 0)
	}
}

func libgenH() guest.Library {
	return guest.Library{Header: "libgen.h", Functions: []guest.Function{
		guest.Func1("basename", basename),
		guest.Func1("__xpg_basename", xpgBasename),
		guest.Func1("dirname", dirname),
	}}
}
