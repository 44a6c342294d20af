package bounds

import (
	"strings"

	"github.com/ianlancetaylor/demangle"

	"github.com/irrun/irrun/ir"
)

// A library is what the checks know of one C++ library. Its symbols are given by their starts, as a [callee] has them.
type library struct {
	namespaces []string
	std        string // its namespace, demangled
	classes    []class
	adaptors   []string // stack and the like, which call a container for the program
	addressOf  []string
	// optional is the IR's type that has the value of an optional, and then its flag.
	optional string

	vector             string
	vectorIterator     string
	vectorIteratorType string // in the IR
	// iteratorParameter is a vector's iterator as a parameter of one of its members.
	iteratorParameter string
	// iteratorOperators are the functions besides its members that a vector's iterator is given to, and not changed by.
	iteratorOperators []string
	treeIterators     []string
	comparisons       []string // ==, != and <
}

// A class is a template of a library.
type class struct {
	mangled string
	name    string
	storage Storage
	offset  uint64
	// hasAllocator is set if the last argument is one. Any but std::allocator may move the fields.
	hasAllocator bool
}

// A callee is a function, as the tables name it.
type callee struct {
	*library
	symbol string
	// name is the symbol without its _Z or _ZN and the qualifiers of a member. It is empty outside a library.
	name    string
	isConst bool
}

var noLibrary library

func calleeOf(call *ir.Instruction) callee { return identify(calleeName(call)) }

func identify(symbol string) callee {
	rest, isMangled := strings.CutPrefix(symbol, "_Z")
	name := strings.TrimLeft(rest, "ZNKRO") // a lambda is named after its function, with a Z
	// libc++ comes first, since its namespace lies within std.
	for _, each := range [...]*library{&libcxx, &libstdcxx} {
		if isMangled && hasAnyPrefix(name, each.namespaces...) {
			return callee{library: each, symbol: symbol, name: name, isConst: strings.HasPrefix(rest, "NK")}
		}
	}
	return callee{library: &noLibrary}
}

func (c callee) isOfLibrary() bool { return c.name != "" }

// is reports whether the function is one of some that a table lists, or a member of one of some classes.
func (c callee) is(starts ...string) bool {
	return c.isOfLibrary() && !strings.HasPrefix(c.symbol, "_ZZ") && hasAnyPrefix(c.name, starts...)
}

// endsIn takes a member's name and parameters, such as "E5clearEv".
func (c callee) endsIn(endings ...string) bool {
	name := withoutVersionTags(c.name)
	for _, ending := range endings {
		if strings.HasSuffix(name, ending) {
			return true
		}
	}
	return false
}

// takesIteratorFirst takes a member's name, such as "5erase".
func (c callee) takesIteratorFirst(member string) bool {
	return strings.Contains(withoutVersionTags(c.name), "E"+member+"E"+c.iteratorParameter)
}

// class returns nil unless the function is a member of a container.
func (c callee) class() *class {
	for i := range c.classes {
		if c.is(c.classes[i].mangled) {
			return &c.classes[i]
		}
	}
	return nil
}

// path gives the function's name within std, such as "stack::top".
func (c callee) path() string {
	name := demangle.Filter(withoutVersionTags(c.symbol), demangle.NoParams, demangle.NoTemplateParams)
	return strings.TrimPrefix(name, c.std)
}

// hasPlainAllocator takes the last template argument of the function's class.
func (c callee) hasPlainAllocator(argument string) bool {
	return strings.HasPrefix(argument, c.std+"allocator<")
}

// lastTemplateArgument returns that of the class which a member belongs to, or "".
func (c callee) lastTemplateArgument() string {
	const log2MaxLength = 16
	name := demangle.Filter(c.symbol, demangle.NoParams, demangle.MaxLength(log2MaxLength))
	end := strings.LastIndex(name, ">::")
	depth := 0
	for i := end - 1; i >= 0; i-- {
		switch {
		case depth == 0 && (name[i] == ',' || name[i] == '<'):
			return strings.TrimSpace(name[i+1 : end])
		case name[i] == '>':
			depth++
		case name[i] == '<':
			depth--
		}
	}
	return ""
}

// withoutVersionTags drops the ABI tags that libc++ puts on its inline functions, such as B8ne200100: a B, a length,
// letters for the options, and the digits of the version.
func withoutVersionTags(symbol string) string {
	const letters, digits, fewestDigits = "abcdefghijklmnopqrstuvwxyz", "0123456789", 5
	for i := 0; i+2 < len(symbol); i++ {
		if symbol[i] != 'B' || symbol[i+1] < '1' || symbol[i+1] > '9' {
			continue
		}
		start, length := i+2, int(symbol[i+1]-'0')
		if next := symbol[start]; next >= '0' && next <= '9' {
			start, length = start+1, 10*length+int(next-'0')
		}
		end := min(start+length, len(symbol))
		version := strings.TrimLeft(symbol[start:end], letters)
		if len(version) >= fewestDigits && len(version) < length && strings.Trim(version, digits) == "" {
			symbol = symbol[:i] + symbol[end:]
		}
	}
	return symbol
}
