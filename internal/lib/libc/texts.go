package libc

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

var sharedTexts = guest.NewState(func(*guest.Process) *map[string]guest.Pointer { return &map[string]guest.Pointer{} })

// sharedText returns a string that lasts as long as the program, and is made only once.
func sharedText(p *guest.Process, label, text string) guest.Pointer {
	texts := *sharedTexts.Of(p)
	if texts[text].IsNull() || string(p.CStringN(texts[text], uint64(len(text))+1)) != text {
		texts[text] = p.NewCString(label, text) // anew if the program has written to it
	}
	return texts[text]
}

// staticBuffer declares the memory in which a function leaves its result until the next call.
func staticBuffer(label string, size int) *guest.Variable {
	return &guest.Variable{Name: label, Size: func(*abi.Target) int { return size }}
}

// threadBuffer is staticBuffer where each thread has its own.
func threadBuffer(label string, size int) *guest.Variable {
	buffer := staticBuffer(label, size)
	buffer.IsPerThread = true
	return buffer
}

// unguarded marks what some functions keep between calls for all threads, and names the ones that keep nothing.
func unguarded(kept *guest.Variable, instead string) *guest.Variable {
	kept.RaceHint = "the library has only one of these for all threads; use " + instead
	return kept
}

func storeText(p *guest.Process, to guest.Pointer, text string) guest.Pointer {
	p.StoreCString(to, []byte(text))
	return to
}

// storeTruncated stores as much of a text as fits with a NUL, and reports whether that is all.
func storeTruncated(p *guest.Process, to guest.Pointer, room uint64, text string) bool {
	if room > 0 {
		storeText(p, to, text[:min(uint64(len(text)), room-1)])
	}
	return uint64(len(text)) < room
}

// optionalString takes null for the empty string.
func optionalString(p *guest.Process, s guest.Pointer) []byte {
	if s.IsNull() {
		return nil
	}
	return p.CString(s)
}

// prefix returns a string followed by ": ", or nothing if the string is null or empty.
func prefix(p *guest.Process, s guest.Pointer) string {
	if text := optionalString(p, s); len(text) > 0 {
		return string(text) + ": "
	}
	return ""
}

// failNull is [errno.Fail] for a function that returns a pointer.
func failNull(p *guest.Process, code errno.Code) guest.Pointer {
	errno.Set(p, code)
	return guest.Null
}
