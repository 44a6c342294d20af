package tests

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/irrun/irrun/internal/cli"
	"github.com/irrun/irrun/tests/internal/harness"
)

// outcomeOf writes a file and runs irrun on it.
// It returns the exit status and all the output, with FILE in place of the file's name.
func outcomeOf(t *testing.T, path, text string, words ...string) string {
	t.Helper()
	path = filepath.Join(t.TempDir(), path)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	var said bytes.Buffer
	status := cli.Main(append(words, path), cli.Streams{Out: &said, Err: &said})
	anonymize := strings.NewReplacer(path, "FILE", filepath.Base(path), "FILE")
	return fmt.Sprint(status, " ", anonymize.Replace(said.String()))
}

type savedForm struct{ path, text string }

// savedForms returns the ways in which editors and shells may save one text, each under a description.
func savedForms(text, ending string) map[string]savedForm {
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(crlf)
	return map[string]savedForm{
		"UTF-16":          {"My Übungen/Q&A <1> (it's $new)" + ending, little},
		"UTF-16BE":        {"prog" + ending, big},
		"CRLF":            {"prog" + ending, crlf},
		"CR":              {"prog" + ending, strings.ReplaceAll(text, "\n", "\r")},
		"byte-order mark": {"prog" + ending, "\uFEFF" + crlf},
		"no last newline": {"prog" + ending, strings.TrimSuffix(text, "\n")},
		"capitals":        {"PROG" + strings.Replace(ending, ".ll", ".LL", 1), text}, // .C is C++
		"odd path":        {"My Übungen/第 1 (it's $new)" + ending, text},
	}
}

func TestIRAsPeopleSaveIt(t *testing.T) {
	for name, text := range map[string]string{
		"a fault":   load(t, "../examples/dangling.ll").text,
		"a mistake": "; größe\ndefine i32 @main() {\n  ret i32 %\"größe\"\n}\n",
	} {
		for _, words := range [][]string{nil, {"check"}, {"dump"}, {"explain"}} {
			want := strings.TrimSpace(outcomeOf(t, "prog.ll", text, words...))
			for how, form := range savedForms(text, ".ll") {
				got := strings.TrimSpace(outcomeOf(t, form.path, form.text, words...))
				if diff := cmp.Diff(want, got); diff != "" {
					t.Errorf("%s, %s, %q: %s", name, how, words, diff)
				}
			}
		}
	}
}

func TestCAsPeopleSaveIt(t *testing.T) {
	const text = "int main(void) { // größe\n\tint größe[2];\n\tint *p = (void *)größe;\n\treturn p[2];\n}\n"
	compiler := "--cc=" + harness.NeedClang(t)
	want := outcomeOf(t, "prog.c", text, compiler)
	if !strings.Contains(want, "0 bytes past the end of `größe`") || !strings.Contains(want, "4 |     return p[2];") {
		t.Fatal(want)
	}
	for how, form := range savedForms(text, ".c") {
		if diff := cmp.Diff(want, outcomeOf(t, form.path, form.text, compiler)); diff != "" {
			t.Errorf("%s: %s", how, diff)
		}
	}
}

func TestWrongFilesHaveTheirCauseNamed(t *testing.T) {
	const homework = "// homework 3\nstatic long twice(long x) { return 2 * x; }\n\nint\nmain(void)\n{\n}\n"
	for _, each := range []struct{ text, want string }{
		{"", "the module is empty"},
		{"\uFEFF\r\n", "the module is empty"},
		{"#include <stdio.h>\nint main() {}\n", "this is C or C++ source"},
		{homework, "this is C or C++ source"},
		{"fn main() {\n    println!(\"hi\");\n}\n", "this is Rust source"},
		{"\x7FELF\x02\x01\x01\x00", "this is an ELF object"},
		{"!<arch>\n/               0  ", "this is an archive"},
		{"{\\rtf1\\ansi define i32 @main()}", "this is a word processor's"},
		{"<!DOCTYPE html>\n<html>", "this is a web page"},
		{"d\x00e\x00f\x00i\x00n\x00e\x00 \x00", "UTF-16 without a byte-order mark"},
		{"define i32 @helper() {\n  ret i32 0\n}\n", "there is no function @main to run; name another as the entry"},
		{"declare i32 @main()\n", "@main is declared, but has no body"},
	} {
		got := outcomeOf(t, "prog.ll", each.text)
		if !strings.HasPrefix(got, "125 FILE: error: ") || !strings.Contains(got, each.want) {
			t.Errorf("%q: got %s, want %q", each.text, got, each.want)
		}
	}
}
