package ir

import "slices"

// Check applies to the text of a module all the rules that LLVM's assembler would: those of [Parse]
// and [Verify], and those that running does not depend on, such as the rules of attributes,
// intrinsics, linkage and metadata. The name appears in positions.
//
// A module is judged as LLVM 22 would judge it, unless its text shows that it was written
// for another release.
//
// The error is an [ErrorList] of the first 20 mistakes. If there is none, there may be remarks: things
// that LLVM accepts but that are very likely unintended, such as debug info that it would discard.
func Check(name string, text []byte) (remarks ErrorList, err error) {
	strict := newStrictReading()
	m, mistakes := parse(name, string(text), parseMode{strict: strict})
	if mistakes != nil {
		return nil, mistakes
	}
	c := &checker{
		strictReading:    strict,
		module:           m,
		release:          strict.history.release(m),
		soundAttachments: map[attachmentUse]bool{},
		localEscapes:     map[*Function]*Instruction{},
		scalable:         map[*Type]bool{},
	}
	c.mistakes = slices.Concat(strict.history.anachronisms(), strict.rejectionsBy(c.release))
	if unsound := verify(m); len(unsound) > 0 { // the other rules rely on Verify's
		return nil, firstMistakes(onePerPlace(append(unsound, c.mistakes...)))
	}
	c.checkModule()
	c.remarkOnRetiredForms()
	if len(c.mistakes) > 0 {
		return nil, firstMistakes(onePerPlace(c.mistakes))
	}
	return firstMistakes(c.remarks), nil
}

// onePerPlace keeps the first of the mistakes that have one position, as the others tend to follow from it.
func onePerPlace(mistakes ErrorList) ErrorList {
	seen := map[Pos]bool{}
	return slices.DeleteFunc(mistakes, func(e *Error) bool {
		isRepeat := seen[e.Pos]
		seen[e.Pos] = true
		return isRepeat
	})
}

// A checker applies the rules that only [Check] has. As in the verifier, most return the first mistake that they find.
type checker struct {
	*strictReading
	module   *Module
	release  release
	mistakes ErrorList
	remarks  ErrorList

	// Caches, so that checking takes linear time.
	soundAttachments map[attachmentUse]bool
	localEscapes     map[*Function]*Instruction
	scalable         map[*Type]bool
}

func (c *checker) refuse(pos Pos, e *Error) {
	if e != nil {
		e.Pos = pos
		c.mistakes = append(c.mistakes, e)
	}
}

func (c *checker) remark(pos Pos, e *Error) {
	if e != nil {
		e.Pos = pos
		c.remarks = append(c.remarks, e)
	}
}

// since returns the mistake if the module's release is first or later, and otherwise nil.
func (c *checker) since(first release, e *Error) *Error {
	if c.release < first {
		return nil
	}
	return e
}

func (c *checker) checkModule() {
	c.checkNamedMetadata()
	for _, global := range c.module.globals {
		c.refuse(global.Pos(), c.checkGlobal(global))
		if f, ok := global.(*Function); ok {
			c.checkFunction(f)
		}
	}
	c.checkDebugInfo()
}

func (c *checker) checkFunction(f *Function) {
	if isIntrinsic(f) {
		c.checkIntrinsic(f)
	}
	c.checkExceptionHandling(f)
	for in := range f.Instructions() {
		c.refuse(in.pos, c.checkInstruction(in))
		if mismatch := in.Mismatch(); mismatch != nil {
			c.remark(in.pos, mismatch.withHint("LLVM accepts that, but the call is a fault if it is reached"))
		}
	}
}
