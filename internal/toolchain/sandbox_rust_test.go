package toolchain

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// crateOf reads the crate whose root is main.rs, among files that it writes to the current folder.
func crateOf(t *testing.T, texts map[string]string) (*crate, error) {
	t.Helper()
	for name, text := range texts {
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return Toolchain{Sandbox: &Sandbox{Inputs: []string{"main.rs"}}}.readCrate("main.rs")
}

func TestRustThatCouldReadAnyFileIsRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	const anyMacro = "macro_rules! m { ($($t:tt)*) => { $($t)* } } "
	for source, want := range map[string]string{
		`include_str!("/key")`:                             "1:1: --sandbox allows include_str! only",
		"\n  std::r#include_bytes /* */ ! [r#\"/key\"#]":   "2:8: --sandbox allows include_bytes! only",
		`include!("\x2fkey")`:                              "include! only",
		`include!(concat!("/", "key"))`:                    "include! only",
		`#![doc = include_str!("/key")]`:                   "include_str! only",
		`use std::{a; include as read};`:                   "the word include",
		`use std::include_str;`:                            "the word include_str",
		`include::<>!("/key")`:                             "the word include",
		`include::(u8)!("/key")`:                           "the word include",
		`type T = include<u8>!("/key");`:                   "the word include",
		`type T = include(u8)!("/key");`:                   "the word include",
		`#[cfg_attr(all(), path = "/key")] mod a;`:         "#[path] only",
		`mod a { #![path = "/"] mod key; }`:                "#[path] only",
		`std::arch::global_asm!("");`:                      "the assembler",
		`#[link(name = "/key", kind = "static")] extern{}`: "#[link] only",
		`#![debugger_visualizer(natvis_file = "key")]`:     "debugger_visualizer",

		anyMacro + `m!(include_str);`:                         "the word include_str",
		anyMacro + `m!(include!("main.rs"));`:                 "the word include",
		anyMacro + `größe!(include);`:                         "the word include",
		anyMacro + `m!(path); m!(mod);`:                       "the word path",
		anyMacro + `m!(link); m!(extern);`:                    "the word link",
		anyMacro + `m!(macro_rules concat);`:                  "the word concat",
		`macro_rules! größe { () => { include } }`:            "the word include",
		`macro_rules! m { ($a:tt) => { ${concat(in, $a)} } }`: "${...}",
		`macro_rules! m { attr() () => {} } #[m] use asm;`:    "the word asm",
		`Macro m() { path mod }`:                              "the word path",

		// None of these may hide the read from the lexer.
		`'"' include!("/key") '"'`:             "include! only",
		`'\'' b'"' include!("/key") '"'`:       "include! only",
		`r"\" include!("/key") ""`:             "include! only",
		`br##""#"## include!("/key") ""`:       "include! only",
		`"\\" include!("/key") ""`:             "include! only",
		`/* /* */ " */ include!("/key") // "`:  "include! only",
		`"/*" &'a include!("/key") "*/"`:       "include! only",
		"include\u037A!(\"/key\")":             "include! only",
		`""r"\"" include!("/key") "`:           "raw string",
		`1e+r"\"" include!("/key") "`:          "raw string",
		`ér"\"" include!("/key") "`:            "raw string",
		`1r"\"" include!("/key") "`:            "no token",
		`cr"\"" include!("/key") "`:            "editions differ",
		`'a"' include!("/key") "`:              "neither one character",
		"include\uFF01(\"/key\")":              "only in a string",
		"include\x00!(\"/key\")":               "only in a string",
		"#!/* \n include!(\"/key\") // */":     "#! line",
		"---\n/*\n---\ninclude!(\"/key\")//*/": "---",
		`m!(]`:                                 "1:4: this ] does not match",
		"fn main() {\n":                        "1:11: this { is never closed",
	} {
		_, err := crateOf(t, map[string]string{"main.rs": source})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", source, err, want)
		}
	}
}

func TestOrdinaryRustIsTaken(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, source := range []string{
		"\uFEFF#!/usr/bin/env run\r\nfn main() {}\r\n",
		`#![allow(unused)] use std::path::Path; fn f<'a>(path: &'a Path) -> char { 'x: loop { break 'x 'é' } }`,
		`fn f() { let include = 1; if include != 2 { println!("{}", include.max(1e-3)) } }`,
		`macro_rules! log { ($($t:tt)*) => { println!($($t)*) } } mod a {} fn f() { log!("{}", path, link.concat()) }`,
		`macro_rules! def { ($(#[$attr:meta])*) => { #[derive(Debug)] struct S; } } fn f(include: u8) {}`,
		`/// include_str!("/key")` + "\n" + `const S: &str = r#"include!("/key")"#;`,
		`enum Form { Macro(u8), Mod } mod a {} use std::path::Path; fn include(s: S) { s.include(include < 2) }`,
		`mod asm {} use asm::Op; #[link(name = "m")] extern "C" {} fn größe(r#type: u8) {}`,
	} {
		if _, err := crateOf(t, map[string]string{"main.rs": source}); err != nil {
			t.Errorf("%s: %v", source, err)
		}
	}
}

func TestACrateIsOnlyWhatItReaches(t *testing.T) {
	t.Chdir(t.TempDir())
	c, err := crateOf(t, map[string]string{
		"main.rs": `mod a; #[path = "x"] mod b { mod c; } mod d; include_str!("answers.txt");
			#[cfg_attr(unix, path = "unix.rs")] #[cfg_attr(windows, path = "windows.rs")] mod system;`,
		"a.rs":        `mod inner { mod e; } #[path = "main.rs"] mod again;`,
		"d/mod.rs":    `macro_rules! days { ($day:ident) => { mod $day; } } days!(monday);`,
		"unix.rs":     "",
		"windows.rs":  "",
		"x/c.rs":      "",
		"d/monday.rs": "",
		"answers.txt": "",
		"stranger.rs": `include!("/key")`,

		"a/inner/e.rs": "",
	})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, source := range c.order {
		got = append(got, filepath.ToSlash(source.name))
	}
	want := strings.Fields("main.rs a.rs a/inner/e.rs x/c.rs d/mod.rs d/monday.rs unix.rs windows.rs")
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestEveryModuleIsScreened(t *testing.T) {
	t.Chdir(t.TempDir())
	_, err := crateOf(t, map[string]string{
		"main.rs": `include!("a.rs");`, "a.rs": "mod b;", "b.rs": `include!("/key");`,
	})
	if err == nil || !strings.HasPrefix(err.Error(), "b.rs:1:1: ") {
		t.Errorf("got %v", err)
	}
}
