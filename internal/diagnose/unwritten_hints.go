package diagnose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/internal/source/symbol"
	"github.com/irrun/irrun/ir"
)

// A suspect is a culprit, with what the program does to it.
type suspect struct {
	*culprit
	describer *Describer
	allocator string  // the function that has made it, if it is on the heap
	touches   []touch // that may concern the byte to blame
}

// hintForUnwritten tries the signs of particular slips first, and then goes by how the object was made.
func (d *Describer) hintForUnwritten(use ending.UndefinedUse, stack Stack, c *culprit, history *Object) string {
	s := suspect{culprit: c, describer: d}
	made := c.variable.Storage
	if c.object.Region == memory.Heap {
		s.allocator = history.Allocated.innermost().Function
		if call := d.instructionAt(c.object.Origin); call != nil {
			made = call
		}
	}
	s.touches = slices.DeleteFunc(d.touchesOf(made).all, s.isElsewhere)
	if c.part.IsPadding {
		return "the padding in a struct has no value even when all of its fields have; " +
			"go through them one by one, or clear the whole struct with memset first"
	}
	if use.Purpose == ending.ReadByLibrary && d.readsString(stack) {
		return s.hintForString(use, stack)
	}
	if c.object.Region == memory.Heap {
		return cmp.Or(s.hintForInput(), s.hintForConstructor(), s.hintForBlock(history.Allocated))
	}
	if c.name == "" {
		return cmp.Or(s.hintForConstructor(), s.hintForAlloca())
	}
	return cmp.Or(
		s.hintForInput(), s.hintForConstructor(), s.hintForLoop(), s.hintForUpdate(), s.hintForExtreme(),
		s.hintForCallee(), s.hintForLocal(),
	)
}

// isElsewhere reports whether a touch is known to miss the part to blame.
func (s suspect) isElsewhere(t touch) bool {
	if !t.isExact || !s.isOffsetKnown {
		return false
	}
	layout, offset := s.describer.program.Layout, int64(s.offset)
	size, hasSize := s.describer.sizeWrittenBy(t.in)
	switch {
	case t.in.Op() == ir.Load:
		size = int64(layout.StoreSize(t.in.Type()))
	case !hasSize && (s.part.Type.Size() == 1 || s.part.Type == nil): // a string may be of any length
		return offset < t.offset
	case !hasSize:
		size = int64(s.part.Bit/8 + 1)
	}
	return offset < t.offset || offset >= t.offset+size
}

// callOf returns a call of the library that is given the address of the part, or nil.
func (s suspect) callOf(isWanted func(name string, t touch) bool) (call *ir.Instruction, name string) {
	for _, t := range s.touches {
		if name := withoutEdition(libraryName(calledName(t.in))); name != "" && isWanted(name, t) {
			return t.in, name
		}
		if call := t.inlineExtraction(); call != nil && isWanted(extraction, touch{call, 1, t.pointerInto}) {
			return call, extraction
		}
	}
	return nil, ""
}

const extraction = "std::operator>>"

// inlineExtraction returns the call of >> that a touch lies in, if the library's headers define that, or nil.
func (t touch) inlineExtraction() *ir.Instruction {
	for _, call := range t.calls {
		if symbol.Readable(calleeOf(call).Name(), false) == extraction {
			return call
		}
	}
	return nil
}

func (s suspect) hintForString(use ending.UndefinedUse, stack Stack) string {
	copier, _ := s.callOf(func(name string, t touch) bool { return name == "strncpy" && t.operand == 0 })
	switch reader := stack.innermost().Function; {
	case bytesReadBefore(use) > 0 && copier != nil:
		return "the string has no NUL at its end; strncpy adds none when it stops at its limit, so store '\\0' after it"
	case bytesReadBefore(use) > 0:
		return "the string has no NUL at its end, so reading it runs on; store '\\0' after its last character"
	case reader == "strcat" || reader == "strncat":
		return reader + " adds to a string that is there already; start with an empty one, by storing '\\0' at index 0"
	}
	return cmp.Or(s.hintForInput(), "nothing has been put in the string yet; even an empty one needs '\\0' at index 0")
}

