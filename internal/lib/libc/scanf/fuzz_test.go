package scanf_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/libctest"
	"github.com/irrun/irrun/internal/lib/libc/stdio"
	"github.com/irrun/irrun/internal/support/softfloat"
)

var libraries = stdio.Libraries()

// An experiment scans one input in several ways.
type experiment struct {
	libctest.Caller
	input string
}

func (e experiment) narrow(text string) guest.Pointer { return e.Process.NewCString("a string", text) }
func (e experiment) wide(text string) guest.Pointer   { return libctest.NewWideString(e.Process, text) }

// stream has a buffer of a few bytes, so that every token crosses its end.
func (e experiment) stream() guest.Pointer {
	address, _ := e.Call("fmemopen", e.narrow(e.input), len(e.input), e.narrow("r"))
	file := guest.Untagged(uint64(address))
	e.Call("setvbuf", file, e.Process.NewObject("a buffer", 3), 0, 3)
	return file
}

// scan makes an argument of each size, where zero is null and 1 no pointer at all. It describes what came of the call.
func (e experiment) scan(name string, source, format guest.Pointer, sizes []byte) string {
	p, arguments := e.Process, []any{source, format}
	for _, size := range sizes[:min(len(sizes), 8)] {
		switch size {
		case 0:
			arguments = append(arguments, 0)
		case 1:
			arguments = append(arguments, softfloat.NaN(softfloat.Double))
		default:
			arguments = append(arguments, p.NewObject("a variable", uint64(size)))
		}
	}
	count, returned := e.Call(name, arguments...)
	if count < -1 || count > int64(strings.Count(string(p.Read(format, p.Extent(format))), "%")) {
		e.T.Errorf("%s counts %d", name, count)
	}
	outcome := fmt.Sprint(count, returned)
	for _, argument := range arguments[2:] {
		if at, ok := argument.(guest.Pointer); ok {
			outcome += fmt.Sprintf(" %x", p.Read(at, p.Extent(at)))
		}
	}
	return outcome
}

// checkSources wants the same from a string and a stream, and for ASCII also from their wide forms.
func (e experiment) checkSources(format string, sizes []byte) {
	narrow := e.scan("sscanf", e.narrow(e.input), e.narrow(format), sizes)
	stream := e.scan("fscanf", e.stream(), e.narrow(format), sizes)
	wide := e.scan("swscanf", e.wide(e.input), e.wide(format), sizes)
	if strings.Contains(format, "m") { // each call stores other pointers
		return
	}
	if narrow != stream || libctest.IsASCII(format+e.input) && narrow != wide {
		e.T.Errorf("the outcomes differ:\nsscanf  %s\nfscanf  %s\nswscanf %s", narrow, stream, wide)
	}
}

// checkWidths gives each conversion just the room that its width needs.
func (e experiment) checkWidths(width int, members string) {
	p, unit := e.Process, e.Process.Target.WideCharSize
	set := "[" + strings.ReplaceAll(members, "]", "") + "a]"
	for _, c := range []struct {
		verb string
		room int
	}{
		{"c", width}, {"s", width + 1}, {set, width + 1},
		{"lc", width * unit}, {"ls", (width + 1) * unit}, {"l" + set, (width + 1) * unit},
	} {
		format := fmt.Sprint("%", width, c.verb)
		buffer := p.NewObject("a buffer", uint64(c.room))
		if _, returned := e.Call("sscanf", e.narrow(e.input), e.narrow(format), buffer); !returned {
			e.T.Errorf("%q writes more than %d bytes", format, c.room)
		}
	}
	for _, verb := range []string{"i", "x", "p", "Lf"} {
		format := fmt.Sprint(" %n%*", width, verb, "%n")
		before, after := p.NewObject("an int", 4), p.NewObject("an int", 4)
		e.Call("sscanf", e.narrow(e.input), e.narrow(format), before, after)
		if read := p.LoadInt(after, 4) - p.LoadInt(before, 4); read > int64(width) {
			e.T.Errorf("%q reads %d bytes", format, read)
		}
	}
}

func (e experiment) checkRoundTrips(bits uint64) {
	p := e.Process
	text, back := p.NewObject("a buffer", 80), p.NewObject("a variable", 8)
	trips := [][2]string{{"%lld", "%lld"}, {"%#llo", "%llo"}, {"%#llx", "%llx"}, {"%#llb", "%llb"}, {"%p", "%p"}}
	values := slices.Repeat([]any{int(bits)}, len(trips))
	if double := (softfloat.Float{Format: softfloat.Double, Low: bits}); !double.IsNaN() {
		trips = append(trips, [2]string{"%a", "%la"}, [2]string{"%.17g", "%lg"})
		values = append(values, double, double)
	}
	for i, trip := range trips {
		p.StoreUint(back, 8, ^bits)
		e.Call("sprintf", text, e.narrow(trip[0]), values[i])
		e.Call("sscanf", text, e.narrow(trip[1]), back)
		if p.LoadUint(back, 8) != bits {
			e.T.Errorf("%#x prints as %q, which reads as %#x", bits, p.CString(text), p.LoadUint(back, 8))
		}
	}
}

func FuzzScanf(f *testing.F) {
	for i, seed := range [][2]string{
		{"%d %i %hhu %lo %3x %b %p", "-1 0x1f 300 17 fffff 0b1 (nil)"},
		{"%f %lf %Lg %5a%n", "1e-3 -0x1.8p1 infinity nan(1)"},
		{"%c%3c %5s %ls%lc", "abcd words é€ x"},
		{"%[a-c]%*[^]x-]%2l[é-€]", "abcdefxéé"},
		{"%2$d,%1$ms %% %3$m[a-z]%mlc", "1,two % three!"},
		{"%2000000000c%4096$n", "short"},
		{"%s %d", "longer_than_its_buffer 1"},
		{"%d %d %d %d %d %d %d %d", "1 2 3 4 5 6 7 8"},
	} {
		f.Add(seed[0], seed[1], []byte{8, 16, 16, 16, 8, 4, 8}, math.Float64bits(0.1)<<i, uint8(i), uint8(i))
		f.Add(seed[0], seed[1], []byte{32, 32, 32, 0, 1}, uint64(i), uint8(3), uint8(4))
	}
	f.Fuzz(func(t *testing.T, format, input string, sizes []byte, bits uint64, width, setting uint8) {
		format, _, _ = strings.Cut(format[:min(len(format), 200)], "\x00")
		input, _, _ = strings.Cut(input[:min(len(input), 2000)], "\x00")
		libctest.LimitMemory(t, 16<<20)
		p := libctest.NewVariedProcess(t, setting)
		e := experiment{Caller: libctest.Caller{T: t, Process: p, Libraries: libraries}, input: input}
		e.checkSources(format, sizes)
		e.checkWidths(1+int(width), format)
		e.checkRoundTrips(bits)
	})
}
