package object

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func member(name, data string) string {
	return fmt.Sprintf("%-48s%-10d`\n%s%s", name, len(data), data, strings.Repeat("\n", len(data)%2))
}

func TestMembers(t *testing.T) {
	want := []Member{{Name: "a.o", Data: []byte("odd")}, {Name: "a rather long name.o", Data: []byte("even")}}
	for form, archive := range map[string]string{
		"GNU": member("/", "symbols") + member("//", "a rather long name.o/\n") + member("a.o/", "odd") +
			member("/0", "even"),
		"BSD": member("#1/12", "__.SYMDEF\x00\x00\x00symbols") + member("a.o", "odd") +
			member("#1/20", "a rather long name.oeven"),
	} {
		got, err := Members([]byte(archiveMagic + archive))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", form, err, diff)
		}
	}
}

func TestDamagedArchives(t *testing.T) {
	whole := member("a.o/", "data")
	for archive, want := range map[string]string{
		whole + whole[:30]:             "byte 72: it is cut short",
		whole[:62]:                     "byte 8: it is cut short",
		strings.Repeat("text\n", 20):   "no member begins there",
		member("/7", "data"):           "not in the table of names",
		member("#1/99", "name"):        "longer than its member",
		whole[:48] + "-4" + whole[50:]: "no member begins there",
	} {
		if _, err := Members([]byte(archiveMagic + archive)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", archive, err, want)
		}
	}
}
