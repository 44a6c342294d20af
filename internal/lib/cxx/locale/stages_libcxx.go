package locale

import (
	"bytes"
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/locale/numeral"
	"github.com/irrun/irrun/internal/lib/cxx/stdstring"
	"github.com/irrun/irrun/internal/lib/libc/charset"
	"github.com/irrun/irrun/internal/lib/libc/number"
)

// The work of num_put and num_get is compiled into a program that gives them other iterators than
// a stream's, or that calls the do_get of a base. It calls the library for the stages that need no iterator.

// intAtoms is how many of the atoms an integer may have.
const intAtoms = len(numeral.Atoms) - len("pP")

// prepareScan stores the atoms and the marks of a stream's locale, and returns its grouping.
func prepareScan(char chartype.Type, isFloat bool) func(*guest.Process, *guest.Call) {
	return func(p *guest.Process, c *guest.Call) {
		result, locale, atoms := c.Pointer(), localeOf(p, c.Pointer()), c.Pointer()
		punctuation, ctype, wanted := Punctuation(p, char, locale), Ctype(p, char, locale), numeral.Atoms[:intAtoms]
		charset.DigitGroups.RequireIn(p, punctuation.Region)
		if isFloat {
			wanted = numeral.Atoms
			char.Store(p, c.Pointer(), punctuation.DecimalPoint)
		}
		char.Store(p, c.Pointer(), punctuation.ThousandsSep)
		for i, atom := range []byte(wanted) {
			char.Store(p, char.Advance(atoms, int64(i)), Widen(p, char, ctype, atom))
		}
		stdstring.At(p, result, chartype.Narrow).Construct(chartype.Made([]byte(punctuation.Grouping)))
	}
}

// A list is a growing array of the program's.
type list struct {
	p          *guest.Process
	start, end guest.Pointer // the second points at the pointer to its end
	size       int           // of an element
}

func takeList(p *guest.Process, c *guest.Call, size int) list {
	return list{p: p, start: c.Pointer(), end: c.Pointer(), size: size}
}

func (l list) len() uint64 { return l.p.LoadPointer(l.end).Sub(l.start) / uint64(l.size) }

// last returns zero if the list is empty.
func (l list) last() byte {
	if l.len() == 0 {
		return 0
	}
	return byte(l.p.LoadUint(l.p.LoadPointer(l.end).Plus(-l.size), l.size))
}

func (l list) push(value uint64) {
	at := l.p.LoadPointer(l.end)
	l.p.StoreUint(at, l.size, value)
	l.p.StorePointer(l.end, at.Plus(l.size))
}

// findAtom returns the atom that a character stands for among the first so many, or zero.
func findAtom(p *guest.Process, char chartype.Type, atoms guest.Pointer, count int, c rune) byte {
	if i := slices.Index(char.Decode(p.Read(atoms, char.Bytes(uint64(count)))), c); i >= 0 {
		return numeral.Atoms[i]
	}
	return 0
}

// A scan is the variables in which inlined code keeps the state of a numeral.Scanner.
type scan struct {
	text, groups list
	run          guest.Pointer
	punctuation  numeral.Punctuation
}

// step has a scanner take one character, and returns 0 if the number goes on, or else -1.
func (s scan) step(p *guest.Process, take func(*numeral.Scanner) (kept byte, goesOn bool)) int32 {
	known := min(s.groups.len(), numeral.MostGroups)
	scanner := numeral.Scanner{
		Punctuation: &s.punctuation, Length: int(s.text.len()), Last: s.text.last(),
		Run: int(p.LoadUint(s.run, 4)), Groups: make([]int, known),
	}
	kept, goesOn := take(&scanner)
	if !goesOn {
		return -1
	}
	if kept != 0 {
		s.text.push(uint64(kept))
	}
	for _, size := range scanner.Groups[known:] {
		s.groups.push(uint64(size))
	}
	p.StoreInt(s.run, 4, int64(scanner.Run))
	return 0
}

