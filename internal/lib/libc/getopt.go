package libc

import (
	"fmt"
	"strings"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/stdio"
)

func intVariable(name string, value int64) *guest.Variable {
	initialize := func(p *guest.Process, at guest.Pointer) { p.StoreInt(at, 4, value) }
	return &guest.Variable{Name: name, Size: guest.IntSize, Init: initialize}
}

var (
	optarg   = &guest.Variable{Name: "optarg", Size: guest.PointerSize}
	optind   = intVariable("optind", 1)
	opterr   = intVariable("opterr", 1)
	optopt   = intVariable("optopt", '?')
	optreset = intVariable("optreset", 0)
)

// An operandRule says what happens to a word that is not an option.
type operandRule uint8

const (
	operandsMoveBack operandRule = iota // behind the options
	operandsEndOptions
	operandsAreReturned // as the argument of the option 1
)

// A getoptState is what lasts from one call to the next.
type getoptState struct {
	started bool
	rule    operandRule
	letters guest.Pointer // what is left of the current word
	// argv[firstOperand:endOperands] are the operands passed over, and argv[endOperands:optind] the options since.
	firstOperand, endOperands int
	culprit                   int32 // optopt
}

var getoptProgress = guest.NewState[getoptState](nil)

const noMoreOptions = -1

// An optionParser is one call of getopt or of its kin.
type optionParser struct {
	*getoptState
	process     *guest.Process
	argc        int
	argv        guest.Pointer
	spec        string
	longOptions guest.Pointer
	longIndex   guest.Pointer
	longOnly    bool // one dash may start a long option
	posix       bool

	index    int           // optind
	argument guest.Pointer // optarg
}

func (o *optionParser) run() int32 {
	p := o.process
	o.getoptState = getoptProgress.Of(p)
	o.index = int(p.LoadInt(p.AddressOf(optind), 4))
	if o.argc < 1 {
		return noMoreOptions
	}
	if !o.started || o.index == 0 || p.LoadInt(p.AddressOf(optreset), 4) != 0 {
		o.start()
	}
	if strings.HasPrefix(o.spec, "-") || strings.HasPrefix(o.spec, "+") {
		o.spec = o.spec[1:]
	}
	option := o.next()
	p.StoreInt(p.AddressOf(optind), 4, int64(o.index))
	p.StoreInt(p.AddressOf(optopt), 4, int64(o.culprit))
	p.StorePointer(p.AddressOf(optarg), o.argument)
	return option
}

func (o *optionParser) start() {
	p := o.process
	o.index = max(o.index, 1)
	*o.getoptState = getoptState{started: true, firstOperand: o.index, endOperands: o.index, culprit: o.culprit}
	p.StoreInt(p.AddressOf(optreset), 4, 0)
	switch {
	case strings.HasPrefix(o.spec, "-"):
		o.rule = operandsAreReturned
	case strings.HasPrefix(o.spec, "+") || o.posix || !lookUpVariable(p, "POSIXLY_CORRECT").IsNull():
		o.rule = operandsEndOptions
	}
}

func (o *optionParser) word(index int) guest.Pointer {
	return o.process.LoadPointer(pointerSlot(o.process, o.argv, index))
}

func (o *optionParser) text(s guest.Pointer) string { return string(o.process.CString(s)) }

func (o *optionParser) hasLetters() bool {
	return !o.letters.IsNull() && o.process.LoadUint(o.letters, 1) != 0
}

func (o *optionParser) isOperand(index int) bool {
	head := o.process.CStringN(o.word(index), 2)
	return len(head) < 2 || head[0] != '-'
}

// takeWord returns the current word, and moves past it.
func (o *optionParser) takeWord() guest.Pointer {
	o.index++
	return o.word(o.index - 1)
}

func (o *optionParser) next() int32 {
	if o.hasLetters() {
		return o.shortOption()
	}
	o.letters = guest.Null
	more := o.findWord()
	switch {
	case !more, o.isOperand(o.index) && o.rule == operandsEndOptions:
		return noMoreOptions
	case o.isOperand(o.index):
		o.argument = o.takeWord()
		return 1
	}
	if option, isLong := o.tryLongOption(); isLong {
		return option
	}
	o.letters = o.word(o.index).Plus(1)
	return o.shortOption()
}

