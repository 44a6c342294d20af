package locale

import (
	"bytes"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/locale/numeral"
	"github.com/irrun/irrun/internal/lib/cxx/stdstring"
)

func gnuNumPut(char chartype.Type) *standardFacet {
	f := libstdcxx.numPut(char)
	f.members = putHelpers(char)
	return f.withPublicMembers()
}

func gnuNumGet(char chartype.Type) *standardFacet { return libstdcxx.numGet(char).withPublicMembers() }

// The work of num_put and num_get is compiled into a program that gives them other iterators than
// a stream's, or that calls the do_put or do_get of a base. These are what it then calls.

// putHelpers returns the members of num_put that copy a text with more characters, and update its length.
func putHelpers(char chartype.Type) []guest.Function {
	const grouping, texts = "(char const*, unsigned long, CHAR, ", ", CHAR*, CHAR*, int&) const"
	groupInteger := func(p *guest.Process, c *guest.Call) { groupDigits(p, char, c, false) }
	groupFloat := func(p *guest.Process, c *guest.Call) { groupDigits(p, char, c, true) }
	return spellAll(char,
		guest.Function{Name: "_M_group_int" + grouping + "std::ios_base&" + texts, Run: groupInteger},
		guest.Function{Name: "_M_group_float" + grouping + "CHAR const*" + texts, Run: groupFloat},
		guest.Function{
			Name: "_M_pad(CHAR, long, std::ios_base&, CHAR*, CHAR const*, int&) const", Run: runWith(char, padNumber),
		},
	)
}

// A textChange returns the new text. It is told where the old one is, and where the new one goes.
type textChange func(text []rune, from, to guest.Pointer) []rune

// rewrite takes the last three arguments of a helper: where the text goes, where it is, and its length.
func rewrite(p *guest.Process, char chartype.Type, c *guest.Call, change textChange) {
	to, from, length := c.Pointer(), c.Pointer(), c.Pointer()
	text := change(char.Decode(p.Read(from, p.LoadUint(length, 4)*uint64(char))), from, to)
	p.Store(to, char.Encode(text...))
	p.StoreInt(length, 4, int64(len(text)))
}

func groupDigits(p *guest.Process, char chartype.Type, c *guest.Call, takesPoint bool) {
	c.Pointer() // this
	sizes := p.Read(c.Pointer(), c.Uint(8))
	separator := takeCharacter(char, c)
	point := c.Pointer() // only of a float
	rewrite(p, char, c, func(text []rune, from, _ guest.Pointer) []rune {
		digits := uint64(len(text))
		if takesPoint && !point.IsNull() {
			digits = min(digits, point.Sub(from)/uint64(char))
		}
		for at := range (&numeral.Punctuation{Grouping: string(sizes)}).Breaks(int(digits)) {
			p.Poll()
			text = slices.Insert(text, at, separator)
		}
		return text
	})
}

func padNumber(p *guest.Process, char chartype.Type, c *guest.Call) {
	c.Pointer() // this
	fill, width := takeCharacter(char, c), c.Uint(4)
	adjustment := flagsOf(p, c.Pointer()) & numeral.AdjustField
	rewrite(p, char, c, func(text []rune, _, to guest.Pointer) []rune {
		p.CheckWritable(to, width*uint64(char)) // which bounds the padding
		start := strings.ToLower(string(text[:min(len(text), 2)]))
		before := 0 // how many characters go before the padding
		switch {
		case adjustment == numeral.Left:
			before = len(text)
		case adjustment == numeral.Internal && start == "0x":
			before = len(start)
		case adjustment == numeral.Internal && strings.IndexAny(start, "+-") == 0:
			before = 1
		}
		return slices.Insert(text, before, slices.Repeat([]rune{fill}, max(int(width)-len(text), 0))...)
	})
}

// storeDirective is _S_format_float: it writes printf's directive for the flags of a stream.
func storeDirective(p *guest.Process, ios, to guest.Pointer, modifier uint32) {
	flags := flagsOf(p, ios)
	p.StoreCString(to, []byte(floatDirective(p, flags, strings.Trim(string(rune(modifier)), "\x00"))))
}

func verifyGrouping(p *guest.Process, grouping guest.Pointer, length uint64, found guest.Pointer) bool {
	var groups []int
	for _, size := range stdstring.At(p, found, chartype.Narrow).Bytes() {
		groups = append(groups, int(size))
	}
	return (&numeral.Punctuation{Grouping: string(p.Read(grouping, length))}).Allows(groups)
}

// A textSource yields the characters of a C string.
type textSource struct{ bytes.Buffer }

func (s *textSource) Skip() { s.Next(1) }

func (s *textSource) Peek() rune {
	if s.Len() == 0 {
		return chartype.EOF
	}
	return rune(s.Bytes()[0])
}

func conversion(t numeral.Type) guest.Function {
	name := "std::__convert_to_v<" + t.String() + ">(char const*, " + t.String() +
		"&, std::_Ios_Iostate&, __locale_struct* const&)"
	return guest.Proc3(name, func(p *guest.Process, text, result, state guest.Pointer) {
		source := &textSource{*bytes.NewBuffer(p.CString(text))}
		value, outcome := numeral.Get(p, source, t, 0, classicPunctuation[chartype.Narrow])
		value.Store(p, result)
		addState(p, state, outcome&numeral.Failed)
	})
}

func defineNumberHelpers(library *guest.Library) {
	pointerTo := func(name, text string) *guest.Variable {
		return lasting(name, 8, func(p *guest.Process, at guest.Pointer) {
			p.StorePointer(at, newASCII(p, chartype.Narrow, text))
		})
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
