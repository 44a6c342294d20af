package libc

import (
	"time"

	"github.com/irrun/irrun/vm/internal/guest"
	"github.com/irrun/irrun/vm/internal/libc/errno"
)

const (
	asctimeSize        = 26
	longestAsctimeSize = 72 // with every number as long as an int can be
)

var sharedAsctime = staticBuffer("the result of asctime and ctime", longestAsctimeSize)

func storeAsctime(p *guest.Process, tm, to guest.Pointer, room int) guest.Pointer {
	if tm == 0 {
		errno.Set(p, errno.EINVAL)
		return 0
	}
	text := loadTm(p, tm).Asctime()
	if len(text) >= room {
		errno.Set(p, errno.EOVERFLOW)
		return 0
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

// A tmZone looks up what strftime needs only for some conversions. Programs leave tm_zone unset otherwise.
type tmZone struct {
	process *guest.Process
	tm      guest.Pointer
}

func (z tmZone) Location() *time.Location { return localZone(z.process) }

func (z tmZone) Name() string {
	p := z.process
	if tmHasZone(p.Target) {
		if name := optionalString(p, p.LoadPointer(z.tm.Plus(tmZoneField(p.Target)))); len(name) > 0 {
			return string(name)
		}
	}
	daylight := loadTm(p, z.tm).Daylight
	if daylight < 0 {
		return ""
	}
	tzset(p)
	return string(optionalString(p, p.LoadPointer(pointerSlot(p, p.AddressOf(tzname), min(daylight, 1)))))
}

// strftime works in UTF-8, whatever the width of its characters.
func (t charType) strftime(p *guest.Process, to guest.Pointer, room uint64, format, tm guest.Pointer) uint64 {
	// Text that cannot fit in the object need not be made in full.
	limit := min(room, uint64(len(p.Rest(to)))/t.size(p)+1)
	text := loadTm(p, tm).Format(t.decode(p, format), tmZone{p, tm}, int(t.bytes(p, limit)))
	encoded := t.encode(p, text)
	length := uint64(len(encoded)) / t.size(p)
	if length >= room {
		p.Write(to, t.bytes(p, room))
		return 0
	}
	result := p.Write(to, t.bytes(p, length+1))
	clear(result[copy(result, encoded):])
	return length
}

func strptime(p *guest.Process, s, format, tm guest.Pointer) guest.Pointer {
	length, matches := ParseTime(p, string(p.CString(s)), string(p.CString(format)), tm)
	if !matches {
		return 0
	}
	return s.Plus(length)
}

func timeTextH() guest.Library {
	return guest.Library{Header: "time.h", Functions: []guest.Function{
		guest.Func1("asctime", asctime),
		guest.Func2("asctime_r", asctimeR),
		guest.Func1("ctime", ctime).Also("_ctime64"),
		guest.Func2("ctime_r", ctimeR),
		guest.Func4("strftime", narrow.strftime).Also("strftime_l"),
		guest.Func4("wcsftime", wide.strftime),
		guest.Func3("strptime", strptime).Also("strptime_l"),
	}}
}
