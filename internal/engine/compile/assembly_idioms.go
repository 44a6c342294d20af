package compile

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/ir"
)

// An idiom is a piece of assembly that ordinary programs have. Its pattern is for the statements, joined by "; ".
type idiom struct {
	pattern   *regexp.Regexp
	translate idiomTranslation
}

// An idiomTranslation is given what the groups of the pattern have matched, from 1 on.
type idiomTranslation func(o *asmOperands, match []string)

var idioms = sync.OnceValue(func() (all []idiom) {
	const operand = `(\$\d+)`
	add := func(pattern string, translate idiomTranslation) {
		all = append(all, idiom{regexp.MustCompile("^(?:" + pattern + ")$"), translate})
	}
	add(``, func(o *asmOperands, _ []string) { o.defineOutputsInMemory() })

	add(`syscall`, systemCall(abi.X8664, "a", "a di si d r10 r8 r9"))
	add(`int 0x80`, systemCall(abi.I386, "a", "a b c d si di bp"))
	add(`svc (?:0x)?0`, systemCall(abi.AArch64, "x0", "x8 x0 x1 x2 x3 x4 x5"))
	add(`ecall`, systemCall(abi.RISCV64, "x10", "x17 x10 x11 x12 x13 x14 x15"))

	// Compilers may keep rbx for themselves, so it is often swapped with another register around cpuid.
	const withB = `(?:[er]bx ` + operand + `|` + operand + ` [er]bx)`
	add(`cpuid`, identifyProcessor)
	add(`(?:xchg|mov)[lq]? `+withB+`; cpuid; xchg[lq]? `+withB, identifyProcessor)
	add(`xgetbv|\.byte 0x0f 0x01 0xd0`, func(o *asmOperands, _ []string) { o.givePair(o.constant(enabledRegisters)) })

	const cycles = `(?:(?:xor[lq]? [er]ax [er]ax; )?cpuid; )?(?:rdtscp?|\.byte 0x0f 0x31)`
	add(cycles, func(o *asmOperands, _ []string) { o.givePair(o.cycles()) })
	add(cycles+`; (?:shl|sal)q? 32 rdx; orq? rdx (?:rax|\$0)`, func(o *asmOperands, _ []string) {
		o.give("a", o.cycles())
	})
	add(`mrs `+operand+` cntvct_el0`, func(o *asmOperands, match []string) { o.give(match[1], o.cycles()) })
	add(`mrs `+operand+` cntfrq_el0`, func(o *asmOperands, match []string) { o.give(match[1], o.constant(1e9)) })

	add(`(f)n?(ld|st)cw `+operand, accessControls)
	add(`()(ld|st)mxcsr `+operand, accessControls)

	add(`(?:lock )?(bt[src])([wlq]?) `+operand+` \(?`+operand+`\)?(?:; set[bc] `+operand+`)?`, changeBitInMemory)

	// Valgrind knows a request by rotations that add up to nothing. Natively its result is the
	// default that it is given.
	const onX86 = `rol[lq] 3 [er]di; rol[lq] 13 [er]di; rol[lq] (?:61|29) [er]di; rol[lq] (?:51|19) [er]di; ` +
		`xchg[lq] \w+ \w+`
	const onArm = `ror x12 x12 3; ror x12 x12 13; ror x12 x12 51; ror x12 x12 61; orr x10 x10 x10`
	add(onX86+"|"+onArm, func(*asmOperands, []string) {})
	add(`mov x3 \$1; mov x4 \$2; `+onArm+`; mov \$0 x3`, func(o *asmOperands, _ []string) {
		o.give("$0", o.word("$1"))
	})

	add(`int ?3|brk \w+|ebreak`, func(o *asmOperands, _ []string) { o.callLibrary("llvm.debugtrap", ir.Void, nil) })
	add(`ud2a?|udf \w+`, func(o *asmOperands, _ []string) { o.callLibrary("llvm.trap", ir.Void, nil) })
	return all
})

// systemCall takes the register of the result, and those of the number and the arguments.
func systemCall(arch abi.Arch, result, registers string) idiomTranslation {
	return func(o *asmOperands, _ []string) {
		if o.Target.Arch != arch {
			link.Refuse("%q is a system call of another processor than the module's", o.asm.Template)
		}
		var args []reg
		for register := range strings.FieldsSeq(registers) {
			args = append(args, o.word(register))
		}
		types := slices.Repeat([]*ir.Type{ir.I64}, len(args))
		o.give(result, o.callLibrary("irrun::system_call", ir.I64, types, args...))
	}
}

func identifyProcessor(o *asmOperands, match []string) {
	leaf := o.resize(o.word("a"), 64, 32)
	for i, register := range []string{"a", cmp.Or(append(match[1:], "b")...), "c", "d"} {
		o.give(register, o.callLibrary("irrun::cpuid", ir.I32, two(ir.I32), leaf, o.constant(uint64(i))))
	}
}

// givePair puts a word in edx and eax.
func (o *asmOperands) givePair(word reg) {
	o.give("d:a", word)
	o.give("a", o.resize(word, 64, 32))
	o.give("d", o.integer(arith.LShr, 64, word, o.constant(32)))
}

func accessControls(o *asmOperands, match []string) {
	function := "llvm.x86.sse." + match[2] + "mxcsr"
	if isOfX87 := match[1] != ""; isOfX87 {
		function = "irrun::f" + match[2] + "cw"
	}
	o.callLibrary(function, ir.Void, one(ir.Ptr), o.lowWord(o.required(match[3])))
}

func changeBitInMemory(o *asmOperands, match []string) {
	change, index, start := bitChanges[match[1]], o.required(match[3]), o.lowWord(o.required(match[4]))
	t := cmp.Or(map[string]*ir.Type{"w": ir.I16, "l": ir.I32, "q": ir.I64}[match[2]], index.Type())
	if t.Kind() != ir.IntKind {
		refuseAssembly(o.asm)
	}
	wasSet := o.changeBitOfString(change, start, t, o.resizeSigned(o.value(index), o.Bits(index.Type()), t.Bits()))
	for _, name := range []string{cmp.Or(match[5], "@ccc"), "@ccb"} {
		o.give(name, wasSet)
	}
}
