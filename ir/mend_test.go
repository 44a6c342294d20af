package ir_test

import (
	"strings"
	"testing"

	"github.com/irrun/irrun/ir"
)

const undominated = `define i32 @f(i1 %c) {
entry:
  %own = add i32 %own, 1
  br i1 %c, label %then, label %join
then:
  %x = add i32 %own, 1
  br label %join
join:
  %twice = add i32 %x, %x
  ret i32 %twice
}
`

func TestMendedModuleIsValid(t *testing.T) {
	module, err := ir.Parse("f.ll", []byte(undominated))
	if err != nil {
		t.Fatal(err)
	}
	mended, err := ir.MendDominance(module)
	if err != nil || len(mended) != 2 || mended[0].Pos.Line != 3 || mended[1].Pos.Line != 9 {
		t.Fatalf("mended %v with the error %v, want the lines 3 and 9", mended, err)
	}
	if err := ir.Verify(module); err != nil {
		t.Error(err)
	}
	if _, err := ir.Check("mended.ll", []byte(module.String())); err != nil {
		t.Errorf("%v in\n%v", err, module)
	}
	for in := range module.Global("f").(*ir.Function).Instructions() {
		if in.Pos().Line == 0 {
			t.Errorf("%v has no position", in)
		}
	}
}

func TestModuleWithOtherMistakesIsLeftAlone(t *testing.T) {
	module, err := ir.Parse("f.ll", []byte(strings.Replace(undominated, "ret i32 %twice", "br label %entry", 1)))
	if err != nil {
		t.Fatal(err)
	}
	before := module.String()
	if _, err := ir.MendDominance(module); err == nil || strings.Contains(err.Error(), "dominate") {
		t.Errorf("got the error %v, want only that of the branch", err)
	}
	if after := module.String(); after != before {
		t.Errorf("the module has become\n%s", after)
	}
}