// hintForInput looks for a call that was meant to fill the part, and whose result is not looked at.
func (s suspect) hintForInput() string {
	call, name := s.callOf(func(name string, t touch) bool {
		if strings.HasSuffix(name, "operator>>") {
			return t.operand == 1 && (t.isExact || s.isFirstElement())
		}
		isScanned := scanners[name] != 0 && t.operand >= scanners[name] && (t.isExact || s.isFirstElement())
		isFilled := (name == "fgets" || name == "fread") && t.operand == 0 || name == "read" && t.operand == 1
		return len(t.in.Uses()) == 0 && (isScanned || isFilled)
	})
	if call == nil {
		return ""
	}
	at := fmt.Sprintf("on line %d", s.describer.FramesOf(call).innermost().Line)
	switch {
	case strings.HasSuffix(name, "operator>>"):
		return ">> " + at + " stores nothing if the input has ended, or an earlier read has failed; " +
			"test the stream, as in if (cin >> x)"
	case scanners[name] != 0 && s.part.Bit >= 8 && conversions[s.part.Type.Underlying().Name()] != "":
		t := s.part.Type.Underlying().Name()
		return fmt.Sprintf("the format of %s %s may not suit the type %s, which is read with %s",
			name, at, t, conversions[t])
	case scanners[name] != 0:
		return fmt.Sprintf("%s %s stores nothing where the input has ended, or does not match its format; "+
			"test its result, which is the number of values that it has stored", name, at)
	case name == "fgets":
		return "fgets " + at + " stores only one line, and nothing if the input has ended; test its result"
	}
	return name + " " + at + " may store less than it is asked for; its result says how much"
}

func (s suspect) isFirstElement() bool { return s.offset < s.part.Type.Size() }

func (s suspect) hintForConstructor() string {
	isMadeByC := s.object.Region == memory.Heap && !strings.HasPrefix(s.allocator, "operator new")
	if !s.part.Holder.HasConstructor() || isMadeByC || strings.HasPrefix(s.part.Holder.Name(), "pair<") {
		return ""
	}
	return fmt.Sprintf("the constructor of `%s` gives `%s` no value; set it in every constructor, "+
		"or where it is declared, as in `%[2]s{}`", s.part.Holder.Name(), s.part.Member)
}

func (s suspect) hintForBlock(allocated Stack) string {
	hint := s.hintForAllocator()
	if hint == "" || len(allocated) > 1 && allocated[1].Library {
		return ""
	}
	if line, update := s.onlyUpdate(); update != nil {
		return fmt.Sprintf("line %d %s what is in the block, but %s", line, verbFor(update), hint)
	}
	return hint
}

func (s suspect) hintForAllocator() string {
	isPointer := s.part.Type.Underlying().Kind() == debuginfo.Pointer
	switch {
	case s.allocator == "realloc":
		return "realloc does not clear the bytes that it adds, even to a block from calloc; " +
			"set them before they are read"
	case s.allocator == "malloc" && isPointer:
		return "malloc does not clear its block, so a pointer in it does not start as NULL; set it, or use calloc"
	case s.allocator == "malloc":
		return "malloc does not clear its block; set each part before it is read, or use calloc, which gives zeros"
	case s.allocator == "operator new[]":
		return "new T[n] gives numbers and pointers no value; write new T[n]() to start them at zero"
	case s.allocator == "operator new":
		return "new T gives numbers and pointers no value; write new T() to start them at zero"
	}
	return ""
}

// hintForAlloca serves a local of which there is no debug info.
func (s suspect) hintForAlloca() string {
	if s.variable.Name == "" || s.variable.SourceType != nil || instructionOf(s.variable.Storage, ir.Alloca) == nil {
		return ""
	}
	return "the memory of an alloca starts with no value, not with zero; store to it before it is loaded"
}
