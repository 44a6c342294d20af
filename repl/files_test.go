package repl

import (
	"errors"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/irrun/irrun/vm"
)

func runScript(t *testing.T, script string, machine vm.Options) (said string, err error) {
	var out strings.Builder
	err = Run(Options{In: strings.NewReader(script), Out: &out, Err: &out, Load: loadForTest(t), Machine: machine})
	return out.String(), err
}

const (
	pairModule = `%pair = type {
  i32, i32
}
define i32 @main() {
  ret i32 3
}
`
	pairScript = `:load pair.ll
:start
:list
%p = alloca %pair
define i32 @one() { ; größe
  ret i32 1
}
call i32 @one()
call i32 @getchar()
A
:save saved.ll
`
)

func TestTextIsTheSameHoweverItWasSaved(t *testing.T) {
	t.Chdir(t.TempDir())
	crlf := func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(crlf(text))
			return encoded
		}
	}
	result := func(save func(string) string) string {
		writeFile(t, "pair.ll", []byte(save(pairModule)))
		said, err := runScript(t, save(pairScript), vm.Options{})
		if err != nil {
			t.Fatalf("%v:\n%s", err, said)
		}
		return said + string(readFile(t, "saved.ll"))
	}
	want := result(strings.Clone)
	for name, save := range map[string]func(string) string{
		"CRLF":             crlf,
		"byte-order mark":  func(text string) string { return "\ufeff" + text },
		"UTF-16":           utf16(unicode.LittleEndian),
		"UTF-16BE":         utf16(unicode.BigEndian),
		"no final newline": strings.TrimSpace,
	} {
		if diff := cmp.Diff(want, result(save)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestPathsAreTakenAsPeopleWriteThem(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"my first.ll", "größe 一.ll", "#1.ll", "ann's.ll"} {
		for _, typed := range []string{name, `"` + name + `"`} {
			said, err := runScript(t, ":save "+typed+"\n:load "+typed, vm.Options{})
			if err := errors.Join(err, os.Remove(name)); err != nil {
				t.Errorf("%s: %v\n%s", typed, err, said)
			}
		}
	}
}

func TestSavingSparesALoadedFile(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "pair.ll", []byte(pairModule))
	said, err := runScript(t, ":load pair.ll\n:save ./pair.ll", vm.Options{})
	if left := string(readFile(t, "pair.ll")); !errors.Is(err, ErrLineFailed) || left != pairModule {
		t.Errorf("it says %q, and leaves %q", said, left)
	}
}

func TestASandboxShowsOnlyLoadedFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "list.c", []byte("private"))
	writeFile(t, "list.ll", []byte(`define void @main() {
		ret void, !dbg !DILocation(line: 1, scope: !DIFile(filename: "list.c"))
	}`))
	for _, hasAccess := range []bool{false, true} {
		said, _ := runScript(t, ":load list.ll\n:start\n:list", vm.Options{HostAccess: hasAccess})
		if strings.Contains(said, "private") != hasAccess {
			t.Errorf("with HostAccess %v, it says:\n%s", hasAccess, said)
		}
	}
}

// A disk has room for so many bytes.
type disk struct{ room int }

var errDiskFull = errors.New("the disk is full")

func (d *disk) Write(data []byte) (int, error) {
	d.room -= len(data)
	if d.room < 0 {
		return 0, errDiskFull
	}
	return len(data), nil
}

func TestOutputThatFailsEndsTheSession(t *testing.T) {
	const endless = "define void @main() {\n br label %on\non:\n call i32 @putchar(i32 10)\n br label %on\n}\n"
	t.Chdir(t.TempDir())
	for _, script := range []string{":help", endless + ":run", endless + ":start\ncall void @main()"} {
		in := strings.NewReader(script + "\n:save reached.ll")
		err := Run(Options{In: in, Out: &disk{room: 200}, Err: io.Discard})
		if _, absent := os.Stat("reached.ll"); !errors.Is(err, errDiskFull) || absent == nil {
			t.Errorf("%q ends with %v", script, err)
		}
	}
}
