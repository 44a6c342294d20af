package debuginfo

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

var (
	qualifierWords = map[Kind]string{Const: "const", Volatile: "volatile", Restrict: "restrict", Atomic: "_Atomic"}
	tagWords       = map[Kind]string{Struct: "struct", Union: "union", Class: "class", Enum: "enum"}
	pointerSigns   = map[Kind]string{Pointer: "*", Reference: "&", RvalueReference: "&&", MemberPointer: "::*"}
)

const (
	mostSpelledParts = 128
	unknownSpelling  = "?"
)

// String spells the type as C does, such as "const char *" or "int (*)[3]".
// A question mark stands for what is unknown, or too long to spell.
func (t *Type) String() string {
	s := speller{partsLeft: mostSpelledParts}
	return s.spell(t, nil, "")
}

// A speller spends one budget on a whole type, since types can be cyclic or share parts exponentially.
type speller struct{ partsLeft int }

// spell works inwards from the outermost type, growing the declarator that stands where a name would.
// For a pointer to an array of three ints it is "*", then "(*)[3]", and the specifier "int" goes before that.
func (s *speller) spell(t *Type, qualifiers []string, declarator string) string {
	s.partsLeft--
	if s.partsLeft < 0 {
		return unknownSpelling
	}
	switch kind := t.Kind(); {
	case qualifierWords[kind] != "":
		if !slices.Contains(qualifiers, qualifierWords[kind]) {
			qualifiers = append(qualifiers, qualifierWords[kind])
		}
		return s.spell(t.Elem(), qualifiers, declarator)
	case pointerSigns[kind] != "" && t.Name() == "": // Rust names its pointer types
		return s.spell(t.Elem(), nil, pointerSign(t)+joinWords(qualifiers, declarator))
	case kind == Array:
		return s.spell(t.Elem(), qualifiers, boundTightly(declarator)+s.dimensions(t))
	case kind == Function:
		return s.spell(t.Elem(), nil, boundTightly(declarator)+"("+s.params(t)+")")
	}
	return joinWords(append(qualifiers, specifier(t)), declarator)
}

func (s *speller) dimensions(t *Type) string {
	var spelling strings.Builder
	for _, length := range t.Dimensions() {
		if length == UnknownLength {
			spelling.WriteString("[]")
		} else {
			spelling.WriteString("[" + strconv.FormatInt(length, 10) + "]")
		}
		s.partsLeft--
		if s.partsLeft < 0 {
			break
		}
	}
	return cmp.Or(spelling.String(), "[]")
}

func (s *speller) params(t *Type) string {
	params, variadic := t.Params()
	var spellings []string
	for _, param := range params {
		spellings = append(spellings, s.spell(param, nil, ""))
		if s.partsLeft < 0 {
			break
		}
	}
	if variadic {
		spellings = append(spellings, "...")
	}
	return cmp.Or(strings.Join(spellings, ", "), "void")
}

func specifier(t *Type) string {
	if t.Kind() == Void {
		return "void"
	}
	if tag := tagWords[t.Kind()]; tag != "" {
		return tag + " " + cmp.Or(t.Name(), "{...}")
	}
	return cmp.Or(t.Name(), unknownSpelling)
}

func pointerSign(t *Type) string {
	if t.Kind() == MemberPointer {
		return cmp.Or(typeOf(t.node.Field("extraData")).Name(), unknownSpelling) + pointerSigns[MemberPointer]
	}
	return pointerSigns[t.Kind()]
}

// boundTightly parenthesises the declarator of a pointer, since the [] or () that follows binds tighter than *.
func boundTightly(declarator string) string {
	if declarator == "" || declarator[0] == '[' || declarator[0] == '(' {
		return declarator
	}
	return "(" + declarator + ")"
}

func joinWords(words []string, declarator string) string {
	if len(words) == 0 || declarator == "" || declarator[0] == '[' {
		return strings.Join(words, " ") + declarator
	}
	return strings.Join(words, " ") + " " + declarator
}
