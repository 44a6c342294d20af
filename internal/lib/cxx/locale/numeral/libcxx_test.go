package numeral

import (
	"bytes"
	"testing"

	"github.com/irrun/irrun/internal/engine/abi"
)

// These cases differ between releases of libc++, so no program that is compared with a native run can have them.

func TestGetWithNoBase(t *testing.T) {
	p := newProcess(t)
	p.Target.Cxx = abi.Libcxx
	for _, test := range []struct {
		input text
		want  int64
		state State
		rest  text
	}{
		{"0x1fg", 31, 0, "g"},
		{"09", 0, Failed | AtEnd, ""},
		{"12ab;", 0, Failed, ";"},
	} {
		rest := test.input
		got, state := Get(p, &rest, Long, 0, grouped(""))
		if got != whole(Long, test.want) || state != test.state || rest != test.rest {
			t.Errorf("%q gives %+v in state %d and leaves %q, want %+v", test.input, got, state, rest, test)
		}
	}
}

func TestPutPointerAsPrintfDoes(t *testing.T) {
	p := newProcess(t)
	p.Target.Cxx = abi.Libcxx
	for address, want := range map[int64]string{0: "***(nil)", 0xbeef: "0x**beef"} {
		var got bytes.Buffer
		Put(p, &got, whole(Pointer, address), Style{Flags: Internal, Width: 8, Fill: '*'}, grouped("\x03"))
		if got.String() != want {
			t.Errorf("%#x is %q, want %q", address, &got, want)
		}
	}
}
