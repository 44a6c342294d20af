package ir

import (
	"regexp"
	"strconv"
)

// A release is the number of an LLVM release, such as 3.7 or 15.
type release float64

const (
	firstRelease   release = 2.7
	opaquePointers release = 15 // ptr became the default
	currentRelease release = 22 // by which a module is judged if it shows no other
	nextRelease    release = 23
)

// A datedForm is a piece of syntax that only some releases read.
type datedForm struct {
	what    string
	pos     Pos
	release release // the first that reads an introduced form, or the last that reads a retired one
}

// A history is the evidence of which release a text was written for.
type history struct {
	newest        datedForm   // of the forms that came after the first release
	retired       []datedForm // the first use of each form that has gone
	typedPointers bool
}

func (h *history) noteIntroduced(form datedForm) {
	if form.release > h.newest.release {
		h.newest = form
	}
}

func (h *history) noteRetired(form datedForm) {
	for _, known := range h.retired {
		if known.what == form.what {
			return
		}
	}
	h.retired = append(h.retired, form)
}

// anachronisms reports each form that was retired before another in the text was introduced: no release reads both.
func (h *history) anachronisms() ErrorList {
	var mistakes ErrorList
	for _, form := range h.retired {
		if form.release < h.newest.release {
			e := form.hasGone().
				withNote(h.newest.pos, "this module needs LLVM %v or later, for %v", h.newest.release, h.newest.what)
			e.Pos = form.pos
			mistakes = append(mistakes, e)
		}
	}
	return mistakes
}

// release returns the release to judge a module by. Text with old syntax gets the oldest release that could have
// read it, since rules are added far more often than they are dropped.
func (h *history) release(m *Module) release {
	oldest := max(h.newest.release, firstRelease)
	if producer, ok := clangRelease(m); ok {
		return max(oldest, producer)
	}
	if len(h.retired) > 0 || h.typedPointers && oldest < opaquePointers {
		return oldest
	}
	return max(oldest, currentRelease)
}

func clangRelease(m *Module) (release, bool) {
	for _, producer := range m.producers() {
		match := regexp.MustCompile(`clang version ([23]\.\d|\d+)`).FindStringSubmatch(producer)
		if match != nil {
			number, err := strconv.ParseFloat(match[1], 64)
			return release(number), err == nil
		}
	}
	return 0, false
}

// lastReleaseOfExpression returns the last that allowed an operation in a constant, or 0 if all still do.
func lastReleaseOfExpression(op Opcode) release {
	switch op {
	case UDiv, SDiv, URem, SRem, FAdd, FSub, FMul, FDiv, FRem, ExtractValue, InsertValue:
		return 14
	case FNeg:
		return 15
	case Select:
		return 16
	case And, Or, LShr, AShr, ZExt, SExt, FPTrunc, FPExt, FPToUI, FPToSI, UIToFP, SIToFP:
		return 17
	case ICmp, FCmp, Shl:
		return 18
	case Mul:
		return 20
	}
	return 0
}

// firstReleaseOfWord returns the first that knew a keyword, for the recent ones that are not attributes.
func firstReleaseOfWord(word string) release {
	switch word {
	case "ptr":
		return opaquePointers
	case "disjoint", "nneg", "splat":
		return 18
	case "nusw":
		return 19
	case "samesign":
		return 20
	case "fmaximum", "fminimum":
		return 21
	case "ptrtoaddr":
		return 22
	case "fmaximumnum", "fminimumnum":
		return nextRelease
	}
	return 0
}

// remarkOnRetiredForms remarks on retired syntax in a module that otherwise looks current, since its writer
// probably wants current LLVM to read it. Output of clang and rustc is exempt.
func (c *checker) remarkOnRetiredForms() {
	if c.history.newest.release < opaquePointers || c.module.isFromClangOrRustc() {
		return
	}
	for _, form := range c.history.retired {
		c.remark(form.pos, form.hasGone())
	}
}

func (form datedForm) hasGone() *Error {
	return mistake("LLVM %v was the last to read %v", form.release, form.what)
}
