package driver

import (
	"strings"
	"testing"
)

func parse(t *testing.T, line string) *Command {
	t.Helper()
	command, err := Parse(strings.Fields(line), false)
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return command
}

func TestFlagsForClang(t *testing.T) {
	for flags, want := range map[string]string{
		"-O3 -g0 -s -D_FORTIFY_SOURCE=2 -D _FORTIFY_SOURCE -DNDEBUG": "-DNDEBUG",
		"-I -o.d -include -c.h -std=c99":                             "-I -o.d -include -c.h -std=c99",
		"-L lib -lm -Wl,-rpath,lib -Xlinker -z -Xlinker now -Wall":   "-Wall",
		"-ffile-prefix-map=/src=. -fdebug-prefix-map=/src=.":         "-fmacro-prefix-map=/src=.",
	} {
		if got := strings.Join(parse(t, "a.c "+flags).Flags, " "); got != want {
			t.Errorf("%s gave %q, want %q", flags, got, want)
		}
	}
}

// These are the names that clang chooses.
func TestNamesOfRules(t *testing.T) {
	for line, want := range map[string]string{
		"-c src/a.c":                         " ",
		"-c src/a.c -MMD":                    "a.d -MMD -MQ a.o",
		"-c src/a.c -MD -MP -o out/a.c.o":    "out/a.c.d -MD -MP -MQ out/a.c.o",
		"-c src/a.c -MD -MT all -MF a.rule":  "a.rule -MD -MT all",
		"src/a.c -Wp,-MMD,deps/a.d -o a.exe": "deps/a.d -MMD -MQ a.exe",
	} {
		command := parse(t, line)
		file, flags := command.DependenciesOf(command.Inputs[0])
		if got := file + " " + strings.Join(flags, " "); got != want {
			t.Errorf("%s gave %q, want %q", line, got, want)
		}
	}
}

func TestWhatIsLeftToClang(t *testing.T) {
	for line, want := range map[string]bool{
		"-E a.c": true, "-MM a.c": true, "-S a.c": true, "-v": true, "-c a.h": true, "-print-search-dirs": true,
		"-v a.c": false, "-MD a.c": false, "a.c a.h": false, "-I -E a.c": false,
	} {
		if got := parse(t, line).Forwarded != nil; got != want {
			t.Errorf("%s is forwarded: %v", line, got)
		}
	}
}
