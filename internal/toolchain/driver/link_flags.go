package driver

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/toolchain/linker"
	"github.com/irrun/irrun/internal/toolchain/object"
)

// readLinkFlag takes those of clang's flags that are meant for the linker.
func (p *parser) readLinkFlag(name, value string) (isTaken bool) {
	switch name {
	case "-Wl,":
		for word := range strings.SplitSeq(value, ",") {
			p.readLinkerWord(word)
		}
	case "-Xlinker":
		p.readLinkerWord(value)
	case "-l", "-L", "-u", "-z", "-e", "-T", "-static", "-undefined", "-force_load", "-all_load", "-dead_strip",
		"-framework", "-weak_framework":
		p.applyOption(name[1:], value)
	case "-fopenmp":
		p.applyOption("l", "omp")
		return false // it is for the compiler too
	default:
		return false
	}
	return true
}

// optionsWithValues are the linker's options whose value may be the next word. Like the rest, they have no dashes here,
// since the linker takes one or two.
var optionsWithValues = strings.Fields(`
	l L library library-path u undefined z wrap version-script force_load framework weak_framework
	e entry T script defsym b format init fini just-symbols alias exclude-libs
	h soname R rpath rpath-link install_name Map dependency-file out-implib dynamic-linker dynamic-list m O y
	hash-style plugin plugin-opt arch compatibility_version current_version exported_symbols_list exported_symbol
	unexported_symbols_list bundle_loader stack_size stack`)

// refusedOptions would change what the program does. Any other that applyOption lacks concerns only machine code.
var refusedOptions = strings.Fields(`
	e entry T script defsym b format init fini just-symbols alias section-start Ttext Tdata Tbss
	allow-multiple-definition`)

func (p *parser) readLinkerWord(word string) {
	option, value, hasValue := strings.Cut(strings.TrimLeft(word, "-"), "=")
	switch {
	case p.pendingOption != "":
		option, p.pendingOption = p.pendingOption, ""
		p.applyOption(option, word)
	case word == "":
	case !strings.HasPrefix(word, "-"):
		p.Inputs = append(p.Inputs, Input{Path: word, Position: p.position})
	case slices.Contains(optionsWithValues, option) && !hasValue:
		p.pendingOption = option
	case !slices.Contains(optionsWithValues, option) && isJoinedToValue(word):
		p.applyOption(word[1:2], word[2:])
	default:
		p.applyOption(option, value)
	}
}

// isJoinedToValue holds for a word such as -lm.
func isJoinedToValue(word string) bool {
	return len(word) > 2 && strings.ContainsAny(word[1:2], "lLTz")
}

func (p *parser) applyOption(option, value string) {
	if option == "z" { // whose values are options in their own right
		option = map[string]string{"defs": "no-undefined", "muldefs": "allow-multiple-definition"}[value]
	}
	switch option {
	case "l", "library":
		p.Inputs = append(p.Inputs, Input{Path: value, IsLibrary: true, IsStatic: p.isStatic, Position: p.position})
	case "L", "library-path":
		p.LibraryFolders = append(p.LibraryFolders, value)
	case "force_load":
		p.Inputs = append(p.Inputs, Input{Path: value, Position: linker.Position{IsWhole: true}})
	case "static", "Bstatic", "dn":
		p.isStatic = true
	case "Bdynamic", "dy":
		p.isStatic = false
	case "whole-archive", "all_load":
		p.position.IsWhole = true
	case "no-whole-archive":
		p.position.IsWhole = false
	case "start-group", "(":
		p.groups++
		p.position.Group = p.groups
	case "end-group", ")":
		p.position.Group = 0
	default:
		p.applyWholeLinkOption(option, value)
	}
}

// applyWholeLinkOption takes the options whose place among the inputs does not matter.
func (p *parser) applyWholeLinkOption(option, value string) {
	switch link := &p.Link; option {
	case "shared":
		link.Kind = object.Shared
	case "r", "relocatable":
		link.Kind = object.Relocatable
	case "u", "undefined":
		link.Wanted = append(link.Wanted, value)
	case "wrap":
		link.Wrapped = append(link.Wrapped, value)
	case "version-script":
		link.VersionScript = value
	case "Bsymbolic", "Bsymbolic-functions":
		link.IsSymbolic = true
	case "gc-sections", "dead_strip":
		link.DropsUnused = true
	case "no-undefined":
		link.RefusesUndefined = true
	case "unresolved-symbols", "warn-unresolved-symbols":
		link.AllowsUndefined = value != "report-all" && value != "ignore-in-shared-libs"
	case "framework", "weak_framework":
		p.refuseLink(fmt.Errorf("the framework %s is machine code, which irrun cannot run; build without it", value))
	default:
		if slices.Contains(refusedOptions, option) {
			p.refuseLink(fmt.Errorf("irrun cannot link as the linker's -%s asks; build without that option", option))
		}
	}
}

func (p *parser) refuseLink(reason error) { p.linkRefusal = cmp.Or(p.linkRefusal, reason) }
