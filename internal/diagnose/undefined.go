package diagnose

import (
	"fmt"
	"strings"

	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/internal/source/symbol"
	"github.com/irrun/irrun/ir"
)

// isInSource reports whether the program stands at a line of source, whose author need not know the IR's names.
func (d *Describer) isInSource() bool {
	callers := d.callers()
	return callers != nil && len(debuginfo.Locations(callers[0])) > 0
}

// explainUndefined tells in the source's terms of a name that the program declares and uses, but does not define.
func (d *Describer) explainUndefined(global ir.Global) error {
	message := fmt.Sprintf("`%s` %s", symbol.Readable(global.Name(), true), undefined)
	hint := hintForUndefined(d.program.Image, global, "if another source defines it, give irrun that file as well")
	return &UnsupportedError{Message: message, Hint: hint, Stack: d.stack()}
}

// ExplainUndefined tells of such a name before the program runs, as a linker does.
// The archive is one that defines the name but came too early, or "".
func ExplainUndefined(image *link.Image, global ir.Global, archive string) LinkMistake {
	mistake := LinkMistake{At: firstUseOf(global)}
	mistake.Message = fmt.Sprintf("undefined reference to `%s`, which no source, object or library defines",
		symbol.Readable(global.Name(), true))
	mistake.Hint = hintForUndefined(image, global, "if another source defines it, link that as well")
	if archive != "" {
		mistake.Message = fmt.Sprintf("undefined reference to `%s`", symbol.Readable(global.Name(), true))
		mistake.Hint = archive + " defines it, but an archive gives only what the inputs before it need; " +
			"name it after the objects that use it"
	}
	return mistake
}

// firstUseOf prefers a use in the program's own text to one in a system header.
func firstUseOf(global ir.Global) Frame {
	var uses Stack
	for _, use := range global.Uses() {
		var location debuginfo.Location
		switch user := use.User.(type) {
		case *ir.Instruction:
			if locations := debuginfo.Locations(debuginfo.NextLocated(user)); len(locations) > 0 {
				location = locations[0]
			}
		case ir.Global:
			location, _ = sourceOfGlobal(user)
		}
		if location.File != "" {
			uses = append(uses, frameInSource(location, use.User.Pos()))
		}
	}
	if lead, isKnown := uses.Lead(); isKnown {
		return lead
	}
	return frameInIR(global, global.Uses()[0].User.Pos())
}

func hintForUndefined(image *link.Image, global ir.Global, orAddFile string) string {
	bare, whole := symbol.Readable(global.Name(), false), symbol.Readable(global.Name(), true)
	if hint := hintForNamesake(image, bare, whole); hint != "" {
		return hint
	}
	_, isVariable := global.(*ir.Variable)
	beforeParams, _, _ := strings.Cut(whole, "(")
	switch {
	case hasAnyPrefix(global.Name(), "_ZTV", "_ZTI"):
		return "the class declares a virtual function that has no body; give it one, or mark it = 0; " + orAddFile
	case isVariable && strings.Contains(bare, "::"):
		return "a static member is only declared in its class, and needs a definition outside it; " + orAddFile
	case isVariable:
		return "extern only declares a variable, and one source must define it; " + orAddFile
	case strings.Contains(beforeParams, "<") && !strings.Contains(beforeParams, "operator<"):
		return "a template's body must be seen wherever it is used, so it belongs in the header"
	}
	if near, exists := nearestFunction(image, global.Name()); exists && whole == global.Name() {
		return fmt.Sprintf("did you mean `%s`?", near)
	}
	return "it is declared, but has no body; " + orAddFile
}

// hintForNamesake looks for a definition that was meant to be the missing one.
func hintForNamesake(image *link.Image, bare, whole string) string {
	for _, each := range image.Symbols {
		location, isKnown := sourceOfGlobal(each.Global)
		if each.Binding != link.Defined || !isKnown || isLibraryFile(location.File) {
			continue
		}
		name, _, _ := strings.Cut(each.Global.Name(), ".") // the linker numbers a static whose name is taken
		otherBare, otherWhole := symbol.Readable(name, false), symbol.Readable(name, true)
		at := fmt.Sprintf("%s:%d", location.File, location.Line)
		switch {
		case otherWhole == whole && each.Global.Linkage() == ir.Internal:
			return fmt.Sprintf("the definition at %s is static, so only its own source can use it", at)
		case otherWhole == whole && otherWhole != otherBare: // the symbols differ in what is not shown
			return fmt.Sprintf("the definition at %s is for another C++ library; "+
				"compile both with the same -stdlib", at)
		case otherBare == bare && (otherWhole == otherBare) != (whole == bare):
			return fmt.Sprintf(`the definition at %s is in another language; C++ must declare it extern "C"`, at)
		case otherBare == bare && !strings.Contains(otherWhole, "<"):
			return fmt.Sprintf("the definition at %s is of `%s`, which differs from the declaration", at, otherWhole)
		case strings.HasSuffix(whole, "::"+otherWhole):
			qualifier := strings.TrimSuffix(whole, otherWhole)
			return fmt.Sprintf("the definition at %s lacks `%s` before its name", at, qualifier)
		}
	}
	return ""
}
