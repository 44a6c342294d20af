package scanf

import (
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/libctest"
)

// A text is a source that gives its filler for ever after, unless that is zero.
type text struct {
	rest   string
	filler byte
}

func (s *text) Peek() int {
	switch {
	case s.rest != "":
		return int(s.rest[0])
	case s.filler != 0:
		return int(s.filler)
	}
	return EOF
}

func (s *text) Get() int {
	c := s.Peek()
	s.rest = s.rest[min(1, len(s.rest)):]
	return c
}

// load reads what was stored, as the type of what is wanted.
func load(p *guest.Process, at guest.Pointer, like any) any {
	switch like.(type) {
	case int:
		return int(p.LoadInt(at, 4))
	case uint64:
		return p.LoadUint(at, 8)
	case float64:
		return math.Float64frombits(p.LoadUint(at, 8))
	}
	return string(p.CString(at))
}

func TestScan(t *testing.T) {
	p := libctest.NewProcess(t, "", nil)
	for _, test := range []struct {
		format, input string
		result        int32
		stored        []any
		rest          string
	}{
		{"%d%d", " -12\n+3x", 2, []any{-12, 3}, "x"},
		{"%i %i %i %i", "0x1f 017 19 08", 4, []any{31, 15, 19, 0}, "8"},
		{"%x", "0xg", 1, []any{0}, "g"},
		{"%2d%3x", "-12ffff", 2, []any{-1, 0x2ff}, "ff"},
		{"%hhu %b", "257 0b101", 2, []any{1, 5}, ""},
		{"%lu %ld", "-1 99999999999999999999", 2, []any{uint64(math.MaxUint64), uint64(math.MaxInt64)}, ""},
		{"%p %p", "(nil) 0x10", 2, []any{uint64(0), uint64(16)}, ""},
		{"%d", "-x", 0, []any{0}, "x"},
		{"%d", "  ", EOF, []any{0}, ""},
		{"%d %d", "1", 1, []any{1, 0}, ""},
		{"a%d", "", EOF, []any{0}, ""},
		{"a%d", "b", 0, []any{0}, "b"},
		{"%*d %n%%%n", "12  % ", 0, []any{4, 5}, " "},
		{"%2$d %1$d", "1 2", 2, []any{2, 1}, ""},
		{"%lf%lf%lf", "1.5e2-.25 0x1.8p1z", 3, []any{150.0, -0.25, 3.0}, "z"},
		{"%lf", "100ergs", 1, []any{100.0}, "rgs"},
		{"%lf %lf", "-INFx infinity", 1, []any{math.Inf(-1), 0.0}, "x infinity"},
		{"%lf", "infinite!", 0, []any{0.0}, "!"},
		{"%lf", ".e1", 0, []any{0.0}, "e1"},
		{"%3lf", "1.25", 1, []any{1.2}, "5"},
		{"%c%2c%3s%s", " ab cdefg h", 4, []any{" ", "ab", "cde", "fg"}, " h"},
		{"%[a-c]%[]-]%[^]x]", "cab]-dz]", 3, []any{"cab", "]-", "dz"}, "]"},
		{"%[c-a]", "a-cb", 1, []any{"a-c"}, "b"},
		{"%[a]", "b", 0, []any{""}, "b"},
		{"%[a", "a", 0, []any{""}, "a"},
		{"%lc", "A", 1, []any{65}, ""},
		{"%Id", "-1", 1, []any{uint64(math.MaxUint32)}, ""},
		{"%y", "", 0, nil, ""},
		{"%i", "0b1", 1, []any{0}, "b1"},
		{"%d ", "1 \n x", 1, []any{1}, "x"},
	} {
		var places []any
		for range test.stored {
			places = append(places, p.NewObject("a variable", 16))
		}
		source := &text{rest: test.input}
		result := Dialect{}.Scan(p, source, p.NewCString("a format", test.format), &libctest.Arguments{Values: places})
		for i, like := range test.stored {
			places[i] = load(p, places[i].(guest.Pointer), like)
		}
		want, got := []any{test.result, test.stored, test.rest}, []any{result, places, source.rest}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%q of %q (-want +got):\n%s", test.format, test.input, diff)
		}
	}
}

func TestBinaryPrefixOfC23(t *testing.T) {
	p := libctest.NewProcess(t, "", nil)
	at := p.NewObject("a variable", 4)
	format := p.NewCString("a format", "%i")
	Dialect{C23: true}.Scan(p, &text{rest: "-0B101"}, format, &libctest.Arguments{Values: []any{at}})
	if got := p.LoadInt(at, 4); got != -5 {
		t.Errorf("got %d, want -5", got)
	}
}

func TestCommonPathAllocatesNothing(t *testing.T) {
	p := libctest.NewProcess(t, "", nil)
	format, at := p.NewCString("a format", "%d %s %[a-z]"), p.NewObject("a variable", 8)
	source, values, arguments := &text{}, []any{at, at, at}, &libctest.Arguments{}
	if got := testing.AllocsPerRun(10, func() {
		source.rest, arguments.Values = "1 two three", values
		Dialect{}.Scan(p, source, format, arguments)
	}); got != 0 {
		t.Errorf("a call allocates %v times", got)
	}
}

func TestLongFormatPolls(t *testing.T) {
	p := libctest.NewProcess(t, "", nil)
	format := p.NewCString("a format", strings.Repeat(" ", 10000))
	libctest.Limit(p, 3)
	if got := libctest.Ending(func() { Dialect{}.Scan(p, &text{}, format, nil) }); got != any(libctest.ErrTimeUp) {
		t.Errorf("the call ends with %v, want %v", got, libctest.ErrTimeUp)
	}
}

func TestEndlessInputPolls(t *testing.T) {
	p := libctest.NewProcess(t, "", nil)
	for format, filler := range map[string]byte{" ": ' ', "%*s": 'a', "%*[a]": 'a', "%*d": '0', "%*f": '1'} {
		libctest.Limit(p, 3)
		scan := func() { Dialect{}.Scan(p, &text{filler: filler}, p.NewCString("a format", format), nil) }
		if got := libctest.Ending(scan); got != any(libctest.ErrTimeUp) {
			t.Errorf("%q ends with %v, want %v", format, got, libctest.ErrTimeUp)
		}
	}
}

func TestEndlessInputRunsOutOfMemory(t *testing.T) {
	p := libctest.NewProcess(t, "", nil)
	for _, format := range []string{"%ms", "%d"} {
		at := p.NewObject("a variable", 8)
		arguments := &libctest.Arguments{Values: []any{at}}
		got := Dialect{}.Scan(p, &text{filler: '1'}, p.NewCString("a format", format), arguments)
		if stored := p.LoadUint(at, 8); got != EOF || stored != 0 {
			t.Errorf("%q gives %d and stores %d, want EOF and nothing", format, got, stored)
		}
	}
}
