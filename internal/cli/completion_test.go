package cli

import (
	"flag"
	"strings"
	"testing"
)

// brief spells an offer on one line, without descriptions.
func brief(o offer) string {
	words := []string{string(o.paths)}
	for _, each := range o.candidates {
		words = append(words, o.kept+each.text)
	}
	return strings.TrimSpace(strings.Join(words, " "))
}

func TestOffers(t *testing.T) {
	for line, want := range map[string]string{
		"irrun de":                           "files demo",
		"irrun --stats de":                   "files",
		"irrun -hea":                         "-heap= -heap-profile=",
		"irrun --heap=":                      "--heap=freelist --heap=arena --heap=gc",
		"irrun --heap gc --max-st":           "--max-stack= --max-steps=",
		"irrun --report --stats --sandb":     "--sandbox",
		"irrun --max-heap ":                  "",
		"irrun --absent=":                    "",
		"irrun --cc ":                        "files",
		"irrun -- --":                        "files",
		"irrun - --":                         "files",
		"irrun --warn=uninitialized,un":      "--warn=uninitialized,undefined-arithmetic",
		"irrun --warn='a\nb,un":              "",
		"irrun opt --passes hoist-alloc,h":   "hoist-alloc,heap-to-stack",
		"irrun check --hea":                  "",
		"irrun demo leak ":                   "",
		"irrun demo leak -":                  "--help -o",
		"irrun demo leak -o ":                "files",
		"irrun trace --wat":                  "--watch",
		"irrun trace --watch ":               "files",
		"irrun help tr":                      "trace",
		"irrun completion ":                  "bash zsh fish",
		`irrun --cflags "-I 'a b'" "--stats`: "--stats",
	} {
		if got := brief(offerFor(wordsUpToCursor(line))); got != want {
			t.Errorf("%q is offered %q, want %q", line, got, want)
		}
	}
}

func TestNewFlagsAreOffered(t *testing.T) {
	var flags flag.FlagSet
	flags.String("into", "", "write into `DIR`")
	choice(&flags, new(string), "mood", "how it feels", "calm", "cross")
	for typed, want := range map[string]string{
		"--i":       "\n\n--into=\twrite into DIR\n",
		"--into=a":  "folders\n--into=\n",
		"--mood=cr": "\n--mood=\ncross\t\n",
	} {
		if got := offerFlags(&flags, typed).String(); got != want {
			t.Errorf("%q is offered %q, want %q", typed, got, want)
		}
	}
}
