package libc

import (
	"bytes"
	"fmt"
	"iter"
	"strings"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/stdio"
)

// A longOption is a struct option, and its place in the program's table.
type longOption struct {
	name  []byte // a view
	index int
	longOptionEffect
}

type longOptionEffect struct {
	hasArgument int64
	flag        guest.Pointer
	value       int32
}

func (e longOptionEffect) isSameAs(other longOptionEffect) bool {
	return e.hasArgument == other.hasArgument && e.flag.Equal(other.flag) && e.value == other.value
}

const noArgument, requiredArgument = 0, 1

// loadLongOption reads an entry of the program's table, and reports false at the one that ends it.
func (o *optionParser) loadLongOption(index int) (option longOption, exists bool) {
	const nameSlot, hasArgumentSlot, flagSlot, valueSlot, slots = 0, 1, 2, 3, 4 // each as large as a pointer
	p := o.process
	field := func(slot int) guest.Pointer { return pointerSlot(p, o.longOptions, slots*index+slot) }
	if p.LoadPointer(field(nameSlot)).IsNull() {
		return longOption{}, false
	}
	effect := longOptionEffect{
		hasArgument: p.LoadInt(field(hasArgumentSlot), 4),
		flag:        p.LoadPointer(field(flagSlot)),
		value:       int32(p.LoadInt(field(valueSlot), 4)),
	}
	return longOption{name: p.CString(p.LoadPointer(field(nameSlot))), index: index, longOptionEffect: effect}, true
}

// longOptionsFor yields the options that a name is a prefix of. Like glibc's getopt_long, it leaves out
// one that has the same effect as the first, unless the name spells it in full.
func (o *optionParser) longOptionsFor(name []byte) iter.Seq[longOption] {
	return func(yield func(longOption) bool) {
		var first *longOptionEffect
		for i := 0; ; i++ {
			o.process.Poll()
			option, exists := o.loadLongOption(i)
			if !exists {
				return
			}
			isSynonym := first != nil && option.isSameAs(*first)
			isLeftOut := isSynonym && !o.longOnly && len(option.name) > len(name)
			if !bytes.HasPrefix(option.name, name) || isLeftOut {
				continue
			}
			if first == nil {
				first = &option.longOptionEffect
			}
			if !yield(option) {
				return
			}
		}
	}
}

// findLongOption returns how many options a name may mean, and one of them. A name that is spelt in full means one.
func (o *optionParser) findLongOption(name []byte) (option longOption, count int) {
	for option = range o.longOptionsFor(name) {
		if len(option.name) == len(name) {
			return option, 1
		}
		count++
	}
	return option, count
}

// tryLongOption takes the current word, unless that is to be read as short options.
func (o *optionParser) tryLongOption() (option int32, isLong bool) {
	word, dashes := o.text(o.word(o.index)), "--"
	if word[1] != '-' {
		dashes = "-"
	}
	mayBeShort := dashes == "-" && strings.IndexByte(o.spec, word[1]) >= 0
	mayBeLong := !o.longOptions.IsNull() && (dashes == "--" || o.longOnly)
	if !mayBeLong || mayBeShort && len(word) == 2 {
		return 0, false
	}
	name, _, hasValue := strings.Cut(word[len(dashes):], "=")
	found, count := o.findLongOption([]byte(name))
	if count == 0 && mayBeShort {
		return 0, false
	}
	start := o.takeWord()
	if hasValue && count == 1 {
		o.argument = start.Plus(len(dashes) + len(name) + 1)
	}
	switch count {
	case 0:
		return o.reject(0, "unrecognized option '%s'", word), true
	case 1:
		return o.acceptLongOption(found, dashes), true
	}
	return o.rejectAmbiguous(word, dashes, []byte(name)), true
}

// rejectAmbiguous prints each possibility as it is found, since there may be any number of them.
func (o *optionParser) rejectAmbiguous(word, dashes string, name []byte) int32 {
	if p := o.process; o.complains() {
		stdio.WriteError(p, fmt.Sprintf("%s: option '%s' is ambiguous; possibilities:", o.text(o.word(0)), word))
		for option := range o.longOptionsFor(name) {
			stdio.WriteError(p, fmt.Sprintf(" '%s%s'", dashes, option.name))
		}
		stdio.WriteError(p, "\n")
	}
	o.culprit = 0
	return '?'
}

func (o *optionParser) acceptLongOption(option longOption, dashes string) int32 {
	switch {
	case !o.argument.IsNull() && option.hasArgument == noArgument:
		o.argument = guest.Null
		return o.reject(option.value, "option '%s%s' doesn't allow an argument", dashes, option.name)
	case !o.argument.IsNull() || option.hasArgument != requiredArgument: // it needs no further word
	case o.index >= o.argc:
		return o.lackArgument(option.value, "option '%s%s' requires an argument", dashes, option.name)
	default:
		o.argument = o.takeWord()
	}
	if !o.longIndex.IsNull() {
		o.process.StoreInt(o.longIndex, 4, int64(option.index))
	}
	if option.flag.IsNull() {
		return option.value
	}
	o.process.StoreInt(option.flag, 4, int64(option.value))
	return 0
}
