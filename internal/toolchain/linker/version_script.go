package linker

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"github.com/irrun/irrun/internal/toolchain/object"
)

// A versionScript says which symbols a shared library exports. Its versions mean nothing here, since a program has
// only one copy of each library.
//
//	LIST_1.0 { global: list_*; extern "C++" { list::*; }; local: *; };
type versionScript []versionRule

type versionRule struct {
	pattern         string
	isLiteral       bool
	isCXX, isHidden bool
}

func readVersionScript(name string) (versionScript, error) {
	text, err := readBounded(name)
	if err != nil {
		return nil, fmt.Errorf("cannot read the version script: %w", err)
	}
	tokens := regexp.MustCompile(`(?s)/\*.*?\*/|#[^\n]*|"[^"]*"|[{};]|(?:global|local)\s*:|[^\s{};"]+`)
	var script versionScript
	var next versionRule
	var language string
	depth := 0
	for _, token := range tokens.FindAllString(string(text), -1) {
		switch {
		case strings.HasPrefix(token, "/*"), token[0] == '#', token == ";", token == "extern":
		case token == `"C"` || token == `"C++"`:
			language = token
		case token == "{":
			depth++
			next.isHidden = next.isHidden && depth > 1
		case token == "}":
			depth--
			language = ""
		case strings.HasSuffix(token, ":"):
			next.isHidden = strings.HasPrefix(token, "local")
		case depth > 0: // outside, the words are the names of versions
			next.pattern, next.isCXX = strings.Trim(token, `"`), language == `"C++"`
			next.isLiteral = token[0] == '"' || !strings.ContainsAny(token, "*?[")
			script = append(script, next)
		}
	}
	if depth != 0 {
		return nil, fmt.Errorf("the braces of the version script %s do not match", name)
	}
	return script, nil
}

func (s versionScript) hiddenIn(units []*object.Unit) (hidden []string) {
	rules := slices.Clone(s)
	slices.SortStableFunc(rules, func(a, b versionRule) int { return a.rank() - b.rank() })
	for _, unit := range units {
		for _, name := range unit.Defines {
			readable := demangle.Filter(name)
			first := slices.IndexFunc(rules, func(rule versionRule) bool { return rule.matches(name, readable) })
			if first >= 0 && rules[first].isHidden {
				hidden = append(hidden, name)
			}
		}
	}
	return hidden
}

// rank is lowest for the rule that prevails: a whole name, then a pattern that exports, and last a bare *.
func (r versionRule) rank() int {
	switch {
	case r.isLiteral:
		return 0
	case r.pattern == "*":
		return 3
	case r.isHidden:
		return 2
	}
	return 1
}

func (r versionRule) matches(name, readable string) bool {
	if r.isCXX {
		name = readable
	}
	if r.isLiteral {
		return name == r.pattern
	}
	matches, _ := path.Match(r.pattern, strings.ReplaceAll(name, "/", "_")) // or * would stop at an operator/
	return matches
}
