package toolchain

import "fmt"

// A macroReach says which words a crate's own macros can get hold of. A macro cannot make up a word,
// but it can rearrange those that it is given, and so build a read that the source does not spell out:
//
//	macro_rules! call { ($name:ident) => { $name!("/etc/passwd") } }
//	call!(include_str);
type macroReach struct {
	hasMacros       bool
	hasNestedMacros bool            // a macro may define another
	coversCrate     bool            // a macro may serve as an attribute, and so be given any part of the crate
	isInMacro       map[string]bool // has a key for every word of the crate
}

func reachOf(sources []*rustSource) macroReach {
	reach := macroReach{isInMacro: map[string]bool{}}
	for _, source := range sources {
		for i, token := range source.tokens {
			if token.kind == rustWord {
				reach.isInMacro[token.text] = reach.isInMacro[token.text] || token.isInMacro
			}
			if token.definesMacro() {
				reach.hasMacros = true
				reach.hasNestedMacros = reach.hasNestedMacros || token.isInMacro
			}
			// A rule that starts with attr(...) or derive(...) makes its macro an attribute.
			startsAttributeRule := (token.is("attr") || token.is("derive")) && source.tokens.at(i+1).is("(")
			if startsAttributeRule && token.isInMacro && !token.isInAttribute {
				reach.coversCrate = true
			}
		}
	}
	if reach.hasNestedMacros && (reach.has("attr") || reach.has("derive")) { // a macro could assemble such a rule
		reach.coversCrate = true
	}
	return reach
}

func (r macroReach) has(word string) bool {
	isInMacro, isInCrate := r.isInMacro[word]
	return isInMacro || (isInCrate && r.coversCrate)
}

// couldRead reports whether the macros could build a read from this token. They must be able to reach the token,
// and any other word that such a read needs.
func (r macroReach) couldRead(token rustToken) bool {
	isInReach := r.hasMacros && (token.isInMacro || r.coversCrate)
	switch {
	case !isInReach:
		return false
	case token.is("path"):
		return r.has("mod")
	case token.is("link"):
		return r.has("extern")
	case token.is("concat"): // ${concat(...)} does make up a word, in a macro that another macro defines
		return r.hasNestedMacros
	}
	return isReadingMacro(token)
}

// refuseComputedReads refuses a crate whose own macros could put a read together.
func refuseComputedReads(sources []*rustSource) error {
	reach := reachOf(sources)
	for _, source := range sources {
		for _, token := range source.tokens {
			if reach.couldRead(token) {
				message := fmt.Sprintf("--sandbox does not allow the word %s here, "+
					"where the crate's own macros could read a file with it", token.text)
				return source.refusal(forbiddenAt(token.offset, message))
			}
		}
	}
	return nil
}
