package locale

import (
	"bytes"
	"strings"

	"github.com/irrun/irrun/vm/internal/cxx/locale/numeral"
	"github.com/irrun/irrun/vm/internal/cxx/stdstring"
	"github.com/irrun/irrun/vm/internal/guest"
)

// A num_put or num_get for other iterators than a stream's is compiled into the program. These are what it calls.

func storeDirective(p *guest.Process, ios, to guest.Pointer, modifier uint32) {
	flags := flagsOf(p, ios)
	directive := flags.Directive()
	if flags&numeral.FloatField == numeral.FloatField {
		directive = strings.Replace(directive, ".*", "", 1)
	}
	if verb := len(directive) - 1; modifier != 0 {
		directive = directive[:verb] + string(rune(modifier)) + directive[verb:]
	}
	p.StoreCString(to, []byte(directive))
}

func verifyGrouping(p *guest.Process, grouping guest.Pointer, length uint64, found guest.Pointer) bool {
	var groups []int
	for _, size := range stdstring.At(p, found, stdstring.Narrow).Bytes() {
		groups = append(groups, int(size))
	}
	return (&numeral.Punctuation{Grouping: string(p.Read(grouping, length))}).Allows(groups)
}

// A textSource yields the characters of a C string.
type textSource struct{ bytes.Buffer }

func (s *textSource) Skip() { s.Next(1) }

func (s *textSource) Peek() rune {
	if s.Len() == 0 {
		return numeral.End
	}
	return rune(s.Bytes()[0])
}

func conversion(t numeral.Type) guest.Function {
	name := "std::__convert_to_v<" + t.String() + ">(char const*, " + t.String() + "&, std::_Ios_Iostate&, __locale_struct* const&)"
	return guest.Proc3(name, func(p *guest.Process, text, result, state guest.Pointer) {
		value, outcome := numeral.Get(p, &textSource{*bytes.NewBuffer(p.CString(text))}, t, 0, classicPunctuation[Narrow])
		value.Store(p, result)
		addState(p, state, outcome&numeral.Failed)
	})
}

func defineNumberHelpers(library *guest.Library) {
	pointerTo := func(name, text string) *guest.Variable {
		return lasting(name, 8, func(p *guest.Process, at guest.Pointer) { p.StorePointer(at, Narrow.newText(p, text)) })
	}
	library.Variables = append(library.Variables,
		pointerTo("std::__num_base::_S_atoms_out", "-+xX0123456789abcdef0123456789ABCDEF"),
		pointerTo("std::__num_base::_S_atoms_in", "-+xX0123456789abcdefABCDEF"),
	)
	library.Functions = append(library.Functions,
		guest.Proc3("std::__num_base::_S_format_float(std::ios_base const&, char*, char)", storeDirective),
		guest.Func3("std::__verify_grouping(char const*, unsigned long, std::string const&)", verifyGrouping),
		conversion(numeral.Float), conversion(numeral.Double), conversion(numeral.LongDouble),
	)
}