func stepInInteger(p *guest.Process, char chartype.Type, c *guest.Call) {
	next, base := takeCharacter(char, c), int(c.Int(4))
	s := scan{text: takeList(p, c, 1), run: c.Pointer()}
	s.punctuation.ThousandsSep, s.punctuation.Grouping = takeCharacter(char, c), narrowString(p, c.Pointer())
	s.groups = takeList(p, c, 4)
	atom := findAtom(p, char, c.Pointer(), intAtoms, next)
	guest.Return(c, s.step(p, func(scanner *numeral.Scanner) (byte, bool) {
		return scanner.StepInInteger(next, atom, base)
	}))
}

func stepInFloat(p *guest.Process, char chartype.Type, c *guest.Call) {
	next, inUnits, exponentMark := takeCharacter(char, c), c.Pointer(), c.Pointer()
	s := scan{text: takeList(p, c, 1)}
	s.punctuation.DecimalPoint, s.punctuation.ThousandsSep = takeCharacter(char, c), takeCharacter(char, c)
	s.punctuation.Grouping, s.groups, s.run = narrowString(p, c.Pointer()), takeList(p, c, 4), c.Pointer()
	atom := findAtom(p, char, c.Pointer(), len(numeral.Atoms), next)
	guest.Return(c, s.step(p, func(scanner *numeral.Scanner) (kept byte, goesOn bool) {
		scanner.PastUnits, scanner.ExponentMark = p.LoadUint(inUnits, 1) == 0, byte(p.LoadUint(exponentMark, 1))
		kept, goesOn = scanner.StepInFloat(next, atom)
		if scanner.PastUnits {
			p.StoreUint(inUnits, 1, 0)
		}
		p.StoreUint(exponentMark, 1, uint64(scanner.ExponentMark))
		return kept, goesOn
	}))
}

func checkGrouping(p *guest.Process, grouping, first, last, state guest.Pointer) {
	var groups []int
	for _, size := range chartype.Wide.Decode(chartype.Wide.ReadRange(p, first, last)) { // which has four bytes too
		groups = append(groups, int(size))
	}
	if !(&numeral.Punctuation{Grouping: narrowString(p, grouping)}).Tolerates(groups) {
		p.StoreUint(state, 4, uint64(numeral.Failed))
	}
}

// storeIntegerDirective writes printf's directive, without the percent sign and the NUL.
func storeIntegerDirective(p *guest.Process, to, modifier guest.Pointer, isSigned, value uint32) {
	flags, marks, verb := numeral.Flags(value), "", "u"
	switch base := flags & numeral.BaseField; {
	case base == numeral.Oct:
		verb = "o"
	case base == numeral.Hex && flags&numeral.Uppercase != 0:
		verb = "X"
	case base == numeral.Hex:
		verb = "x"
	case isSigned&1 != 0:
		verb = "d"
	}
	if verb == "d" && flags&numeral.ShowPos != 0 {
		marks = "+"
	}
	if flags&numeral.ShowBase != 0 {
		marks += "#"
	}
	p.Store(to, []byte(marks+string(p.CString(modifier))+verb))
}

// storeFloatDirective is like storeIntegerDirective, and reports whether the directive takes a precision.
func storeFloatDirective(p *guest.Process, to, modifier guest.Pointer, flags uint32) bool {
	directive := floatDirective(p, numeral.Flags(flags), string(p.CString(modifier)))
	p.Store(to, []byte(directive[1:]))
	return numeral.Flags(flags)&numeral.FloatField != numeral.FloatField
}

// signLength and hexMarkLength measure what a number's text may start with.
func signLength(text []byte) int {
	if bytes.IndexAny(text, "+-") == 0 {
		return 1
	}
	return 0
}

func hexMarkLength(text []byte) int {
	if len(text) >= 2 && bytes.EqualFold(text[:2], []byte("0x")) {
		return 2
	}
	return 0
}

// findPadding returns where in a number's text the padding goes.
func findPadding(p *guest.Process, first, last, ios guest.Pointer) guest.Pointer {
	switch flagsOf(p, ios) & numeral.AdjustField {
	case numeral.Left:
		return last
	case numeral.Internal:
		text := chartype.Narrow.ReadRange(p, first, last)
		return first.Plus(max(signLength(text), hexMarkLength(text)))
	}
	return first
}

