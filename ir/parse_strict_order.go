package ir

import (
	"slices"

	"github.com/irrun/irrun/internal/support/irlex"
)

// A clauseOrder checks that optional clauses come once each, and in LLVM's order.
type clauseOrder struct {
	clauses  []string // that are allowed here
	place    string   // for messages
	previous string   // the latest word
	next     int      // the first clause that may follow it
}

// noteClause checks the word that began a clause, which has been read.
func (p *parser) noteClause(order *clauseOrder, word *irlex.Token) {
	if p.strict == nil {
		return
	}
	clause := clauseOf(word.Text)
	if slices.Contains(order.clauses, word.Text) {
		clause = word.Text
	}
	mayBeAttribute := slices.Contains(order.clauses[order.next:], attributesClause)
	if clause == "align" && mayBeAttribute {
		clause = attributesClause
	}
	var e *Error
	switch index := slices.Index(order.clauses[order.next:], clause); {
	case index >= 0:
		order.previous = word.Text
		order.next += index
		if clause != attributesClause {
			order.next++
		}
	case !slices.Contains(order.clauses, clause):
		e = mistake("%v cannot stand %v", word.Text, order.place)
	case clause == order.clauses[order.next-1]:
		e = mistake("%v cannot follow %v: only one %v is allowed", word.Text, order.previous, clause)
	default:
		e = mistake("%v must come before %v", word.Text, order.previous)
	}
	p.rejectSince(3.5, p.posOf(word), e)
}

const attributesClause = "attributes"

// clauseOf names the clause of a global that a word begins.
func clauseOf(word string) string {
	if slot, ok := qualifierByWord[word]; ok {
		return qualifierClauses[slot]
	}
	if _, retired := retiredLinkages[word]; retired || slices.Contains(linkageNames[:], word) {
		return "linkage"
	}
	if word == "code_model" || slices.Contains(functionSuffixClauses, word) {
		return word
	}
	return attributesClause
}

var (
	qualifierClauses = [numQualifiers]string{
		"preemption specifier", "visibility", "DLL storage class", "thread_local", "unnamed_addr",
		"externally_initialized",
	}
	variablePrefixClauses = []string{
		"linkage", "preemption specifier", "visibility", "DLL storage class", "thread_local", "unnamed_addr",
		"addrspace", "externally_initialized",
	}
	functionPrefixClauses = variablePrefixClauses[:4]
	functionSuffixClauses = []string{
		"unnamed_addr", "addrspace", attributesClause, "section", "partition", "comdat", "align", "gc",
		"prefix", "prologue", "personality",
	}
	asmClauses = []string{"sideeffect", "alignstack", "inteldialect", "unwind"}
)
