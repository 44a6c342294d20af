package repl

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
)

// Each long session repeats some entries, with a new number in place of # each time.
var longSessions = []struct {
	name    string
	entries []string
}{
	{"values", []string{"%v# = add i64 #, 1"}},
	{"rebindings", []string{"%v = add i64 #, 1"}},
	{"allocas", []string{"%v# = alloca i32"}},
	{"blocks", []string{"%v# = call ptr @malloc(i64 8)", ":print %v#"}},
	{"globals", []string{"@g# = global i32 #", "%v = load i32, ptr @g#"}},
	{"types", []string{"%t# = type { i32, i64 }", "%v = getelementptr %t#, ptr null, i64 1"}},
	{"functions", []string{
		"define ptr @f#() {\n %a = alloca i8\n %p = call ptr @malloc(i64 8)\n ret ptr %p\n}", "%v = call ptr @f#()",
	}},
}

func play(enter func(string) string, entries []string, from, to int) {
	for i := from; i < to; i++ {
		for _, entry := range entries {
			enter(strings.ReplaceAll(entry, "#", fmt.Sprint(i)))
		}
	}
}

func TestALineCostsTheSameLateInASession(t *testing.T) {
	enter := openSession(t, "")
	bytesFor := func(from, to int) uint64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		play(enter, longSessions[0].entries, from, to)
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	early := bytesFor(0, 200)
	bytesFor(200, 2000)
	if late := bytesFor(2000, 2200); late > early+early/4 {
		t.Errorf("200 lines take %d bytes at first, and %d after 2,000 names", early, late)
	}
}

// In a long session replaced lines are unloaded many at a time, around those that allocas still need.
func TestALongSessionKeepsWhatItsNamesNeed(t *testing.T) {
	enter := openSession(t, "")
	enter(":reset gc")
	play(enter, []string{
		"%local# = alloca i32", "store i32 #, ptr %local#", "%dropped = call ptr @malloc(i64 #)",
		"define ptr @f#() {\n %p = call ptr @malloc(i64 1)\n ret ptr %p\n}", "%kept# = call ptr @f#()",
	}, 0, 300)
	for entry, want := range map[string]string{
		":print %local7":               "stack %local7+0 (4 bytes)",
		"%n = load i32, ptr %local299": "%n = i32 299",
		":why %kept150":                "%kept150 -> #302",
		":gc":                          "marked  599 bytes in 301 blocks",
	} {
		if got := enter(entry); !strings.Contains(got, want) {
			t.Errorf("%s gives %q, want %q in it", entry, got, want)
		}
	}
}

func BenchmarkScaling(b *testing.B) {
	for _, session := range longSessions {
		for _, n := range []int{2_000, 20_000} {
			b.Run(fmt.Sprintf("%s=%d", session.name, n), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					enter := openSession(b, "")
					play(enter, session.entries, 0, n)
					enter(":leaks")
					enter(":save " + os.DevNull)
				}
			})
		}
	}
}
