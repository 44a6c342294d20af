package files

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/irrun/irrun/internal/support/textfile"
)

// A Kind is what a file holds.
type Kind int

// The kinds. Those from Report on are irrun's own outputs, and are known only by content.
const (
	Unknown Kind = iota
	IR
	Bitcode
	C
	CXX
	Rust
	Header
	Assembly
	OtherSource // in a language that irrun does not compile, or cannot tell
	Object      // machine code or what irrun cc makes in its place, alone or in a library
	Report
	Profile
	Page    // a web page
	Program // from irrun cc
	Rule    // for make
)

var kindNames = map[Kind]string{
	IR: "IR", Bitcode: "bitcode", C: "C source", CXX: "C++ source", Rust: "Rust source",
	Header: "a header", Assembly: "assembly source", OtherSource: "source code", Object: "object",
	Report: "report", Profile: "heap profile", Page: "page", Program: "program", Rule: "list of headers",
	Unknown: "unknown",
}

// String names the kind for a message.
func (k Kind) String() string { return kindNames[k] }

// IsSource reports whether this is a kind that people write and that a compiler reads, other than IR.
func (k Kind) IsSource() bool { return C <= k && k <= OtherSource }

// IsInput reports whether irrun can make a module of this kind.
func (k Kind) IsInput() bool { return IR <= k && k <= Rust }

var endings = map[Kind]string{
	IR:          ".ll",
	Bitcode:     ".bc",
	C:           ".c",
	CXX:         ".cc .cp .cpp .cxx .c++",
	Rust:        ".rs",
	Header:      ".h .hh .hp .hpp .hxx .h++ .inc .inl .ipp .tcc .tpp .txx .def .cuh",
	Assembly:    ".s .sx .asm",
	OtherSource: ".i .ii .cppm .ccm .cxxm .c++m .ixx .m .mm .cu .cl .y .l .go .zig .swift",
	Object:      ".o .a .lib .so .dylib .dll .rlib", // .obj is as often a 3D model
}

var kindByEnding = sync.OnceValue(func() map[string]Kind {
	kinds := map[string]Kind{}
	for kind, list := range endings {
		for ending := range strings.FieldsSeq(list) {
			kinds[ending] = kind
		}
	}
	return kinds
})

// KindByName goes by the name's ending, in any case. The exception is .C, which is C++, as in clang and gcc.
func KindByName(path string) Kind {
	ending := filepath.Ext(path)
	if ending == ".C" {
		return CXX
	}
	return kindByEnding()[strings.ToLower(ending)]
}

// IsBitcode reports whether data begins as bitcode does, bare or in Apple's wrapper.
func IsBitcode(data []byte) bool {
	return bytes.HasPrefix(data, []byte("BC\xC0\xDE")) || bytes.HasPrefix(data, []byte("\xDE\xC0\x17\x0B"))
}

// HoldsBitcode is [IsBitcode] for a regular file.
func HoldsBitcode(path string) bool { return IsBitcode(HeadOf(path)) }

// IsHeader reports whether a file is named as a header, or has no ending, like <vector>, and opens with a directive.
func IsHeader(path string) bool {
	if filepath.Ext(path) != "" {
		return KindByName(path) == Header
	}
	text, _ := textfile.Normalize(HeadOf(path)) // as much as can be read
	return opensWithDirective().MatchString(text)
}

var opensWithDirective = sync.OnceValue(func() *regexp.Regexp {
	const spaceOrComment = `\s|//.*\n|/\*([^*]|\*+[^*/])*\*+/`
	return regexp.MustCompile(`^(` + spaceOrComment + `)*#(pragma|if|ifdef|ifndef|include|define)\b`)
})

// objectMagics begin ELF, Mach-O and archives, and irrun's own objects. Any of them may quote source further on.
var objectMagics = []string{
	"\x7FELF", "\xCF\xFA\xED\xFE", "!<arch>\n", "!<thin>\n", "# irrun object,", "# irrun library,",
}

type signature struct {
	kind    Kind
	pattern *regexp.Regexp
}

// The first signature that matches decides. irrun's outputs come first, since they quote sources.
var signatures = sync.OnceValue(func() []signature {
	line := func(starts ...string) *regexp.Regexp {
		return regexp.MustCompile(`(?m)^[ \t]*(` + strings.Join(starts, "|") + `)`)
	}
	return []signature{
		{Report, regexp.MustCompile(`^\{\s*"version":`)},
		{Program, regexp.MustCompile(`^#!/bin/sh\n# irrun program,`)},
		{Page, regexp.MustCompile(`^<!doctype html>`)},
		{Header, opensWithDirective()},
		{IR, line(`(define|declare) .*@.*\(`, `; ModuleID = `, `source_filename = "`, `target (triple|datalayout) = "`,
			`@\S+ = .*\b(global|constant|alias)\b`, `%\S+ = type\b`)},
		{OtherSource, line(`#\s*include\s*[<"]`, `#(pragma once|ifndef \w|define \w)`, `(int|void)\s+main\s*\(`,
			`typedef\s.*[;{]`, `template\s*<`, `(pub )?fn \w+[(<]`, `\.(globl|section|text)\b`)},
	}
})

// KindByContent goes by how a regular file begins.
func KindByContent(path string) Kind {
	head := HeadOf(path)
	switch {
	case IsBitcode(head):
		return Bitcode
	case bytes.HasPrefix(head, []byte("\x1F\x8B")): // gzip
		return Profile
	case slices.ContainsFunc(objectMagics, func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) }):
		return Object
	}
	text, _ := textfile.Normalize(head) // as much as can be read
	for _, each := range signatures() {
		if each.pattern.MatchString(text) {
			return each.kind
		}
	}
	return Unknown
}

// HeadOf returns the start of a file, long enough to get past a licence comment, or nil. It reads only regular files,
// since reading a pipe would use up its contents.
func HeadOf(path string) []byte {
	const headBytes = 32 << 10
	if !IsRegular(path) {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	head, _ := io.ReadAll(io.LimitReader(file, headBytes))
	return head
}
