// Package regex is regex.h, with glibc's numbers and extensions. It translates a pattern for Go's regexp,
// which matches in linear time and so has no back-references.
package regex

import (
	"slices"
	"unicode/utf8"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/charset"
	"github.com/irrun/irrun/internal/lib/libc/signals"
)

// The flags of regcomp.
const (
	extended = 1 << iota
	ignoreCase
	byLines
	noGroups
)

// The flags of regexec.
const (
	notAtStart = 1 << iota
	notAtEnd
	withinRange
)

// A regex_t is so many words. Its first points at a heap block that has the pattern, so that one that is never
// freed is a leak, as it is natively.
const (
	flagsWord  = 3
	groupsWord = 6 // re_nsub, the only public field
	regexWords = 8
)

// A regmatch_t is two offsets.
const offsetSize = 4

// A request is all that a matcher depends on.
type request struct {
	pattern string
	flags   int32
}

var matchers = guest.NewState(func(*guest.Process) *map[request]*matcher { return &map[request]*matcher{} })

// matcherFor keeps a few matchers, and makes any other again.
func matcherFor(p *guest.Process, pattern []byte, flags int32) (*matcher, status) {
	const maxKept = 32
	requireSingleBytes(p, pattern)
	if len(pattern) > maxAtoms {
		p.Unsupported("a regular expression of over %d bytes is not supported", maxAtoms)
	}
	kept, key := *matchers.Of(p), request{string(pattern), flags}
	if kept[key] == nil {
		made, problem := compile(key)
		if problem.lack != "" {
			p.Unsupported("a regular expression with %s is not supported", problem.lack)
		}
		if made == nil {
			return nil, problem.status
		}
		if len(kept) == maxKept {
			clear(kept)
		}
		kept[key] = made
	}
	return kept[key], success
}

func requireSingleBytes(p *guest.Process, text []byte) {
	if charset.Of(p).UTF8 && slices.ContainsFunc(text, func(c byte) bool { return c >= utf8.RuneSelf }) {
		p.Unsupported("in a UTF-8 locale, regular expressions are supported only for ASCII")
	}
}

func regcomp(p *guest.Process, regex, text guest.Pointer, flags int32) int32 {
	if p.Target.System != abi.Linux {
		p.Unsupported("regex.h is supported only for Linux")
	}
	word := p.Target.PointerSize
	p.Zero(regex, uint64(regexWords*word))
	pattern := p.CString(text)
	m, result := matcherFor(p, pattern, flags)
	if m == nil {
		return int32(result)
	}
	size := uint64(len(pattern)) + 1
	block := p.Malloc(size)
	if block.IsNull() {
		return int32(noMemory)
	}
	p.Move(block, text, size)
	p.StorePointer(regex, block)
	p.StoreInt(regex.Plus(flagsWord*word), word, int64(flags))
	p.StoreInt(regex.Plus(groupsWord*word), word, int64(m.groups()))
	return int32(success)
}

func regexec(p *guest.Process, regex, text guest.Pointer, count uint64, matches guest.Pointer, flags int32) int32 {
	if flags&^(notAtStart|notAtEnd|withinRange) != 0 {
		return int32(badPattern)
	}
	word := p.Target.PointerSize
	compiledWith := int32(p.LoadInt(regex.Plus(flagsWord*word), word))
	m, result := matcherFor(p, p.CString(p.LoadPointer(regex)), compiledWith)
	if m == nil {
		return int32(result)
	}
	subject, start := subjectOf(p, text, matches, flags)
	if start > len(subject) {
		return int32(noMatch)
	}
	requireSingleBytes(p, subject)
	if m.traits&anchorsAtNewline != 0 && compiledWith&byLines == 0 && slices.Contains(subject, '\n') {
		p.Unsupported("^ or $ inside a regular expression needs REG_NEWLINE, if the text has a newline")
	}
	found := m.find(subject, start, flags, p.Poll)
	if found == nil {
		return int32(noMatch)
	}
	if compiledWith&noGroups != 0 {
		return int32(success)
	}
	if m.traits&unsureGroups != 0 && min(count, uint64(m.groups()+1)) > 1 {
		p.Unsupported("the offsets of groups are not supported in a regular expression " +
			"that has {0}, repeats a group that can be empty, or ends in an optional anchor")
	}
	storeMatches(p, matches, count, found)
	return int32(success)
}

// subjectOf returns the text up to where a search ends, and the offset at which that starts.
func subjectOf(p *guest.Process, text, matches guest.Pointer, flags int32) (subject []byte, start int) {
	if flags&withinRange == 0 {
		return p.CString(text), 0
	}
	start = int(p.LoadUint(matches, offsetSize))
	return p.Read(text, p.LoadUint(matches.Plus(offsetSize), offsetSize)), start
}

// storeMatches gives -1 to the entries that have no group.
func storeMatches(p *guest.Process, matches guest.Pointer, count uint64, offsets []int) {
	for i := 0; uint64(i/2) < count; i++ {
		offset := -1
		if i < len(offsets) {
			offset = offsets[i]
		}
		p.StoreInt(matches.Plus(i*offsetSize), offsetSize, int64(offset))
	}
}

func regerror(p *guest.Process, code int32, _, buffer guest.Pointer, room uint64) uint64 {
	if code < 0 || int(code) >= len(messages) {
		signals.Abort(p, "regerror was given a number that neither regcomp nor regexec returns")
	}
	message := []byte(messages[code])
	if room > 0 {
		p.StoreCString(buffer, message[:min(uint64(len(message)), room-1)])
	}
	return uint64(len(message)) + 1
}

func regfree(p *guest.Process, regex guest.Pointer) {
	p.Free(p.LoadPointer(regex))
	p.StorePointer(regex, guest.Null)
}

// Library returns the functions of regex.h.
func Library() guest.Library {
	return guest.Library{Header: "regex.h", Functions: []guest.Function{
		guest.Func3("regcomp", regcomp),
		guest.Func5("regexec", regexec),
		guest.Func4("regerror", regerror),
		guest.Proc1("regfree", regfree),
	}}
}
