package toolchain

import "fmt"

// A macroReach is what a crate's own macros can rearrange. They cannot make up a word, only move those they are given.
type macroReach struct {
	hasMacros       bool
	hasNestedMacros bool            // one may define another
	isTotal         bool            // one may serve as an attribute, and so be given any part of the crate
	isInMacro       map[string]bool // for each word of the crate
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
			isRuleKind := token.is("attr") || token.is("derive")
			if isRuleKind && token.isInMacro && !token.isInAttribute && source.tokens.at(i+1).is("(") {
				reach.isTotal = true
			}
		}
	}
	if reach.hasNestedMacros && (reach.has("attr") || reach.has("derive")) { // a macro could assemble such a rule
		reach.isTotal = true
	}
	return reach
}

func (r macroReach) has(word string) bool {
	isInMacro, isInCrate := r.isInMacro[word]
	return isInMacro || isInCrate && r.isTotal
}

// couldRead reports whether the macros have this token and the other words that a read through it needs.
func (r macroReach) couldRead(token rustToken) bool {
	switch {
	case !r.hasMacros || !token.isInMacro && !r.isTotal:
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
				return source.refusal(&rustMistake{token.offset, message})
			}
		}
	}
	return nil
}
