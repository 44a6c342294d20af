// Package abi holds what differs between the platforms that IR is compiled for, and describes values as they
// cross a call.
//
// irrun does not follow a platform's calling convention: every call passes its arguments as 64-bit words, one after
// another. A [Signature] describes those words, so that a call through a pointer can be matched with its callee, and
// the library can read arguments without the IR's types.
//
// A platform matters only where a front end has built it into the IR: the sizes of C's types, the names of library
// functions, and the layout of a va_list, which clang's code reads directly. A [Target] gives these.
package abi

import (
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/support/softfloat"
)

// An Arch is a processor family.
type Arch uint8

// The processors whose C conventions are known.
const (
	OtherArch Arch = iota
	X8664
	I386
	AArch64
	RISCV64
)

// A System is an operating system, which decides the C library that a module expects.
type System uint8

// The systems. An unknown one is taken for Linux with glibc.
const (
	Linux System = iota
	Darwin
	Windows
)

// A VaList is a representation of va_list.
type VaList uint8

// The representations.
const (
	PointerList VaList = iota // a pointer to the next argument
	SysVList                  // x86-64's two offsets and two pointers
	AAPCSList                 // AArch64's three pointers and two offsets
)

// A CxxLibrary is an implementation of C++'s standard library, whose layouts a module has inlined.
type CxxLibrary uint8

// The libraries.
const (
	Libstdcxx CxxLibrary = iota // GNU's
	Libcxx                      // LLVM's, and Apple's
)

// InLibcxx reports whether a symbol mentions std::__1, the namespace that libc++ has to itself.
func InLibcxx(symbol string) bool {
	return strings.HasPrefix(symbol, "_Z") && strings.Contains(symbol, "St3__1")
}

// A Target gives the C types of a platform. Sizes are in bytes.
type Target struct {
	Arch           Arch
	System         System
	PointerSize    int // also of size_t
	LongSize       int // also of time_t, except on Windows
	WideCharSize   int
	LongDouble     softfloat.Format
	LongDoubleSize int
	VaList         VaList
	Cxx            CxxLibrary // which no triple tells, so the linker sets it
}

// TargetOf returns the platform that a triple names. No triple means x86-64 Linux.
func TargetOf(triple string, pointerSize int) *Target {
	t := &Target{
		Arch: archOf(triple), System: systemOf(triple),
		PointerSize: pointerSize, LongSize: pointerSize, WideCharSize: 4,
		LongDouble: softfloat.Quad, LongDoubleSize: 16,
	}
	switch {
	case t.System == Windows:
		t.LongSize = 4
		t.WideCharSize = 2
		t.LongDouble, t.LongDoubleSize = softfloat.Double, 8
	case t.Arch == X8664 && pointerSize == 8:
		t.LongDouble = softfloat.X87
		t.VaList = SysVList
	case t.Arch == I386:
		t.LongDouble, t.LongDoubleSize = softfloat.X87, 12
	case t.Arch == AArch64 && t.System == Linux:
		t.VaList = AAPCSList
	case t.Arch == AArch64 || pointerSize == 4 && hasShortLongDouble(triple):
		t.LongDouble, t.LongDoubleSize = softfloat.Double, 8
	}
	return t
}

// hasShortLongDouble reports whether a 32-bit processor's long double is a double.
func hasShortLongDouble(triple string) bool {
	isFamily := func(prefix string) bool { return strings.HasPrefix(triple, prefix) }
	return slices.ContainsFunc([]string{"arm", "thumb", "mipsel"}, isFamily)
}

func archOf(triple string) Arch {
	switch name, _, _ := strings.Cut(triple, "-"); name {
	case "", "x86_64", "x86_64h", "amd64":
		return X8664
	case "i386", "i486", "i586", "i686":
		return I386
	case "aarch64", "arm64", "arm64e":
		return AArch64
	case "riscv64":
		return RISCV64
	}
	return OtherArch
}

func systemOf(triple string) System {
	switch {
	case strings.Contains(triple, "-apple-"):
		return Darwin
	case strings.Contains(triple, "-windows"), strings.Contains(triple, "-win32"), strings.Contains(triple, "-mingw"):
		return Windows
	}
	return Linux
}

// TimeSize returns the size of a time_t.
func (t *Target) TimeSize() int {
	if t.System == Windows {
		return 8
	}
	return t.LongSize
}

// LibraryName returns the C name behind a symbol. Darwin's headers rename
// functions to assembler names such as "\01_fopen$DARWIN_EXTSN".
func (t *Target) LibraryName(symbol string) string {
	name, verbatim := strings.CutPrefix(symbol, "\x01")
	if t.System != Darwin {
		return name
	}
	if verbatim {
		name = strings.TrimPrefix(name, "_")
	}
	name, _, _ = strings.Cut(name, "$")
	return name
}

// Selector returns the number that identifies a catch clause to a landing pad, and that llvm.eh.typeid.for gives.
// It is derived from the address of the clause's type_info, which is null for catch (...), and is always positive.
func Selector(typeInfo uint64) int32 { return int32(uint32(typeInfo)>>2) + 1 }

// HasAlternateString reports whether libc++'s string starts with its pointer, and has its flag in the last byte.
func (t *Target) HasAlternateString() bool { return t.System == Darwin && t.Arch == AArch64 }
