package bytecode

import (
	"slices"
	"strings"
	"testing"
)

func TestEveryOpHasItsOwnRow(t *testing.T) {
	named := map[string]Op{}
	for op := range NumOps {
		if other, taken := named[op.String()]; taken || op.String() == "" {
			t.Errorf("operation %d has the name %q, which is empty or that of operation %d", op, op, other)
		}
		named[op.String()] = op
	}
}

func TestRowsKeepTheRulesThatPassesRelyOn(t *testing.T) {
	for op := range NumOps {
		row := ops[op]
		if slices.Contains(row.roles[1:], Def) || slices.Contains(row.roles[1:], Update) {
			t.Errorf("%v writes a field other than A", op)
		}
		if op.IsPure() && (op.Result() != Def && op.Result() != Update || op.Jumps() || op.Stops()) {
			t.Errorf("%v is pure, but does something other than give a result", op)
		}
		if op.Jumps() && row.roles[4] != Unused || strings.Contains(row.immediates, "D") && row.roles[3] != Unused {
			t.Errorf("%v has a field that is both a register and a number", op)
		}
		if strings.Trim(row.immediates, "NKDXY") != "" {
			t.Errorf("%v lists the unknown fields %q", op, row.immediates)
		}
	}
}
