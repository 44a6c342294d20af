package cli

import (
	"embed"
	"errors"
	"flag"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/google/shlex"

	"github.com/irrun/irrun/internal/teach/lesson"
)

// A shell's script knows no command or flag, so it never goes out of date. At each Tab it runs
// "irrun completion query LINE", where LINE ends at the cursor, and gets an [offer].
//
//go:embed completion
var completionScripts embed.FS

const completionDetails = `To have it in every new shell:
  bash   add to ~/.bashrc:                  eval "$(irrun completion bash)"
  zsh    add to ~/.zshrc, after compinit:   eval "$(irrun completion zsh)"
  fish   run once:                          irrun completion fish >~/.config/fish/completions/irrun.fish
`

func (inv *invocation) completion(args []string) int {
	if len(args) == 2 && args[0] == "query" {
		return inv.print(offerFor(wordsUpToCursor(args[1])).String())
	}
	script, err := completionScripts.ReadFile("completion/irrun." + strings.Join(args, " "))
	if err != nil {
		return inv.fail(errors.New("name one shell: bash, zsh or fish"))
	}
	return inv.print(string(script))
}

// An offer is what may complete a word.
type offer struct {
	paths      pathKind // which the shell lists itself, since it knows how to expand and quote them
	kept       string   // the start of the word that is complete already, such as --allow=uninitialized,
	candidates []candidate
}

type pathKind string

const (
	anyFiles    pathKind = "files"
	onlyFolders pathKind = "folders"
)

type candidate struct{ text, description string }

// String gives a line for the paths, one for what is kept, and one for each candidate, with a tab in it.
// Scripts that users have saved read this, so it must stay as it is.
func (o offer) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s\n%s\n", o.paths, o.kept)
	for _, each := range o.candidates {
		fmt.Fprintf(&text, "%s\t%s\n", each.text, each.description)
	}
	return text.String()
}

// wordsUpToCursor leaves out irrun's name. The last word is the one being typed, and may be empty or in an open quote.
func wordsUpToCursor(line string) (before []string, typed string) {
	const cursor = "\x00" // makes a word even where nothing is typed yet
	for _, closing := range []string{"", `"`, `'`} {
		if words, err := shlex.Split(line + cursor + closing); err == nil && len(words) > 1 {
			last := len(words) - 1
			return words[1:last], strings.TrimSuffix(words[last], cursor)
		}
	}
	return nil, ""
}

func offerFor(before []string, typed string) offer {
	chosen, words := chooseCommand(before)
	flags := new(settings).flagsOf(chosen)
	operand := chosen.firstOperand()
	takesFlags, hasOperand := true, false
	for i := 0; i < len(words) && takesFlags; i++ {
		switch word := words[i]; {
		case word == "--":
			takesFlags = false
		case word == "-" || !strings.HasPrefix(word, "-"):
			hasOperand = true
			takesFlags = operand != "FILE" // what follows an input is another, or the program's
		case takesNextWord(flags, word):
			if i++; i == len(words) {
				return offerValues(valueNameOf(flags, word), typed)
			}
		}
	}
	switch {
	case takesFlags && strings.HasPrefix(typed, "-"):
		return offerFlags(flags, typed)
	case len(before) == 0:
		return offer{paths: anyFiles, candidates: startingWith(typed, commandCandidates())}
	case hasOperand && operand != "FILE":
		return offer{}
	case operand == "COMMAND": // unlike the value of --cc, one of irrun's
		return offer{candidates: startingWith(typed, commandCandidates())}
	}
	return offerValues(operand, typed)
}

// firstOperand returns the usage's name for what follows the flags, such as FILE or bash|zsh|fish.
func (c command) firstOperand() string {
	for _, part := range regexp.MustCompile(`\[.*?]|\S+`).FindAllString(c.usage, -1) {
		name := strings.Trim(part, "[].")
		if !strings.HasPrefix(name, "-") && !strings.HasSuffix(strings.ToLower(name), "flags") {
			return name
		}
	}
	return ""
}

func takesNextWord(flags *flag.FlagSet, word string) bool {
	return !strings.Contains(word, "=") && valueNameOf(flags, word) != ""
}

// valueNameOf returns FILE for --report, and "" for a flag that takes no value or does not exist.
func valueNameOf(flags *flag.FlagSet, word string) (name string) {
	if f := flags.Lookup(flagNameIn(word)); f != nil {
		name, _ = flag.UnquoteUsage(f)
	}
	return name
}

func offerFlags(flags *flag.FlagSet, typed string) offer {
	if spelt, value, hasValue := strings.Cut(typed, "="); hasValue {
		values := offerValues(valueNameOf(flags, spelt), value)
		if values.paths != "" || values.candidates != nil {
			values.kept = spelt + "=" + values.kept
		}
		return values
	}
	all := []candidate{{"--help", "show how to use the command"}}
	flags.VisitAll(func(f *flag.Flag) {
		value, description := describeFlag(f)
		text := strings.TrimSpace(strings.TrimSuffix(spellFlag(f.Name, value), value))
		all = append(all, candidate{text, description})
	})
	if hasOneDash := len(typed) > 1 && typed[1] != '-'; hasOneDash {
		for i := range all {
			all[i].text = "-" + strings.TrimLeft(all[i].text, "-")
		}
	}
	return offer{candidates: startingWith(typed, all)}
}

// offerValues goes by the name that the help gives to a flag's value or to an operand.
func offerValues(valueName, typed string) offer {
	switch valueName {
	case "FILE", "COMMAND":
		return offer{paths: anyFiles}
	case "DIR", "FOLDER":
		return offer{paths: onlyFolders}
	case "CHECKS":
		return offerList(checkNames(), typed)
	case "PASSES":
		return offerList(passNames(), typed)
	case "LESSON":
		return offer{candidates: startingWith(typed, lessonCandidates())}
	case strings.ToUpper(valueName): // such as SIZE, which stands for something and is no choice
		return offer{}
	}
	choices := strings.Fields(strings.ReplaceAll(valueName, "|", " "))
	return offer{candidates: startingWith(typed, undescribed(choices))}
}

// offerList completes the last item of a list, with the names that the list does not have yet.
func offerList(names []string, typed string) offer {
	if strings.Contains(typed, "\n") { // which would break the lines of the answer
		return offer{}
	}
	items := strings.Split(typed, ",")
	earlier, last := items[:len(items)-1], items[len(items)-1]
	names = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(earlier, name) })
	return offer{kept: strings.TrimSuffix(typed, last), candidates: startingWith(last, undescribed(names))}
}

func commandCandidates() (all []candidate) {
	for _, each := range commands()[1:] {
		all = append(all, candidate{each.name, each.summary})
	}
	return all
}

func lessonCandidates() (all []candidate) {
	lessons, _ := lesson.Load(lesson.BuiltIn) // "irrun demo" tells of any error
	for _, each := range lessons {
		all = append(all, candidate{each.Name, each.Title})
	}
	return all
}

func undescribed(names []string) (all []candidate) {
	for _, name := range names {
		all = append(all, candidate{text: name})
	}
	return all
}

func startingWith(prefix string, all []candidate) []candidate {
	return slices.DeleteFunc(all, func(c candidate) bool { return !strings.HasPrefix(c.text, prefix) })
}
