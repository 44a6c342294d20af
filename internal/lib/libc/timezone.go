package libc

import (
	"path"
	"strings"
	"time"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/calendar"
)

// What tzset tells the program.
var (
	tzname   = &guest.Variable{Name: "tzname", Size: tznameSize, Init: initTzname}
	timezone = &guest.Variable{Name: "timezone", Size: func(t *abi.Target) int { return t.LongSize }}
	daylight = &guest.Variable{Name: "daylight", Size: guest.IntSize}
)

func tznameSize(t *abi.Target) int { return 2 * t.PointerSize }

func initTzname(p *guest.Process, at guest.Pointer) {
	storePointers(p, at, zoneName(p, "GMT"), zoneName(p, "GMT"))
}

func zoneName(p *guest.Process, name string) guest.Pointer {
	return sharedText(p, "the name of a time zone", name)
}

type zoneState struct {
	location *time.Location
	setting  string // the value of TZ that gave it
	isSet    bool
}

var zones = guest.NewState[zoneState](nil)

// localZone returns the zone that the program's TZ names, or else the host's.
func localZone(p *guest.Process) *time.Location {
	state := zones.Of(p)
	name, isSet := setting(p, "TZ")
	isStale := state.location == nil || state.setting != name || state.isSet != isSet
	if isStale {
		now := p.Host.Now()
		*state = zoneState{location: now.Location(), setting: name, isSet: isSet}
		if isSet {
			state.location = loadZone(p, strings.TrimPrefix(name, ":"))
		}
		announceZone(p, now.In(state.location))
	}
	return state.location
}

func tzset(p *guest.Process) { localZone(p) }

// loadZone takes a name for a file of the zone database if there is one, and else for a POSIX rule.
func loadZone(p *guest.Process, name string) *time.Location {
	const largestZone = 1 << 16
	file := name
	if !path.IsAbs(name) {
		file = "/usr/share/zoneinfo/" + name
	}
	if location, err := time.LoadLocationFromTZData(name, readHostFile(p, file, 0, largestZone)); err == nil {
		return location
	}
	return calendar.ZoneOfRule(name)
}

// announceZone sets tzname, timezone and daylight.
func announceZone(p *guest.Process, now time.Time) {
	standard, _ := calendar.Nearest(now, false)
	summer, hasSummer := calendar.Nearest(now, true)
	if !hasSummer {
		summer = standard
	}
	standardName, offset := standard.Zone()
	summerName, _ := summer.Zone()
	storePointers(p, p.AddressOf(tzname), zoneName(p, standardName), zoneName(p, summerName))
	p.StoreInt(p.AddressOf(timezone), p.Target.LongSize, int64(-offset))
	p.StoreInt(p.AddressOf(daylight), 4, 0)
	if hasSummer {
		p.StoreInt(p.AddressOf(daylight), 4, 1)
	}
}
