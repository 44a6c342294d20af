package toolchain

import (
	"path/filepath"
	"slices"
	"strings"
)

// This file finds the files that a Rust source would make rustc open.
//
// Every such read starts from a word, such as include_str or path, which must be spelt out somewhere in the crate.
// The tokens next to that word say which file is read. That holds only if none of the crate's own macros can move
// the word. If one can, rust_macros.go refuses the crate.
//
// The search relies on words and brackets alone, and never on the grammar. rustc goes on expanding macros after an
// error, so it reads files even for code that has wrong syntax or uses unstable features.

var (
	includingMacros = []string{"include", "include_str", "include_bytes"}
	// The assembler has .include and .incbin, and macros of its own to spell them with.
	assemblingMacros = []string{"asm", "global_asm", "naked_asm", "llvm_asm"}
	// These attributes read or write a file that they name.
	fileAttributes = []string{"debugger_visualizer", "rustc_mir"}
)

// rustReads is what one file has rustc read.
type rustReads struct {
	files  []rustFile
	climbs int // how many ".." its paths have
}

func (s *rustSource) reads() (rustReads, *rustMistake) {
	r := &readFinder{rustSource: s, lastGenericCall: lastGenericCall(s.tokens)}
	for i, token := range s.tokens {
		if problem := r.visit(i, token); problem != "" {
			return rustReads{}, forbiddenAt(token.offset, "--sandbox "+problem)
		}
	}
	return r.found, nil
}

type readFinder struct {
	*rustSource
	found           rustReads
	lastGenericCall int // a token's index; see the function of this name

	inline            []inlineModule // the "mod name {" blocks around the current token
	pendingPaths      []string       // from #[path], for a module that is still to come
	hasComputedModule bool           // a "mod $name;" has been seen
}

type inlineModule struct {
	folder string // where its own modules lie
	depth  int    // of its braces
}

// visit notes what the token at an index reads, or says why the sandbox refuses it.
func (r *readFinder) visit(i int, token rustToken) (problem string) {
	next := r.tokens.at(i + 1)
	switch {
	case token.kind == rustString: // its text is not a word
	case r.closesInlineModule(token):
		r.inline = r.inline[:len(r.inline)-1]
	case token.is("mod"):
		return r.module(i)
	case token.is("$") && next.is("{"):
		return "does not allow ${...}, which can make up a name"
	case slices.Contains(fileAttributes, token.text):
		return "does not allow " + token.text
	case slices.Contains(includingMacros, token.text) && next.is("!"):
		return r.include(i)
	case slices.Contains(assemblingMacros, token.text) && next.is("!"):
		return "does not allow " + token.text + "!, since the assembler can read any file"
	case isReadingMacro(token) && !r.isOrdinaryName(i):
		return "does not allow the word " + token.text + " here, where it could stand for the macro"
	case token.is("path") && token.isInAttribute:
		return r.pathAttribute(i)
	case token.is("link") && token.isInAttribute:
		return r.linkAttribute(i)
	}
	return ""
}

func (r *readFinder) closesInlineModule(token rustToken) bool {
	return token.is("}") && len(r.inline) > 0 && r.inline[len(r.inline)-1].depth == token.depth
}

func isReadingMacro(token rustToken) bool {
	return token.kind == rustWord &&
		(slices.Contains(includingMacros, token.text) || slices.Contains(assemblingMacros, token.text))
}

// isOrdinaryName reports whether include or asm is plainly the name of a variable, a field, a method or a module.
// It could be the macro in "use include as other". rustc also takes it for the macro in malformed calls
// such as include::<T>!(...) and include(T)!(...).
func (r *readFinder) isOrdinaryName(i int) bool {
	token, next := r.tokens[i], r.tokens.at(i+1)
	switch {
	case !token.is("include") && !token.is("asm"):
		return false
	case strings.EqualFold(next.text, "as"):
		return false
	case next.is("("):
		before := r.tokens.at(i - 1)
		isMethod := before.is(".") && !r.tokens.at(i-2).is(".") // two dots are a range
		return before.is("fn") || isMethod
	case next.is(":") && r.tokens.at(i+2).is(":"):
		member := r.tokens.at(i + 3)
		return member.kind == rustWord || member.is("{") || member.is("*")
	case next.is(":") || next.is("<"):
		return i > r.lastGenericCall
	}
	return true
}

