package cli

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/docker/go-units"
	"github.com/google/shlex"

	"github.com/irrun/irrun/internal/support/spell"
)

// choice defines a flag that takes one of some words. Left empty, it means the first.
func choice(flags *flag.FlagSet, value *string, name, usage string, choices ...string) {
	usage = fmt.Sprintf("`%s`%s (default: %s)", strings.Join(choices, "|"), usage, choices[0])
	flags.Func(name, usage, func(text string) error {
		if !slices.Contains(choices, text) {
			return fmt.Errorf("the choices are %s", strings.Join(choices, ", "))
		}
		*value = text
		return nil
	})
}

func words(list *[]string) func(string) error {
	return func(text string) error {
		more, err := shlex.Split(text)
		*list = append(*list, more...)
		return err
	}
}

func size(bytes *uint64) func(string) error {
	return func(text string) error {
		value, err := units.RAMInBytes(text)
		if err != nil || value <= 0 {
			return errors.New("a size is written like 4096, 512KiB, 64MiB or 2GiB")
		}
		*bytes = uint64(value)
		return nil
	}
}

func duration(value *time.Duration) func(string) error {
	return func(text string) error {
		parsed, err := time.ParseDuration(text)
		if err != nil || parsed < 0 {
			return errors.New("a duration is written like 500ms, 10s or 2m")
		}
		*value = parsed
		return nil
	}
}

// explainFlagError takes the error of parsing some words, and spells flags as the manual does.
func explainFlagError(err error, words []string, flags *flag.FlagSet, c command) error {
	if strings.HasPrefix(err.Error(), "flag provided but not defined: ") {
		return explainUnknownFlag(words[len(words)-flags.NArg()-1:], flags, c)
	}
	twoDashes := strings.NewReplacer("for flag -", "for --", "for -", "for --", "argument: -", "argument: --")
	return errors.New(twoDashes.Replace(err.Error()))
}

// explainUnknownFlag takes the words from that flag on.
// It offers a near name, or the equivalent of another tool's flag.
func explainUnknownFlag(words []string, flags *flag.FlagSet, c command) error {
	name := flagNameIn(words[0])
	var names []string
	flags.VisitAll(func(f *flag.Flag) { names = append(names, f.Name) })
	near, isNear := spell.Nearest(name, slices.Values(names))
	kind, isForeign := foreignKindOf(words[0])
	isMisspelt := isNear && (!isForeign || kind.isVague) // as -leak is, but not -DHEAP
	compiles := flags.Lookup("cflags") != nil && !c.parsesOwnWords
	switch {
	case isMisspelt:
		return fmt.Errorf("there is no flag --%s; did you mean --%s?", name, near)
	case isForeign && compiles:
		return fmt.Errorf("there is no flag %s%s", words[0], findForeignFlags(words, flags, true).hints())
	}
	return fmt.Errorf("there is no flag --%s; see %q", name, strings.TrimSpace("irrun help "+c.name))
}

// flagNameIn returns heap for --heap=gc.
func flagNameIn(word string) string {
	name, _, _ := strings.Cut(strings.TrimLeft(word, "-"), "=")
	return name
}
