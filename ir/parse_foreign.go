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
}

// foreignFormat says what a text is that turned out not to be IR, or returns "".
func foreignFormat(text string) string {
	for magic, cause := range causeByMagic {
		if strings.HasPrefix(text, magic) {
			return cause
		}
	}
	head := text[:min(len(text), 1<<16)]
	switch {
	case strings.Contains(head, "\x00"):
		return "this is a binary file, not LLVM IR"
	case regexp.MustCompile(`(?m)^\s*#\s*include\b|^(int|void)\s+\w+\s*\(`).MatchString(head):
		return "this is C or C++ source, not LLVM IR; clang -S -emit-llvm turns it into IR"
	case regexp.MustCompile(`(?m)^\s*\.(text|globl|section)\b`).MatchString(head):
		return "this is assembly language, not LLVM IR; give clang -emit-llvm as well as -S"
	}
	return ""
}
