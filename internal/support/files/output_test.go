//go:build unix

package files

import (
	"os"
	"strings"
	"testing"
)

func wantRefusal(t *testing.T, err error, reason string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), reason) {
		t.Errorf("got %v, want a refusal with %q", err, reason)
	}
}

func TestNoOutputReplacesASource(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"a.c": "", "b.C": "", "c.Cpp": "", "d.c++": "", "e.H": "", "f.hpp": "", "g.inc": "", "h.RS": "", "i.S": "",
		"vector":     "// -*- C++ -*-\n/* A licence. */\n#ifndef VECTOR\n",
		"wide":       "\xFF\xFE#\x00i\x00f\x00 \x00",
		"a.c.backup": "int main(void) {}\n",
		"script":     "use std::io;\nfn main() {}\n",
	} {
		must(t, os.WriteFile(name, []byte(text), 0o600))
		for _, kind := range []Kind{Report, Profile, Page, IR} {
			wantRefusal(t, Output{name, kind}.Write([]byte("new")), "would be overwritten")
		}
		wantText(t, name, text)
	}
}

func TestOnlyIRReplacesIR(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"a.ll": "", "b.BC": "", "text": "; mine\ndefine void @f() {\n", "bitcode.o": "BC\xC0\xDE",
	} {
		must(t, os.WriteFile(name, []byte(text), 0o600))
		wantRefusal(t, Output{name, Report}.Write([]byte("new")), "would be overwritten")
		must(t, Output{name, IR}.Write([]byte("new")))
		wantText(t, name, "new")
	}
}

func TestEarlierOutputsAreReplaced(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, text := range []string{"", "old\n", "{\n  \"version\": 1,", "<!doctype html>\n#include <stdio.h>\n"} {
		must(t, os.WriteFile("out", []byte(text), 0o600))
		must(t, Output{"out", Page}.Write([]byte("new")))
		wantText(t, "out", "new")
	}
}

func TestLinksDoNotLeadToASource(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("far", 0o700))
	must(t, os.WriteFile("near.h", []byte("extern int x;"), 0o600))
	must(t, os.WriteFile("far/far.h", []byte("extern int x;"), 0o600))
	must(t, os.Symlink("far/far.h", "symbolic"))
	wantRefusal(t, Check(nil, Output{"symbolic", Report}), "far.h, which is a header")
	must(t, os.Link("near.h", "hard"))
	wantRefusal(t, Check(nil, Output{"hard", Report}), "near.h, which is a header")
	must(t, os.Link("far/far.h", "unseen"))
	wantRefusal(t, Check(nil, Output{"unseen", Report}), "a hard link elsewhere")
	wantRefusal(t, Check([]string{"far/main.c"}, Output{"unseen", Report}), "far.h, which is a header")
}

func TestTwoOutputsDoNotShareAFile(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Symlink("new", "dangling"))
	must(t, os.Symlink(".", "here"))
	for _, other := range []string{"new", "dangling", "here/new"} {
		wantRefusal(t, Check(nil, Output{"new", Report}, Output{other, Profile}), "would both be written")
	}
	must(t, Check(nil, Output{"new", Report}, Output{"other", Profile}))
}
