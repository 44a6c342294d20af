package locale

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
)

const unknownRegexError = "Unknown error type"

// llvmRegexMessages is indexed by a regex_constants::error_type.
var llvmRegexMessages = []string{
	unknownRegexError,
	"The expression contained an invalid collating element name.",
	"The expression contained an invalid character class name.",
	"The expression contained an invalid escaped character, or a trailing escape.",
	"The expression contained an invalid back reference.",
	"The expression contained mismatched [ and ].",
	"The expression contained mismatched ( and ).",
	"The expression contained mismatched { and }.",
	"The expression contained an invalid range in a {} expression.",
	"The expression contained an invalid character range, such as [b-a] in most encodings.",
	"There was insufficient memory to convert the expression into a finite state machine.",
	"One of *?+{ was not preceded by a valid regular expression.",
	"The complexity of an attempted match against a regular expression exceeded a pre-set level.",
	"There was insufficient memory to determine whether the regular expression could match " +
		"the specified character sequence.",
	"An invalid regex grammar has been requested.",
	"An empty regex is not allowed in the POSIX grammar.",
	unknownRegexError,
	"The parser did not consume the entire regular expression.",
	unknownRegexError,
}

// classNamed returns the mask for a class such as [:alpha:] or \w, or zero.
func classNamed(p *guest.Process, at guest.Pointer, ignoresCase uint32) uint32 {
	const wordBit = 0x80 // which lets regex_traits add the underscore
	masks := masksOn(p.Target)
	cases := masks.bits[upperClass] | masks.bits[lowerClass]
	switch name := string(p.CString(at)); {
	case name == "w":
		return wordBit | masks.named("alnum") | cases
	case name == "d":
		return masks.bits[digitClass]
	case name == "s":
		return masks.bits[spaceClass]
	case masks.named(name)&cases != 0 && ignoresCase&1 != 0:
		return masks.named(name) | masks.bits[alphaClass]
	default:
		return masks.named(name)
	}
}

// characterNames has POSIX's names for runs of characters. A slash parts two names of one character.
var characterNames = [...]struct {
	first byte
	names string
}{
	{0, "NUL"},
	{'\a', "alert backspace tab newline vertical-tab form-feed carriage-return"},
	{' ', "space exclamation-mark quotation-mark number-sign dollar-sign percent-sign ampersand apostrophe"},
	{'(', "left-parenthesis right-parenthesis asterisk plus-sign comma hyphen/hyphen-minus period/full-stop"},
	{'/', "slash/solidus zero one two three four five six seven eight nine"},
	{':', "colon semicolon less-than-sign equals-sign greater-than-sign question-mark commercial-at"},
	{'[', "left-square-bracket backslash/reverse-solidus right-square-bracket circumflex/circumflex-accent"},
	{'_', "underscore/low-line grave-accent"},
	{'{', "left-brace/left-curly-bracket vertical-line right-brace/right-curly-bracket tilde"},
}

// characterNamed returns the character for an element such as [.comma.], or "". A letter is its own name.
func characterNamed(name string) string {
	if len(name) == 1 && name[0] < utf8.RuneSelf && unicode.IsLetter(rune(name[0])) {
		return name
	}
	for _, run := range &characterNames {
		for i, names := range strings.Fields(run.names) {
			if slices.Contains(strings.Split(names, "/"), name) {
				return string(rune(run.first) + rune(i))
			}
		}
	}
	return ""
}

// matchAnyButNewline returns the step of the matcher for a dot.
func matchAnyButNewline(char chartype.Type) guest.Function {
	const nextNodeField = 8
	const actionField, currentField, lastField, nodeField = 0, 16, 24, 80 // of a __state
	const consume, reject = -995, -993
	lineEnds := []rune{'\n', '\r', '\u2028', '\u2029'}
	name := char.Spell("std::__match_any_but_newline<CHAR>::__exec(std::__state<CHAR>&) const")
	return guest.Proc2(name, func(p *guest.Process, this, match guest.Pointer) {
		action, node := int64(reject), guest.Null
		at := p.LoadPointer(match.Plus(currentField))
		if at.Address != p.LoadPointer(match.Plus(lastField)).Address && !slices.Contains(lineEnds, char.Load(p, at)) {
			action, node = consume, p.LoadPointer(this.Plus(nextNodeField))
			p.StorePointer(match.Plus(currentField), char.Advance(at, 1))
		}
		p.StoreInt(match.Plus(actionField), 4, action)
		p.StorePointer(match.Plus(nodeField), node)
	})
}

func llvmRegexH() guest.Library {
	return newRegexError("NSt3__111regex_errorE", llvmRegexMessages).header(
		guest.Func2("std::__get_classname(char const*, bool)", classNamed),
		guest.Proc2("std::__get_collation_name(char const*)", func(p *guest.Process, result, name guest.Pointer) {
			constructASCII(p, chartype.Narrow, result, characterNamed(string(p.CString(name))))
		}),
		matchAnyButNewline(chartype.Narrow), matchAnyButNewline(chartype.Wide),
	)
}
