package ir_test

import (
	"regexp"
	"testing"

	"github.com/irrun/irrun/ir"
)

func TestLinkShared(t *testing.T) {
	const program = `
define i32 @choice() { ret i32 1 }
declare i32 @ask()
define i32 @main() {
  %answer = call i32 @ask()
  ret i32 %answer
}`
	const ask = `
define i32 @ask() {
  %choice = call i32 @choice()
  ret i32 %choice
}`
	for name, c := range map[string]struct {
		visibility string
		library    ir.SharedLibrary
		want       string
	}{
		"the program's prevails": {want: "1"},
		"hidden":                 {visibility: "hidden", want: "2"},
		"protected":              {visibility: "protected", want: "2"},
		"listed as hidden":       {library: ir.SharedLibrary{Hidden: []string{"choice"}}, want: "2"},
		"symbolic":               {library: ir.SharedLibrary{IsSymbolic: true}, want: "2"},
	} {
		c.library.Module = soundModule(t, "library.ll", "define "+c.visibility+" i32 @choice() { ret i32 2 }"+ask)
		linked, err := ir.LinkShared(soundModule(t, "program.ll", program), c.library)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		text := linked.String()
		callee := regexp.MustCompile(`%choice = call i32 (@\S+)\(`).FindStringSubmatch(text)[1]
		definition := `define .*` + regexp.QuoteMeta(callee) + `\(\) {\s*0:\s*ret i32 (\d)`
		got := regexp.MustCompile(definition).FindStringSubmatch(text)
		if got == nil || got[1] != c.want {
			t.Errorf("%s: the library should get %s:\n%s", name, c.want, text)
		}
	}
}
