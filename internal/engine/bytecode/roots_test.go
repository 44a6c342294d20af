package bytecode

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/ir"
)

// by returns the field E of a jump over so many instructions.
func by(instructions int) Reg { return Reg(instructions * InstrSize) }

func TestRoots(t *testing.T) {
	const param, first, second, pair, variable, window = 2, 3, 4, 5, 7, 8
	groups := []Group{
		{First: param, Words: 1},
		{First: first, Words: 1},
		{First: second, Words: 1},
		{First: pair, Words: 2},
		{First: variable, Words: 1, Variable: new(ir.Instruction)},
	}
	set := func(reg Reg) Instr { return Instr{Op: Const, A: reg} }
	give := func(reg Reg) Instr { return Instr{Op: Return, B: reg} }
	call := Instr{Op: Call, A: window}
	for name, test := range map[string]struct {
		code         []Instr
		call         int
		handlers     map[int]int
		conservative bool
		want         []Reg
	}{
		"a value that is read later": {
			code: []Instr{set(first), set(second), call, give(first)}, call: 2, want: []Reg{first, variable},
		},
		"a value that is written before it is read": {
			code: []Instr{set(first), call, set(first), give(first)}, call: 1, want: []Reg{variable},
		},
		"the call's arguments but not its result": {
			code: []Instr{{Op: Call, A: first, B: param}, give(first)}, want: []Reg{param, variable},
		},
		"the whole of a group": {
			code: []Instr{{Op: Fill, A: pair, Y: 2}, call, give(pair + 1)}, call: 1, want: []Reg{pair, variable},
		},
		"a value for the next round of a loop": {
			code: []Instr{set(first), {Op: Load8, A: second, B: first}, call, {Op: Jump, E: by(-2)}},
			call: 2, want: []Reg{first, variable},
		},
		"a value for a landing pad": {
			code: []Instr{set(first), call, give(Zero), give(first)},
			call: 1, handlers: map[int]int{1: 3}, want: []Reg{first, variable},
		},
		"a value for a table's last entry": {
			code: []Instr{call, {Op: Table, Y: 1}, {Op: Jump, E: by(2)}, {Op: Jump, E: by(2)}, give(Zero), give(param)},
			want: []Reg{param, variable},
		},
		"conservatively, what is set on every path": {
			code: []Instr{set(first), {Op: JumpEqual, E: by(2)}, set(second), call, give(Zero)}, call: 3,
			conservative: true, want: []Reg{param, first, variable},
		},
	} {
		function := &Function{
			Signature:    &abi.Signature{Params: []abi.Type{{Class: abi.Pointer, Size: 8}}},
			Code:         test.code,
			Sources:      make([]Source, len(test.code)),
			Handlers:     test.handlers,
			Groups:       groups,
			Conservative: test.conservative,
		}
		var got []Reg
		for _, group := range function.Roots(test.call, false) {
			got = append(got, group.First)
		}
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestEveryRegisterIsARootWhenTheAnalysisGivesUp(t *testing.T) {
	const chain = 2 * maxSweeps
	code := []Instr{{Op: Call, A: 4}, {Op: Jump, E: by(chain + 1)}, {Op: Return, B: 2}}
	for range chain {
		code = append(code, Instr{Op: Jump, E: by(-1)})
	}
	groups := []Group{{First: 2, Words: 1}, {First: 3, Words: 1}}
	function := &Function{Signature: &abi.Signature{}, Code: code, Groups: groups}
	if diff := cmp.Diff(function.Groups, function.Roots(0, false)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
