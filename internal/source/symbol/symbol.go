// Package symbol turns mangled names into those that people write. It demangles C++ and Rust, and drops
// the parts that only tell versions of a library apart. A name that is not mangled stays as it is.
package symbol

import (
	"strings"

	"github.com/ianlancetaylor/demangle"
)

// Readable demangles a C++ or Rust symbol. Unless whole, it leaves out parameters and template arguments.
func Readable(symbol string, whole bool) string {
	const log2MaxLength = 12
	options := []demangle.Option{demangle.MaxLength(log2MaxLength)}
	if !whole {
		options = append(options, demangle.NoParams, demangle.NoTemplateParams, demangle.NoEnclosingParams)
	}
	name := demangle.Filter(strings.TrimPrefix(symbol, "\x01"), options...)
	return strings.NewReplacer("__cxx11::", "", "std::__1::", "std::", "::<>", "").Replace(withoutABITags(name))
}

// withoutABITags removes each tag such as [abi:cxx11] or [abi:ne200100].
func withoutABITags(name string) string {
	for {
		before, tag, isTagged := strings.Cut(name, "[abi:")
		if !isTagged {
			return name
		}
		_, after, _ := strings.Cut(tag, "]")
		name = before + after
	}
}