// lastGenericCall returns the index of the last ">" that has a "!" after it, or -1.
// No word after that index can start a call such as include<T>!(...).
func lastGenericCall(tokens rustTokens) int {
	for i, token := range slices.Backward(tokens) {
		if token.is(">") && tokens.at(i+1).is("!") {
			return i
		}
	}
	return -1
}

// relativePath returns the path in a string, if it is spelt without escapes and starts from no root or drive.
// It adds the path's ".." to the count of climbs.
func (r *readFinder) relativePath(token rustToken) (string, bool) {
	if token.kind != rustString || strings.HasPrefix(token.text, "/") || strings.ContainsAny(token.text, `\:`) {
		return "", false
	}
	r.found.climbs += strings.Count(token.text, "..")
	return token.text, true
}

func (r *readFinder) note(folder, path string, ownsFolder bool) {
	r.found.files = append(r.found.files, rustFile{name: filepath.Join(folder, path), ownsFolder: ownsFolder})
}

// include notes the file of a call whose first token is at i: include ! ( "table.rs" )
func (r *readFinder) include(i int) (problem string) {
	path, ok := r.relativePath(r.tokens.at(i + 3))
	if !ok {
		return "allows " + r.tokens[i].text + "! only of a Rust module, named by one plain string with a relative path"
	}
	r.note(filepath.Dir(r.name), path, true)
	return ""
}

// pathAttribute keeps a path for the module that follows. The tokens from i are: path = "other.rs"
func (r *readFinder) pathAttribute(i int) (problem string) {
	path, ok := r.relativePath(r.tokens.at(i + 2))
	if !ok {
		return "allows #[path] only with one plain string that has a relative path"
	}
	r.pendingPaths = append(r.pendingPaths, path)
	return ""
}

// linkAttribute refuses a library that is named by a path. The tokens from i are: link ( name = "m", ... )
func (r *readFinder) linkAttribute(i int) (problem string) {
	for _, token := range r.tokens[min(i+2, len(r.tokens)):] {
		if token.depth <= r.tokens[i].depth {
			break
		}
		isPath := token.kind == rustString && strings.ContainsAny(token.text, `./\:`)
		if isPath || token.is("$") || token.is("link") {
			return "allows #[link] only with a library's plain name"
		}
	}
	return ""
}

// module handles "mod name;" and the start of "mod name {". Missing a file here is safe:
// the file is not copied, so rustc cannot find it either.
func (r *readFinder) module(i int) (problem string) {
	const maxPathBytes = 4096
	name := r.tokens.at(i + 1)
	isInline := r.tokens.at(i + 2).is("{")
	paths := r.pendingPaths
	r.pendingPaths = nil
	pathFolder, moduleFolder := r.folders()
	switch {
	case len(moduleFolder) > maxPathBytes:
		return "does not allow modules nested so deep"
	case isInline && paths != nil:
		r.inline = append(r.inline, inlineModule{folder: filepath.Join(pathFolder, paths[0]), depth: name.depth})
	case isInline:
		r.inline = append(r.inline, inlineModule{folder: filepath.Join(moduleFolder, name.text), depth: name.depth})
	case name.is("$"):
		r.noteMacroArguments(moduleFolder)
	default:
		// Each #[path] may be under a cfg_attr. So any of them may be the one that applies, or none.
		for _, path := range paths {
			r.note(pathFolder, path, true)
		}
		r.noteModule(moduleFolder, name.text)
	}
	return ""
}

// noteMacroArguments handles "mod $name;". The name may be any word that a macro is given, so it notes them all.
func (r *readFinder) noteMacroArguments(folder string) {
	if r.hasComputedModule {
		return
	}
	r.hasComputedModule = true
	for _, token := range r.tokens {
		if token.kind == rustWord && token.isInMacro {
			r.noteModule(folder, token.text)
		}
	}
}

func (r *readFinder) noteModule(folder, name string) {
	r.note(folder, name+".rs", false)
	r.note(folder, filepath.Join(name, "mod.rs"), true)
}

// folders returns where a #[path] starts from, and where a module without one lies.
func (r *readFinder) folders() (forPaths, forModules string) {
	own := filepath.Dir(r.name)
	switch {
	case len(r.inline) > 0:
		folder := r.inline[len(r.inline)-1].folder
		return folder, folder
	case r.ownsFolder:
		return own, own
	default:
		return own, strings.TrimSuffix(r.name, filepath.Ext(r.name))
	}
}
