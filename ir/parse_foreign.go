package ir

import (
	"regexp"
	"strings"
)

const (
	isBitcode = "this is LLVM bitcode, not text; llvm-dis turns it into text"
	isMachO   = "this is a Mach-O object or executable, not LLVM IR"
	isWindows = "this is a Windows object or executable, not LLVM IR"
)

var causeByMagic = map[string]string{
	"BC\xC0\xDE":       isBitcode,
	"\xDE\xC0\x17\x0B": isBitcode,
	"\x7FELF":          "this is an ELF object or executable, not LLVM IR",
	"\xCF\xFA\xED\xFE": isMachO,
	"\xCE\xFA\xED\xFE": isMachO,
	"\xCA\xFE\xBA\xBE": isMachO,
	"MZ":               isWindows,
	"\x64\x86":         isWindows,
	"\x64\xAA":         isWindows,
	"!<arch>\n":        "this is an archive of object files, not LLVM IR",
	"PK\x03\x04":       "this is a zip file, not LLVM IR",
	"\x1F\x8B":         "this is a gzip file, not LLVM IR",
	`{\rtf`:            "this is a word processor's document, not LLVM IR; save it as plain text",
}

// The first pattern that matches gives the cause.
var causeByPattern = []struct{ pattern, cause string }{
	{`^\x00?([\t-~]\x00){3}`, "this is UTF-16 without a byte-order mark; save it as UTF-8"},
	{`\x00`, "this is a binary file, not LLVM IR"},
	{`(?i)^\s*<(!doctype html|html)\b`, "this is a web page, not LLVM IR; download the raw file"},
	{`(?m)^(pub )?fn \w+[(<]`, "this is Rust source, not LLVM IR; give it a name that ends in .rs"},
	{`(?m)^\s*#\s*include\b|^(static\s+)?(int|void)\s+\w+\s*\(`,
		"this is C or C++ source, not LLVM IR; give it a name that ends in .c or .cpp, or run clang -S -emit-llvm"},
	{`(?m)^\s*\.(text|globl|section)\b`, "this is assembly language, not LLVM IR; give clang -emit-llvm as well as -S"},
}

// foreignFormat says what a text is that turned out not to be IR, or returns "".
func foreignFormat(text string) string {
	for magic, cause := range causeByMagic {
		if strings.HasPrefix(text, magic) {
			return cause
		}
	}
	const longestSample = 64 << 10
	sample := text[:min(len(text), longestSample)]
	for _, each := range causeByPattern {
		if regexp.MustCompile(each.pattern).MatchString(sample) {
			return each.cause
		}
	}
	return ""
}
