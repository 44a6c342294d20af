package libc

import (
	"math"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/calendar"
	"github.com/irrun/irrun/internal/lib/libc/charset"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

const (
	asctimeSize        = 26
	longestAsctimeSize = 72 // with every number as long as an int can be
)

var sharedAsctime = unguarded(
	staticBuffer("the result of asctime and ctime", longestAsctimeSize), "asctime_r, ctime_r or strftime")

func storeAsctime(p *guest.Process, tm, to guest.Pointer, room int) guest.Pointer {
	if tm.IsNull() {
		return failNull(p, errno.EINVAL)
	}
	const latestYear = math.MaxInt32 - 1900
	t := loadTm(p, tm, calendar.AsctimeFields)
	text := t.Asctime()
	if len(text) >= room || t.Year > latestYear {
		return failNull(p, errno.EOVERFLOW)
	}
	return storeText(p, to, text)
}

func asctime(p *guest.Process, tm guest.Pointer) guest.Pointer {
	return storeAsctime(p, tm, p.AddressOf(sharedAsctime), longestAsctimeSize)
}

func asctimeR(p *guest.Process, tm, to guest.Pointer) guest.Pointer {
	return storeAsctime(p, tm, to, asctimeSize)
}

func ctime(p *guest.Process, instant guest.Pointer) guest.Pointer {
	return asctime(p, localtime(p, instant))
}

var ctimeScratch = &guest.Variable{Name: "the struct tm of ctime_r", Size: tmSize}

func ctimeR(p *guest.Process, instant, to guest.Pointer) guest.Pointer {
	return asctimeR(p, localtimeR(p, instant, p.AddressOf(ctimeScratch)), to)
}

// A tmContext looks up what strftime needs only for some conversions. Programs leave tm_zone unset otherwise.
type tmContext struct {
	*guest.Process
	tm guest.Pointer
}

func (c tmContext) Location() *time.Location { return localZone(c.Process) }

func (c tmContext) ZoneName() string {
	p := c.Process
	if tmHasZone(p.Target) {
		if name := optionalString(p, p.LoadPointer(c.tm.Plus(tmZoneField(p.Target)))); len(name) > 0 {
			return string(name)
		}
	}
	daylight := loadTm(p, c.tm, calendar.Daylight).Daylight
	if daylight < 0 {
		return ""
	}
	tzset(p)
	return string(optionalString(p, p.LoadPointer(pointerSlot(p, p.AddressOf(tzname), min(daylight, 1)))))
}

// longestTimeText bounds what strftime builds in the host's memory.
const longestTimeText = 1 << 24

// conversion matches one of strftime's, with its flags, and gives its letter.
var conversion = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%[-_0^#0-9EO]*(.)`) })

// RequireTimeConventions refuses a format whose result would depend on what irrun lacks of a locale.
func RequireTimeConventions(p *guest.Process, locale, format string) {
	if !charset.IsRegional(locale) {
		return
	}
	for _, found := range conversion().FindAllStringSubmatch(format, -1) {
		switch letter := found[1]; {
		case strings.ContainsAny(letter, "aAbBh"):
			charset.TimeNames.RequireIn(p, locale)
		case strings.ContainsAny(letter, "cxXrpP"):
			charset.TimeFormats.RequireIn(p, locale)
		}
	}
}

// formatTm may stop early once the text has limit bytes.
func formatTm(p *guest.Process, format string, tm guest.Pointer, limit int) []byte {
	t := loadTm(p, tm, calendar.FormatFields(format))
	return t.Format(format, tmContext{Process: p, tm: tm}, limit)
}

// strftime works in UTF-8, whatever the width of its characters.
func (t charType) strftime(p *guest.Process, to guest.Pointer, room uint64, format, tm guest.Pointer) uint64 {
	// Text that cannot fit in the object need not be made in full.
	limit := t.bytes(p, min(room, p.Extent(to)/t.size(p)+1))
	pattern := t.decode(p, format)
	RequireTimeConventions(p, charset.Of(p).Names["LC_TIME"], pattern)
	text := formatTm(p, pattern, tm, int(min(limit, longestTimeText)))
	if len(text) >= longestTimeText {
		p.Unsupported("the text of a time takes %d bytes or more", longestTimeText)
	}
	encoded := t.encode(p, text)
	length := uint64(len(encoded)) / t.size(p)
	if length >= room {
		p.CheckWritable(to, t.bytes(p, room))
		return 0
	}
	terminator := make([]byte, t.size(p))
	p.Store(to, append(encoded, terminator...))
	return length
}

func strptime(p *guest.Process, s, format, tm guest.Pointer) guest.Pointer {
	RequireTimeConventions(p, charset.Of(p).Names["LC_TIME"], string(p.CString(format)))
	length, matches := ParseTime(p, string(p.CString(s)), string(p.CString(format)), tm)
	if !matches {
		return guest.Null
	}
	return s.Plus(length)
}

func timeTextH() guest.Library {
	return guest.Library{Header: "time.h", Functions: []guest.Function{
		guest.Func1("asctime", asctime),
		guest.Func2("asctime_r", asctimeR),
		guest.Func1("ctime", ctime).Also("_ctime64"),
		guest.Func2("ctime_r", ctimeR),
		guest.Func4("strftime", narrow.strftime),
		withLocale(guest.Func4("strftime", narrow.strftime)),
		guest.Func4("wcsftime", wide.strftime),
		guest.Func3("strptime", strptime),
		withLocale(guest.Func3("strptime", strptime)),
	}}
}
