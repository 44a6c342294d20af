package driver

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
)

// dependencies are the flags that ask for a make rule with a source's headers. clang would name the rule and its file
// after its own output, which irrun takes from a pipe. So irrun works out both names as clang does.
type dependencies struct {
	isWanted  bool
	flags     []string
	file      string
	hasTarget bool
}

func (d *dependencies) read(name, value string) (isTaken bool) {
	switch name {
	case "-MD", "-MMD":
		d.isWanted = true
		d.flags = append(d.flags, name)
	case "-Wp,-MD,", "-Wp,-MMD,":
		d.read(strings.Split(name, ",")[1], "")
		d.file = value
	case "-MF":
		d.file = value
	case "-MT", "-MQ":
		d.hasTarget = true
		d.flags = append(d.flags, name, value)
	case "-MP":
		d.flags = append(d.flags, name)
	default:
		return false
	}
	return true
}

// DependenciesOf returns the file for a source's rule, and clang's flags for it. Both are empty if none is wanted.
func (c *Command) DependenciesOf(source Input) (file string, flags []string) {
	d := c.dependencies
	if !d.isWanted || source.Language == "" {
		return "", nil
	}
	flags = slices.Clone(d.flags)
	if !d.hasTarget {
		flags = append(flags, "-MQ", c.ObjectOf(source))
	}
	return cmp.Or(d.file, withEnding(cmp.Or(c.output, filepath.Base(source.Path)), ".d")), flags
}
