package bytecode

import (
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/engine/abi"
)

func TestCheckConfined(t *testing.T) {
	const window, frameSize = 4, 10
	signatures := []*abi.Signature{{}, {Result: abi.Type{Class: abi.Aggregate, Size: 40}}}
	ret := Instr{Op: Return}
	for name, each := range map[string]struct {
		code []Instr
		want string
	}{
		"the last register":      {[]Instr{{Op: Move, A: 9, B: 9}, ret}, ""},
		"a run up to the end":    {[]Instr{{Op: Copy, A: 2, B: 6, Y: 4}, ret}, ""},
		"a call":                 {[]Instr{{Op: Call, A: 2, Y: window}, ret}, ""},
		"a table":                {[]Instr{{Op: Table, Y: 1}, {Op: Jump}, {Op: Jump}}, ""},
		"a read past the frame":  {[]Instr{{Op: Move, A: 2, B: 10}, ret}, "not its own"},
		"a run past the frame":   {[]Instr{{Op: Copy, A: 2, B: 6, Y: 5}, ret}, "not its own"},
		"lanes past the frame":   {[]Instr{{Op: Unpack, A: 2, B: 2, X: 1, Y: 9}, ret}, "not its own"},
		"a write to the link":    {[]Instr{{Op: Const, A: Link}, ret}, "not its own"},
		"no end":                 {[]Instr{{Op: Const, A: 2}}, "off the end"},
		"a jump past the end":    {[]Instr{{Op: Jump, E: Reg(InstrSize)}}, "out of the code"},
		"a short table":          {[]Instr{{Op: Table, Y: 1}, {Op: Jump}, ret}, "out of the code"},
		"an unknown callee":      {[]Instr{{Op: Call, A: 2, X: 1, Y: window}, ret}, "bad window or callee"},
		"a result past a window": {[]Instr{{Op: Call, A: 2, K: 1, Y: window}, ret}, "bad window or callee"},
	} {
		f := Function{Code: each.code, Signature: signatures[0], Window: window, FrameSize: frameSize}
		err := f.CheckConfined(signatures, 1)
		if (err == nil) != (each.want == "") || err != nil && !strings.Contains(err.Error(), each.want) {
			t.Errorf("%s: got %v, want %q", name, err, each.want)
		}
	}
}
