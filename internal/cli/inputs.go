package cli

import (
	"flag"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/support/files"
	"github.com/irrun/irrun/internal/toolchain/linker"
	"github.com/irrun/irrun/internal/toolchain/object"
)

// splitInputs separates the files from the program's own arguments. A header or a native object does not end the
// inputs, so that a folder's * can be given.
func splitInputs(words []string) (inputs, rest []string) {
	if len(words) > 0 && object.KindOf(files.HeadOf(words[0])) == object.Program { // nothing is linked with one
		return words[:1], words[1:]
	}
	for i, word := range words {
		switch kind := files.KindByName(word); {
		case i == 0 || isInput(word):
			inputs = append(inputs, word)
		case (kind == files.Header || kind == files.Object) && !strings.HasPrefix(word, "-"):
			rest = append(rest, word)
		default:
			return inputs, append(rest, words[i:]...)
		}
	}
	return inputs, rest
}

func isInput(word string) bool {
	if strings.HasPrefix(word, "-") && !files.IsRegular(word) { // such as --output=a.c
		return false
	}
	return files.KindByName(word).IsInput() || files.HoldsBitcode(word) || linker.HoldsObjects(word)
}

// programArguments takes the words after the inputs. It says where any went that seem meant for irrun.
func (inv *invocation) programArguments(rest []string) []string {
	if len(rest) > 0 && rest[0] == "--" {
		return rest[1:]
	}
	var strays []string
	for _, word := range rest {
		if word == "--" {
			break
		}
		if inv.seemsMeantForIrrun(word) {
			strays = append(strays, word)
		}
	}
	if len(strays) > 0 && !inv.hasEndOfFlags {
		inv.printer.Say("irrun: note: passing %s to the program; irrun's flags go first, then its inputs "+
			"(IR, C, C++ or Rust), and -- before the program's arguments drops this note", strings.Join(strays, " "))
	}
	inv.noteForeignFlags(rest)
	return rest
}

func (inv *invocation) seemsMeantForIrrun(word string) bool {
	if strings.HasPrefix(word, "-") {
		return inv.flags.Lookup(flagNameIn(word)) != nil
	}
	kind := files.KindByName(word)
	return kind.IsInput() || slices.Contains([]files.Kind{files.Header, files.Assembly, files.Object}, kind)
}

// endsWithDashes reports whether the flags that have been parsed from args were ended by "--".
func endsWithDashes(args []string, flags *flag.FlagSet) bool {
	parsed := args[:len(args)-flags.NArg()]
	return len(parsed) > 0 && parsed[len(parsed)-1] == "--"
}
