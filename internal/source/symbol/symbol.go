// Package symbol turns mangled names into those that people write.
package symbol

import (
	"strings"

	"github.com/ianlancetaylor/demangle"
)

// Readable demangles a C++ or Rust symbol. Unless whole, it leaves out parameters and template arguments.
func Readable(symbol string, whole bool) string {
	const longest = 12 // as a power of two
	options := []demangle.Option{demangle.MaxLength(longest)}
	if !whole {
		options = append(options, demangle.NoParams, demangle.NoTemplateParams, demangle.NoEnclosingParams)
	}
	name := demangle.Filter(strings.TrimPrefix(symbol, "\x01"), options...)
	for {
		before, tag, isTagged := strings.Cut(name, "[abi:")
		if !isTagged {
			return strings.NewReplacer("__cxx11::", "", "::<>", "").Replace(name)
		}
		_, after, _ := strings.Cut(tag, "]")
		name = before + after
	}
}