// widenAndGroup copies a number's text with a locale's marks, and stores where its padding goes and where it ends.
// It groups the digits of a base, unless the text marks itself as hexadecimal.
func widenAndGroup(p *guest.Process, char chartype.Type, c *guest.Call, base int) {
	first, padding, last := c.Pointer(), c.Pointer(), c.Pointer()
	to, newPadding, newLast, locale := c.Pointer(), c.Pointer(), c.Pointer(), c.Pointer()
	punctuation, ctype := Punctuation(p, char, locale), Ctype(p, char, locale)
	charset.DigitGroups.RequireIn(p, punctuation.Region)
	text := bytes.Clone(chartype.Narrow.ReadRange(p, first, last))
	start := signLength(text)
	if mark := hexMarkLength(text[start:]); mark > 0 {
		start, base = start+mark, 16
	}
	end := start
	for end < len(text) && number.Digit(text[end]) < base {
		end++
	}
	breaks, at := slices.Collect(punctuation.Breaks(end-start)), to
	emit := func(c rune) {
		char.Store(p, at, c)
		at = char.Advance(at, 1)
	}
	for i, b := range text {
		if next := len(breaks) - 1; next >= 0 && breaks[next] == i-start {
			emit(punctuation.ThousandsSep)
			breaks = breaks[:next]
		}
		if b == '.' {
			emit(punctuation.DecimalPoint)
		} else {
			emit(Widen(p, char, ctype, b))
		}
	}
	p.StorePointer(newLast, at)
	if padding.Address != last.Address {
		at = char.Advance(to, int64(padding.Sub(first)))
	}
	p.StorePointer(newPadding, at)
}

func defineStages(library *guest.Library) {
	const groups = "std::string const&, unsigned int*, unsigned int*"
	library.Variables = append(library.Variables,
		itanium.TextVariable("std::__num_get_base::__src", numeral.Atoms+"iInN"))
	library.Functions = append(library.Functions,
		guest.Func1("std::__num_get_base::__get_base(std::ios_base&)",
			func(p *guest.Process, ios guest.Pointer) int32 { return int32(flagsOf(p, ios).InputBase()) }),
		guest.Proc4("std::__check_grouping("+groups+", unsigned int&)", checkGrouping),
		guest.Proc4("std::__num_put_base::__format_int(char*, char const*, bool, unsigned int)", storeIntegerDirective),
		guest.Func3("std::__num_put_base::__format_float(char*, char const*, unsigned int)", storeFloatDirective),
		guest.Func3("std::__num_put_base::__identify_padding(char*, char*, std::ios_base const&)", findPadding),
	)
	const get, put = "std::__num_get<CHAR>::__stage2_", "std::__num_put<CHAR>::__widen_and_group_"
	const texts = "(char*, char*, char*, CHAR*, CHAR*&, CHAR*&, " + aLocale + ")"
	for _, char := range chartype.All {
		library.Functions = append(library.Functions, spellAll(char, []guest.Function{
			{Name: get + "int_prep(std::ios_base&, CHAR*, CHAR&)", Run: prepareScan(char, false)},
			{Name: get + "float_prep(std::ios_base&, CHAR*, CHAR&, CHAR&)", Run: prepareScan(char, true)},
			{
				Name: get + "int_loop(CHAR, int, char*, char*&, unsigned int&, CHAR, " + groups + "&, CHAR*)",
				Run:  runWith(char, stepInInteger),
			},
			{
				Name: get + "float_loop(CHAR, bool&, char&, char*, char*&, CHAR, CHAR, " + groups +
					"&, unsigned int&, CHAR*)",
				Run: runWith(char, stepInFloat),
			},
			{Name: put + "int" + texts, Run: func(p *guest.Process, c *guest.Call) { widenAndGroup(p, char, c, 16) }},
			{Name: put + "float" + texts, Run: func(p *guest.Process, c *guest.Call) { widenAndGroup(p, char, c, 10) }},
		}...)...)
	}
}
