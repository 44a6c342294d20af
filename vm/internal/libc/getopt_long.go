package libc

import (
	"fmt"
	"strings"

	"github.com/irrun/irrun/vm/internal/guest"
)

// A longOption is a struct option, and its place in the program's table.
type longOption struct {
	name  string
	index int
	longOptionEffect
}

type longOptionEffect struct {
	hasArgument int64
	flag        guest.Pointer
	value       int32
}

const noArgument, requiredArgument = 0, 1

// longOptionsFor returns the options that a name may mean: the one it spells out, or else those it abbreviates.
// Mere synonyms of the first are left out, as glibc leaves them out for getopt_long.
func (o *optionParser) longOptionsFor(name string) (candidates []longOption) {
	p := o.process
	for i := 0; ; i++ {
		field := func(number int) guest.Pointer { return pointerSlot(p, o.longOptions, 4*i+number) }
		if p.LoadPointer(field(0)) == 0 {
			return candidates
		}
		effect := longOptionEffect{p.LoadInt(field(1), 4), p.LoadPointer(field(2)), int32(p.LoadInt(field(3), 4))}
		switch option := (longOption{o.text(p.LoadPointer(field(0))), i, effect}); {
		case option.name == name:
			return []longOption{option}
		case !strings.HasPrefix(option.name, name):
		case len(candidates) == 0 || o.longOnly || effect != candidates[0].longOptionEffect:
			candidates = append(candidates, option)
		}
	}
}

// tryLongOption takes the current word, unless that is to be read as short options.
func (o *optionParser) tryLongOption() (option int32, isLong bool) {
	word, dashes := o.text(o.word(o.index)), "--"
	if word[1] != '-' {
		dashes = "-"
	}
	mayBeShort := dashes == "-" && strings.IndexByte(o.spec, word[1]) >= 0
	if o.longOptions == 0 || dashes == "-" && !o.longOnly || mayBeShort && len(word) == 2 {
		return 0, false
	}
	name, _, hasValue := strings.Cut(word[len(dashes):], "=")
	candidates := o.longOptionsFor(name)
	if len(candidates) == 0 && mayBeShort {
		return 0, false
	}
	if start := o.takeWord(); hasValue && len(candidates) == 1 {
		o.argument = start.Plus(len(dashes) + len(name) + 1)
	}
	switch len(candidates) {
	case 0:
		return o.reject(0, "unrecognized option '%s'", word), true
	case 1:
		return o.acceptLongOption(candidates[0], dashes), true
	}
	var names strings.Builder
	for _, candidate := range candidates {
		fmt.Fprintf(&names, " '%s%s'", dashes, candidate.name)
	}
	return o.reject(0, "option '%s' is ambiguous; possibilities:%s", word, &names), true
}

func (o *optionParser) acceptLongOption(option longOption, dashes string) int32 {
	switch {
	case o.argument != 0 && option.hasArgument == noArgument:
		o.argument = 0
		return o.reject(option.value, "option '%s%s' doesn't allow an argument", dashes, option.name)
	case o.argument != 0 || option.hasArgument != requiredArgument:
	case o.index >= o.argc:
		return o.lackArgument(option.value, "option '%s%s' requires an argument", dashes, option.name)
	default:
		o.argument = o.takeWord()
	}
	if o.longIndex != 0 {
		o.process.StoreInt(o.longIndex, 4, int64(option.index))
	}
	if option.flag == 0 {
		return option.value
	}
	o.process.StoreInt(option.flag, 4, int64(option.value))
	return 0
}