// findWord goes to the next word to look at, or to the first operand if there is none.
func (o *optionParser) findWord() bool {
	o.firstOperand, o.endOperands = min(o.firstOperand, o.index), min(o.endOperands, o.index)
	if o.rule == operandsMoveBack {
		o.moveOperandsBack()
		for o.index < o.argc && o.isOperand(o.index) {
			o.process.Pace(uint64(o.index))
			o.index++
		}
		o.endOperands = o.index
	}
	if o.index < o.argc && o.text(o.word(o.index)) == "--" {
		o.index++
		o.moveOperandsBack()
		o.index, o.endOperands = o.argc, o.argc
	}
	if o.index < o.argc {
		return true
	}
	if o.firstOperand != o.endOperands {
		o.index = o.firstOperand
	}
	return false
}

// moveOperandsBack swaps the operands passed over with the options that followed them.
func (o *optionParser) moveOperandsBack() {
	p := o.process
	operands, options := o.endOperands-o.firstOperand, o.index-o.endOperands
	if operands > 0 && options > 0 {
		slot := func(index int) guest.Pointer { return pointerSlot(p, o.argv, index) }
		sizeOf := func(words int) uint64 { return uint64(words * p.Target.PointerSize) }
		p.CheckWritable(slot(o.firstOperand), sizeOf(operands+options))
		saved := p.Save(slot(o.firstOperand), sizeOf(operands))
		p.Move(slot(o.firstOperand), slot(o.endOperands), sizeOf(options))
		p.Restore(slot(o.firstOperand+options), saved)
	}
	o.firstOperand, o.endOperands = o.index-operands, o.index
}

func (o *optionParser) shortOption() int32 {
	letter := byte(o.process.LoadUint(o.letters, 1))
	option := int32(int8(letter))
	o.letters = o.letters.Plus(1)
	if !o.hasLetters() {
		o.letters = guest.Null
		o.index++
	}
	_, marks, known := strings.Cut(o.spec, string([]byte{letter}))
	switch {
	case !known || letter == ':' || letter == ';':
		return o.reject(option, "invalid option -- '%s'", []byte{letter})
	case !strings.HasPrefix(marks, ":"): // it takes no argument
	case !o.letters.IsNull(): // the rest of the word is the argument
		o.argument, o.letters = o.letters, guest.Null
		o.index++
	case strings.HasPrefix(marks, "::"): // an optional argument is never the next word
	case o.index >= o.argc:
		return o.lackArgument(option, "option requires an argument -- '%s'", []byte{letter})
	default:
		o.argument = o.takeWord()
	}
	return option
}

func (o *optionParser) isSilent() bool { return strings.HasPrefix(o.spec, ":") }

func (o *optionParser) complains() bool {
	return !o.isSilent() && o.process.LoadInt(o.process.AddressOf(opterr), 4) != 0
}

func (o *optionParser) reject(culprit int32, format string, args ...any) int32 {
	if o.complains() {
		stdio.WriteError(o.process, o.text(o.word(0))+": "+fmt.Sprintf(format, args...)+"\n")
	}
	o.culprit = culprit
	return '?'
}

func (o *optionParser) lackArgument(culprit int32, format string, args ...any) int32 {
	o.reject(culprit, format, args...)
	if o.isSilent() {
		return ':'
	}
	return '?'
}

func shortGetopt(name string, posix bool) guest.Function {
	return guest.Func3(name, func(p *guest.Process, argc int32, argv, spec guest.Pointer) int32 {
		parser := optionParser{process: p, argc: int(argc), argv: argv, spec: string(p.CString(spec))}
		parser.posix = posix || p.Target.System == abi.Darwin
		return parser.run()
	})
}

func longGetopt(name string, longOnly bool) guest.Function {
	return guest.Func5(name, func(p *guest.Process, argc int32, argv, spec, options, index guest.Pointer) int32 {
		parser := optionParser{process: p, argc: int(argc), argv: argv, spec: string(p.CString(spec))}
		parser.longOptions = options
		parser.longIndex = index
		parser.longOnly = longOnly
		return parser.run()
	})
}

func getoptH() guest.Library {
	return guest.Library{
		Header: "getopt.h",
		Functions: []guest.Function{
			shortGetopt("getopt", false),
			shortGetopt("__posix_getopt", true),
			longGetopt("getopt_long", false),
			longGetopt("getopt_long_only", true),
		},
		Variables: []*guest.Variable{optarg, optind, opterr, optopt, optreset},
	}
}
