package libc

import (
	"slices"
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/libctest"
)

func TestLongCallsEndWhenTimeIsUp(t *testing.T) {
	const length = 4 * guest.PollInterval
	p := newProcess(t)
	long := strings.Repeat("a", length)
	s, wideS, letter := text(p, long), text(p, strings.Repeat("a\x00\x00\x00", length), "\x00\x00\x00"), text(p, "a")
	large := text(p, strings.Repeat("\x01\x01\x00\x00", 1000), "\x00\x00\x00")
	otherLarge := text(p, strings.Repeat("\x02\x01\x00\x00", 1000), "\x00\x00\x00")
	operands, tm := array(p, slices.Repeat([]guest.Pointer{letter}, length)...), p.NewObject("a tm", 64)
	options := array(p, slices.Repeat([]guest.Pointer{letter, guest.Null, guest.Null, guest.Null}, 10)...)
	for name, call := range map[string]func(){
		"strspn":                func() { narrow.strspn(p, s, letter) },
		"wcscspn, of two short": func() { wide.strcspn(p, large, otherLarge) },
		"strcasecmp":            func() { narrow.strcasecmp(p, s, s) },
		"strcasestr":            func() { strcasestr(p, s, text(p, "b")) },
		"strstr":                func() { strstr(p, s, text(p, "ab")) },
		"strstr, long needle":   func() { strstr(p, s, text(p, long[:length/2], "b")) },
		"memmem":                func() { memmem(p, s, length, text(p, "ab"), 2) },
		"wcslen":                func() { wide.strlen(p, wideS) },
		"wcscmp":                func() { wcscmp(p, wideS, wideS) },
		"wcswidth":              func() { wcswidth(p, wideS, noLimit) },
		"mbstowcs":              func() { mbstowcs(p, guest.Null, s, 0) },
		"wcstombs":              func() { wcstombs(p, guest.Null, wideS, 0) },
		"strftime":              func() { narrow.strftime(p, text(p, long), length, text(p, "%s%s%s"), tm) },
		"strptime":              func() { strptime(p, letter, text(p, "%n%n%n"), tm) },
		"arc4random_buf":        func() { arc4randomBuf(p, text(p, long), length) },
		"getopt":                func() { (&optionParser{process: p, argc: length, argv: operands}).run() },
		"getopt_long":           func() { (&optionParser{process: p, longOptions: options}).findLongOption(nil) },
		"getenv": func() {
			p.StorePointer(environAddress(p), operands)
			defer clearenv(p)
			getenv(p, letter)
		},
	} {
		libctest.Limit(p, 2)
		if end := libctest.Ending(call); end != any(libctest.ErrTimeUp) {
			t.Errorf("%s ends with %v, want the end of its time", name, end)
		}
	}
}

func TestAGiantWidthIsNotPadded(t *testing.T) {
	const room = longestTimeText + 1
	p := newProcess(t)
	to, format, tm := p.NewObject("a buffer", room), text(p, "%2000000000d"), p.NewObject("a tm", 64)
	if length := narrow.strftime(p, to, 100, format, tm); length != 0 {
		t.Errorf("the text is said to fit in 100 bytes, with a length of %d", length)
	}
	end := libctest.Ending(func() { narrow.strftime(p, to, room, format, tm) })
	if _, refused := end.(ending.Unsupported); !refused {
		t.Errorf("in a giant buffer it ends with %v, want a refusal", end)
	}
}
