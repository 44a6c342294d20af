package linker

import (
	"runtime"
	"slices"

	"github.com/irrun/irrun/internal/toolchain/object"
)

// A chooser goes through the inputs from left to right. It takes every object, and those members of an archive
// that define a symbol which is needed at that point.
type chooser struct {
	file      *object.File
	isDefined map[string]bool
	isNeeded  map[string]bool
	isTaken   map[*object.File]bool
	indirect  []object.Library // that the inputs need
}

func choose(inputs []Input, options Options) *object.File {
	c := chooser{
		file:      &object.File{Kind: options.Kind},
		isDefined: map[string]bool{},
		isNeeded:  map[string]bool{"main": options.Kind == object.Program},
		isTaken:   map[*object.File]bool{},
	}
	for _, name := range options.Wanted {
		c.isNeeded[name] = true
	}
	for len(inputs) > 0 {
		length := lengthOfGroup(inputs)
		for c.takeFrom(inputs[:length]) { // what it has taken may need more
		}
		inputs = inputs[length:]
	}
	// The loader searches breadth first, so the libraries that libraries need come after all that are named.
	c.file.AddLibraries(c.indirect...)
	return c.file
}

// lengthOfGroup returns how many of the first inputs are searched together.
func lengthOfGroup(inputs []Input) int {
	if runtime.GOOS == "darwin" { // Apple's linker does not mind the order, so Makefiles written for it need not
		return len(inputs)
	}
	length := 1
	for length < len(inputs) && inputs[0].Group != 0 && inputs[length].Group == inputs[0].Group {
		length++
	}
	return length
}

func (c *chooser) takeFrom(inputs []Input) (tookAny bool) {
	for _, input := range inputs {
		for _, member := range input.members {
			if !c.isTaken[member] && (!input.isArchive || input.IsWhole || c.wants(member)) {
				c.take(member, input.path)
				tookAny = true
			}
		}
	}
	return tookAny
}

func (c *chooser) wants(member *object.File) bool {
	isWanted := func(name string) bool { return c.isNeeded[name] && !c.isDefined[name] }
	return slices.ContainsFunc(member.Units, func(unit *object.Unit) bool {
		return slices.ContainsFunc(unit.Defines, isWanted)
	})
}

func (c *chooser) take(member *object.File, path string) {
	c.isTaken[member] = true
	if member.Kind == object.Shared {
		c.file.AddLibraries(object.Library{Path: absolute(path), Part: member.Part})
	} else {
		c.file.Units = append(c.file.Units, member.Units...)
	}
	c.indirect = append(c.indirect, member.Libraries...)
	for _, unit := range member.Units {
		for _, name := range unit.Defines {
			c.isDefined[name] = true
		}
		for _, name := range unit.Needs {
			c.isNeeded[name] = true
		}
	}
}
