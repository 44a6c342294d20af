package ir

import (
	"slices"
	"strings"
)

// Mismatch returns how a direct call disagrees with the signature of its callee, or nil.
// LLVM accepts such a call, but running it is undefined behaviour.
//
// It looks only at a callee that is defined in the same source as the call, and allows a result to be ignored.
// It returns nil throughout a module that clang or rustc wrote, since C without prototypes needs such calls.
// From any other front end they are mistakes.
func (in *Instruction) Mismatch() *Error {
	if !in.IsCall() {
		return nil
	}
	callee, direct := in.Callee().(*Function)
	if !direct || callee.valueType == in.elemType {
		return nil
	}
	isDefinedBeside := !callee.IsDeclaration() && callee.pos.Source == in.pos.Source
	if !isDefinedBeside || callee.allowsUnprototypedCalls {
		return nil
	}
	e := checkArguments(in, callee.valueType, callee)
	if result := callee.valueType.elem; e == nil && in.typ != result && in.typ != Void {
		e = mistake("%v returns %v, but this %v expects %v", callee, result, in.op, in.typ)
	}
	if e == nil {
		return nil
	}
	e.Pos = in.pos
	return e.withDefinition(callee)
}

// isFromClangOrRustc reports whether the module says that clang or rustc wrote it.
func (m *Module) isFromClangOrRustc() bool {
	return slices.ContainsFunc(m.producers(), func(name string) bool {
		// Apple's clang long called itself "Apple LLVM version … (clang-…)", which matches too.
		return strings.Contains(name, "clang") || strings.Contains(name, "rustc")
	})
}

// producers returns the names of the compilers in !llvm.ident.
func (m *Module) producers() []string {
	var names []string
	for _, node := range m.nodesNamed("llvm.ident") {
		for _, field := range node.Fields() {
			if name, ok := field.Value.(MetadataString); ok {
				names = append(names, string(name))
			}
		}
	}
	return names
}
