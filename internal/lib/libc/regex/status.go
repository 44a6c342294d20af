package regex

// A status is what regcomp and regexec return.
type status int32

const (
	success status = iota
	noMatch
	badPattern
	badCollation
	badClass
	trailingBackslash
	badReference
	unmatchedBracket
	unmatchedParenthesis
	unmatchedBrace
	badCount
	badRange
	noMemory
	nothingToRepeat
	earlyEnd
	tooBig
	unmatchedClose
)

// messages has what programs print on glibc.
var messages = [...]string{
	success:              "Success",
	noMatch:              "No match",
	badPattern:           "Invalid regular expression",
	badCollation:         "Invalid collation character",
	badClass:             "Invalid character class name",
	trailingBackslash:    "Trailing backslash",
	badReference:         "Invalid back reference",
	unmatchedBracket:     "Unmatched [, [^, [:, [., or [=",
	unmatchedParenthesis: `Unmatched ( or \(`,
	unmatchedBrace:       `Unmatched \{`,
	badCount:             `Invalid content of \{\}`,
	badRange:             "Invalid range end",
	noMemory:             "Memory exhausted",
	nothingToRepeat:      "Invalid preceding regular expression",
	earlyEnd:             "Premature end of regular expression",
	tooBig:               "Regular expression too big",
	unmatchedClose:       `Unmatched ) or \)`,
}

// A problem is a mistake in a pattern, or something in it that irrun lacks.
type problem struct {
	status status
	lack   string
}
