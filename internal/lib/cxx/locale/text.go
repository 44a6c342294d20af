package locale

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/stdstring"
)

// spellAll fills in the placeholders in the names of some functions.
func spellAll(char chartype.Type, functions ...guest.Function) []guest.Function {
	for i := range functions {
		functions[i].Name = char.Spell(functions[i].Name)
	}
	return functions
}

// runWith makes the Run of a row from a function that serves both character types.
func runWith(
	char chartype.Type, run func(*guest.Process, chartype.Type, *guest.Call),
) func(*guest.Process, *guest.Call) {
	return func(p *guest.Process, c *guest.Call) { run(p, char, c) }
}

// characterWord returns a character, or EOF, as an argument.
func characterWord(c rune) guest.Word { return guest.Number(uint64(uint32(c))) }

// constructASCII makes raw memory a string that holds some ASCII text.
func constructASCII(p *guest.Process, char chartype.Type, at guest.Pointer, text string) {
	stdstring.At(p, at, char).Construct(chartype.Made(char.Encode([]rune(text)...)))
}

// newASCII returns a C string that holds some ASCII text, and lasts as long as the program.
func newASCII(p *guest.Process, char chartype.Type, text string) guest.Pointer {
	return p.NewCString("a word of a locale's", string(char.Encode([]rune(text+"\x00")...)))
}

// narrowString returns the text of a std::string.
func narrowString(p *guest.Process, at guest.Pointer) string {
	return string(stdstring.At(p, at, chartype.Narrow).Bytes())
}

// promoteChar returns the value of a char, which has no sign on Linux for ARM and RISC-V.
func promoteChar(p *guest.Process, c byte) rune {
	if p.Target.System == abi.Linux && p.Target.Arch != abi.X8664 {
		return rune(c)
	}
	return rune(int8(c))
}

// valueOf returns a character as the program's arithmetic sees it.
func valueOf(p *guest.Process, char chartype.Type, c rune) rune {
	if char == chartype.Narrow {
		return promoteChar(p, byte(c))
	}
	return c
}

func takeCharacter(char chartype.Type, c *guest.Call) rune { return char.Truncate(rune(c.Uint(4))) }
