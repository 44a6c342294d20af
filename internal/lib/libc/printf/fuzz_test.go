package printf_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"testing"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/libctest"
	"github.com/irrun/irrun/internal/lib/libc/stdio"
	"github.com/irrun/irrun/internal/support/softfloat"
)

var libraries = stdio.Libraries()

// pollLimit ends a call early enough to keep a text well within the heap.
const pollLimit = 16

// An experiment prints one format and its arguments in several ways.
type experiment struct {
	libctest.Caller
	arguments []any
}

// newExperiment makes an argument of each letter of types. Numbers take their bits from data.
func newExperiment(t *testing.T, types string, data []byte, setting uint8) *experiment {
	p := libctest.NewVariedProcess(t, setting)
	e := &experiment{Caller: libctest.Caller{T: t, Process: p, Libraries: libraries}}
	for i, letter := range []byte(types[:min(len(types), 12)]) {
		var bits [16]byte
		copy(bits[:], data[min(8*i, len(data)):])
		e.arguments = append(e.arguments, e.argument(letter, bits))
	}
	return e
}

func (e *experiment) argument(letter byte, bits [16]byte) any {
	p := e.Process
	low, high := binary.LittleEndian.Uint64(bits[:]), binary.LittleEndian.Uint64(bits[8:])
	switch letter {
	case 'f':
		return softfloat.Float{Format: softfloat.Double, Low: low}
	case 'L':
		at := p.NewCString("a number", string(bits[:]))
		return p.LoadFloat(at, p.Target.LongDouble)
	case 's':
		return p.NewCString("a string", string(bits[:high%16]))
	case 'S':
		return libctest.NewWideString(p, string(bits[:high%16]))
	case 'n':
		return p.NewObject("a counter", 1+high%8)
	case 'h':
		return int(int8(low))
	}
	return int(low)
}

// contents returns all from a pointer to the end of its object.
func (e *experiment) contents(at guest.Pointer) []byte {
	return e.Process.Read(at, e.Process.Extent(at))
}

// print gives a call the time of so many polls, and undoes what its %n stored.
func (e *experiment) print(name string, polls int, first ...any) (count int64, returned bool) {
	for _, argument := range e.arguments {
		if at, ok := argument.(guest.Pointer); ok {
			defer e.Process.Store(at, bytes.Clone(e.contents(at)))
		}
	}
	libctest.Limit(e.Process, polls)
	defer libctest.Limit(e.Process, math.MaxInt)
	return e.Call(name, slices.Concat(first, e.arguments)...)
}

// whole returns the text, if printing succeeds. Its length must be the count.
func (e *experiment) whole(format guest.Pointer) (text []byte, ok bool) {
	p := e.Process
	result := p.NewObject("a pointer", 8)
	count, returned := e.print("asprintf", pollLimit, result, format)
	if !returned || count == -1 {
		return nil, false
	}
	text = e.contents(p.LoadPointer(result))
	if count < 0 || int64(len(text)) != count+1 || text[count] != 0 {
		e.T.Fatalf("asprintf counts %d for %q", count, text)
	}
	return text[:count], true
}

func (e *experiment) checkPrefix(format guest.Pointer, text []byte, size int) {
	to := e.Process.NewObject("a buffer", uint64(size))
	count, returned := e.print("snprintf", 2*pollLimit, to, size, format)
	if !returned || count != int64(len(text)) {
		e.T.Fatalf("snprintf of %d bytes gives %d, %v for %q", size, count, returned, text)
	}
	if kept := min(size-1, len(text)); size > 0 {
		if got, want := e.contents(to)[:kept+1], string(text[:kept])+"\x00"; string(got) != want {
			e.T.Fatalf("snprintf of %d bytes stores %q, want %q", size, got, want)
		}
	}
}

// wide returns what swprintf makes of the format, if it succeeds.
func (e *experiment) wide(format string, size int) (text string, ok bool) {
	p, unit := e.Process, e.Process.Target.WideCharSize
	to := p.NewObject("a buffer", uint64(size*unit))
	count, returned := e.print("swprintf", pollLimit, to, size, libctest.NewWideString(p, format))
	if !returned || count == -1 {
		return "", false
	}
	if count >= int64(size) || p.LoadUint(to.Plus(int(count)*unit), unit) != 0 {
		e.T.Fatalf("swprintf counts %d of %d characters, and stores %q", count, size, e.contents(to))
	}
	characters := make([]rune, count)
	for i := range characters {
		characters[i] = rune(p.LoadUint(to.Plus(i*unit), unit))
	}
	return string(characters), true
}

func FuzzPrintf(f *testing.F) {
	data := []byte("\x05\x00\x00\x00\x00\x00\x00\x00é€ some text\x09")
	data = binary.LittleEndian.AppendUint64(data, math.Float64bits(0.1))
	for i, seed := range [][2]string{
		{"%d|%-+8.3lld|%#hho|% 05i|%#b|%w16x|%I64u", "dddhddd"},
		{"%*.*f|%#.0e|%G|%.3a|%LA|%.30Lg", "hhffffLL"},
		{"%s|%-9.2ls|%c|%5lc|%p|%m|%%|%é", "sSddd"},
		{"%3$s %1$*2$d %4$hn%1$.*2$x $", "dhsn"},
		{"%2000000000d", "d"},
		{"%.2000000000f", "f"},
		{"%9000s%hhn%s", "sns"},
		{"%d %s", "d"},
		{"%f %d", "df"},
		{"%1$d %1$a", "d"},
	} {
		f.Add(seed[0], seed[1], data, uint16(7*i), uint8(i))
		f.Add(seed[0], seed[1], data, uint16(9000), uint8(4))
	}
	f.Fuzz(func(t *testing.T, format, types string, data []byte, size uint16, setting uint8) {
		format = format[:min(len(format), 200)]
		libctest.LimitMemory(t, (16+len(format))<<20)
		e := newExperiment(t, types, data, setting)
		narrow := e.Process.NewCString("a format", format)
		text, ok := e.whole(narrow)
		if ok {
			e.checkPrefix(narrow, text, int(size))
		}
		wide, wideOK := e.wide(format, int(size))
		if ok && wideOK && libctest.IsASCII(format+string(text)+wide) && wide != string(text) {
			t.Errorf("swprintf gives %q, and asprintf %q", wide, text)
		}
	})
}
